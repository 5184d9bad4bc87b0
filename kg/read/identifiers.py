"""DOIs, arXiv ids and links to code, wherever they stand."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator
from urllib.parse import unquote

_DOI = re.compile(r"(?<![\d.])10\.\d{4,9}/[^\s\"]+")
_ARXIV_ID = r"(\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]{2,10}(?:\.[a-z]{2})?/\d{7})(v\d{1,3})?(?!\d)"
_BARE_ARXIV = re.compile(_ARXIV_ID, re.IGNORECASE)
_MARKED_ARXIV = re.compile(
    rf"(?:arxiv(?:\.org[/:](?:abs/|pdf/|html/)?|[:. ] ?)|\babs/(?=\d{{4}}\.\d{{4,5}}(?:v\d+)?$))"
    rf"{_ARXIV_ID}",
    re.IGNORECASE,
)
_CODE_HOSTS = (
    r"(?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|gitee\.com|huggingface\.co|hf\.co"
    r"|modelscope\.cn|(?:anonymous\.)?4open\.science|zenodo\.org|kaggle\.com|pypi\.org"
    r"|sourceforge\.net)/\w"
)
_ADDRESS = re.compile(
    rf"(?:https?://|(?<![\w./@-])(?=(?:www\.)?{_CODE_HOSTS}))[^\s<>\"“”‘’{{}}\[\]|\\，。；）]+",
    re.IGNORECASE,
)
_ON_CODE_HOST = re.compile(rf"https?://(?:www\.)?{_CODE_HOSTS}", re.IGNORECASE)
_SPEAKS_OF_CODE = re.compile(
    r"\b(?:codes?|codebase|implementations?|software|toolkit|library|package|weights|checkpoints"
    r"|repository|open-?sourced?)\b|\b(?:data(?:sets?)?|models?|benchmark)\b.*"
    r"\b(?:available|released?)\b|\brelease\b",
    re.IGNORECASE,
)
_OTHER_SIGNS = re.compile(r"[^\0-\x7f\w]")
_NOT_ALPHANUMERIC = bytes(c for c in range(128) if not chr(c).isalnum() and chr(c) not in "+#")


def find_doi(text: str) -> str:
    match = _DOI.search(unquote(text)) if "10." in text else None
    return _without_closing_punctuation(match[0]) if match else ""


def find_arxiv(*texts: str) -> str:
    """Returns the first id that is marked as arXiv's, as in an address or a DOI."""
    for text in texts:
        if text and (match := _MARKED_ARXIV.search(text)):
            return _arxiv_id(match)
    return ""


def bare_arxiv(text: str) -> str:
    match = _BARE_ARXIV.fullmatch(text)
    return _arxiv_id(match) if match else ""


def without_version(arxiv: str) -> str:
    return re.sub(r"(?<=\d)v\d+$", "", arxiv)


def month_of_arxiv(arxiv: str) -> str:
    """Returns the month in which arXiv announced the first version, as "2106.09685" states it."""
    stated = re.search(r"(?:^|/)(\d\d)(\d\d)", arxiv)
    return f"{19 if stated[1] > '90' else 20}{stated[1]}-{stated[2]}" if stated else ""


def addresses(text: str) -> list[str]:
    return [_address(match) for match in _addresses_in(text)]


def code_links(text: str) -> list[str]:
    """Returns the addresses on a host of code or data, and any in a sentence that offers code."""
    links: list[str] = []
    if "/" not in text:
        return links
    for match in _addresses_in(text):
        link = _address(match)
        sentence = text[max(0, match.start() - 200) : match.start()].rpartition(". ")[2]
        if _ON_CODE_HOST.match(link) or (_SPEAKS_OF_CODE.search(sentence) and not find_arxiv(link)):
            links.append(link)
    return links


def folded(text: str) -> bytes:
    """Returns the letters and digits, without case or accents: what two copies of a text share."""
    if not text.isascii():
        text = _OTHER_SIGNS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return text.lower().encode().translate(None, _NOT_ALPHANUMERIC)


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:12]


def _arxiv_id(match: re.Match[str]) -> str:
    # The subject class in "math.GT/0309136" is no part of the id.
    return re.sub(r"\.[a-z]{2}/", "/", (match[1] + (match[2] or "")).lower())


def _addresses_in(text: str) -> Iterator[re.Match[str]]:
    """Yields the addresses. The pattern is slow, so it sees only the words with a slash."""
    end = 0
    while (slash := text.find("/", end)) >= 0:
        start = max(end, text.rfind(" ", end, slash))
        end = space if (space := text.find(" ", slash)) > 0 else len(text)
        yield from _ADDRESS.finditer(text, start, end)


def _address(match: re.Match[str]) -> str:
    link = _without_closing_punctuation(match[0])
    return link if "://" in link else "https://" + link


def _without_closing_punctuation(text: str) -> str:
    text = text.rstrip(".,;:!?'*}")
    for _ in range(min(3, text.count(")") - text.count("("))):
        text = text[: text.rindex(")")].rstrip(".,;:!?'*}")
    return text
