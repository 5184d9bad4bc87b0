"""LaTeX, Markdown, HTML and JATS to one line of plain text, with every word kept."""

import html
import re
import unicodedata
from html.entities import html5

from kg.read.latex import latex_to_text, link_text
from kg.read.tags import without_tags

_MOST_PASSES = 8
_MARKS = "\\${<&*`~_["
_PLAIN = bytes(byte for byte in range(32, 127) if chr(byte) not in _MARKS)

_CONTROL = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff]"
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
# UTF-8 that was read as something else has turned each letter into several: "â€™" for "’".
_MAY_BE_MOJIBAKE = re.compile(r"[^\0-\x7f](?:[^\0-\x7f]|(?<=[\x80-\x9fÂÃÅÎâ]))")
# JSON written without escaping turns "\textbf" into a tab and "extbf".
_EATEN_MACRO = re.compile(r"\t(?=ext(?:bf|it|tt|sc|sf|rm)?\{|imes\b)|\x08(?=eta\b)|\f(?=rac\{)")

_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|([a-zA-Z][a-zA-Z0-9]{1,30}));")
# As Web of Science writes them.
_SHOUTED_ENTITY = re.compile("& (COPY|REG|TRADE|DEG|PLUSMN|GE|LE|MDASH|NDASH|NBSP|PRIME|MICRO);")
_TEX_COPY = re.compile(r"\\documentclass.{0,1000}?\\begin\{document\}", re.DOTALL)

_LINK = re.compile(r"!?\[([^\[\]]{0,300})\] ?\(((?:https?://|www\.)(?:[^\s()]|\([^\s()]*\))++)\)")
_AUTOLINK = re.compile(r"<(https?://[^\s<>]+)>")
_POWER = r"(?<=[\w)])\*\*[-(]?\d"  # 10**3
_STRONG = re.compile(rf"(?!{_POWER})\*\*(?=[^\s*]|\*[^\s*])(.{{1,500}}?)(?<=\S)\*\*(?!\*)")
_EMPHASIS = re.compile(r"(?<![\w*^)])\*(?=[^\s*,.)])([^*]{1,300}?)(?<=[^\s(])\*(?![\w*])")
_UNDERLINED = re.compile(r"(?<![^\s(])(_{1,2})(?=[^\W_])([^_]{1,200}?)(?<=\S)\1(?![^\s,.;:)!?])")
_CODE = re.compile(r"(?<!`)`([^`']{1,200})`(?!`)")
_QUOTED = re.compile(r"``([^`]{0,500}?)(?:''|\"|”)")
_SINGLE_QUOTED = re.compile(r"(?<![\w`])`([^`']{1,200})'")
_ADDRESS_OR_TYPOGRAPHY = re.compile(
    r"https?://\S+|(?<!-)---(?!-)|(?<=[^\s-])--(?![->])|(?<= )--(?= )"
    r"|(?<=[^\W\d])~(?=[^\s~])|(?<=[.,)])~(?=[^\s~\d])|(?<=\d)~(?=[^\W\d]|[(\[])"
)
_TYPOGRAPHY = {"---": "—", "--": "–", "~": " "}


def plain_text(text: str, *, is_bibtex: bool = False) -> str:
    """Returns the text without markup, also where an export has escaped it a second time."""
    if _is_plain(text):
        return text.strip()
    for _ in range(_MOST_PASSES):
        tidy = _tidy(text)
        text = _convert(tidy, is_bibtex)
        if text == tidy:
            break
        is_bibtex = False
    return text


def printable(text: str) -> str:
    """Returns one line without control characters, for values that hold no markup."""
    if not text.isprintable():
        text = _SURROGATE.sub("\ufffd", _CONTROL.sub("", text))
        return " ".join(text.split())
    return " ".join(text.split()) if "  " in text else text.strip()


def _is_plain(text: str) -> bool:
    """Returns whether there is nothing to convert. Most text is so, and this is quick."""
    is_simple = text.isascii() and not text.encode().translate(None, _PLAIN)
    return is_simple and "--" not in text and "  " not in text


def _tidy(text: str) -> str:
    if not text.isprintable():
        text = _EATEN_MACRO.sub(lambda match: "\\" + "tbf"["\t\b\f".index(match[0])], text)
    if text.isascii():
        return printable(text)
    if _MAY_BE_MOJIBAKE.search(text):
        from ftfy import fix_encoding  # slow to load, and most text is spared it

        text = fix_encoding(text)
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return unicodedata.normalize("NFC", printable(text))


def _convert(text: str, is_bibtex: bool) -> str:
    if "--" not in text and not any(map(text.__contains__, _MARKS)):
        return text
    if "<" in text:
        text = without_tags(_AUTOLINK.sub(r"\1", text))
    if "&" in text:
        text = _ENTITY.sub(_character, _SHOUTED_ENTITY.sub(lambda m: f"&{m[1].lower()};", text))
    if "]" in text:
        text = _LINK.sub(lambda match: link_text(match[1], match[2]), text)
    if "\\" in text or "$" in text or "{" in text:
        text = latex_to_text(_TEX_COPY.sub("", text), bare_braces_are_markup=is_bibtex)
    if "*" in text:
        text = _EMPHASIS.sub(r"\1", _STRONG.sub(r"\1", text))
    if "_" in text:
        text = _UNDERLINED.sub(r"\2", text)
    if "`" in text:
        text = _SINGLE_QUOTED.sub(r"‘\1’", _CODE.sub(r"\1", _QUOTED.sub(r"“\1”", text)))
    if "--" in text or "~" in text:
        text = _ADDRESS_OR_TYPOGRAPHY.sub(lambda match: _TYPOGRAPHY.get(match[0], match[0]), text)
    return text


def _character(match: re.Match[str]) -> str:
    return html5.get(match[1] + ";", match[0]) if match[1] else html.unescape(match[0])
