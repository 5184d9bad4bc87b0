"""What one record tells about which paper it is."""

import re
from functools import cached_property
from hashlib import blake2b
from typing import Any, NamedTuple, Self
from zlib import crc32

from kg.library.paper_names import plain_title
from kg.read.identifiers import folded, without_version
from kg.records import Paper

# arXiv, bioRxiv and medRxiv, SSRN, Research Square, Preprints.org, TechRxiv, OSF, ChemRxiv, Zenodo
_PREPRINT_DOI = re.compile(
    r"10\.(?:48550/|1101/\d|2139/|21203/|20944/|36227/|312\d\d/|26434/|5281/)"
)
_PREPRINT_VENUE = re.compile(
    r"rxiv|\bcorr\b|preprint|\bssrn\b|^(?:submitted to|rejected from|withdrawn from)", re.IGNORECASE
)
_TO = r"""\s*(?:[:.–—"“‘'(\[]|-\s|$|(?:to|on|for|regarding|zu|à|by)\b|of\s["“‘'])"""
_NOTICE = re.compile(
    rf"""^\W*(?:(?:author|publisher|editorial|editor|invited)(?:['’]?s['’]?)?\s)?(?:
        (?P<reply>(?:(?:a|in)\s)?(?:reply|response|rejoinder){_TO})
      | (?P<comment>(?:a\s)?(?:comments?|commentary|discussion|letter|re){_TO})
      | (?P<supplement>(?:supplement(?:ary|al)?(?:\s(?:materials?|information|data))?
          | supporting\sinformation | additional\sfile\s\d+ | decision\sletter)(?:{_TO}|\sof\b)
          | (?:data\sfrom|(?:code|data(?:set)?|replication\s\w+)\sfor):)
      | (?P<correction>(?:corrections?|retraction(?:\snot(?:ic)?e)?|withdrawal\snotice){_TO}
          | (?:errat(?:um|a)|corrigend(?:um|a)|addendum|berichtigung|expression\sof\sconcern
              | notice\sof\s(?:retraction|correction))\b))
    | (?:[:.?–—(\[]|\s-)\s*(?:
        (?P<reply_>(?:a\s|authors?['’]?s?['’]?\s)?(?:reply|rejoinder))
      | (?P<comment_>(?:a\s)?comment(?:ary)?)
      | (?P<correction_>errat(?:um|a)|corrigendum|correction|addendum|retraction
          | vol\.?\s\d+,\spg\.?\s\w+,\s\d{{4}}))\W*$""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMERALS = {
    word: number
    for words in (
        "i ii iii iv v vi vii viii ix x",
        "one two three four five six seven eight nine ten",
        "first second third fourth fifth sixth seventh eighth ninth tenth",
    )
    for number, word in enumerate(words.split(), 1)
}
_PART = re.compile(
    r"(?i:\b(?:part|pt|paper|volume|vol|chapter)\b\.? ?(\d\d?|[ivx]{1,4}|[a-e]|one|two|three)\b)"
    r"|\b(I{1,3}|IV|VI{0,3})(?=\)?(?:$|[.:]| [-–—]))"
)
_NUMBER = re.compile(rf"\d+|\b(?:{'|'.join(word for word in _NUMERALS if len(word) > 1)})\b")
_FIGURE = re.compile(
    r"\d+(?:\.\d+)?|\b(?:[A-Z][A-Za-z]{2}(?=[a-z]*[A-Z])|first|second|third|(?:four|fif|six)th)"
)
_FUNCTION_WORDS = frozenset(("a", "an", "and", "by", "for", "in", "of", "on", "the", "to", "with"))
NO_AUTHOR = re.compile(r"anonym|^et al|^others$|^unknown|no author", re.IGNORECASE)
_MOST_AUTHORS = 20
_OPENING_LETTERS = 80
_END_WORDS = 6


class Content(NamedTuple):
    """What a record says, wherever it stands."""

    paper: Paper
    arxiv: str


def is_preprint_doi(doi: str) -> bool:
    return bool(_PREPRINT_DOI.match(doi))


def is_preprint_venue(venue: str) -> bool:
    return bool(_PREPRINT_VENUE.search(venue))


class Evidence:
    """The features by which records are compared. The costly ones are made when first used.

    Text appears only as digests, so that a library can keep the features of a removed paper.
    A change to what a feature means is therefore a change of the library's format.
    """

    def __init__(self, content: Content) -> None:
        self._paper = paper = content.paper
        self.arxiv = without_version(content.arxiv)
        self.version = int(content.arxiv.removeprefix(self.arxiv).lstrip("v") or 0)
        self.doi = paper.doi.lower()
        self.publisher_doi = "" if is_preprint_doi(self.doi) else self.doi
        self.year = paper.year
        is_placed = bool(self.publisher_doi or paper.venue)
        self.is_published = is_placed and not is_preprint_venue(paper.venue)
        self.is_preprint = not self.is_published and bool(is_placed or self.arxiv or self.doi)
        self.title = _digest(folded(paper.title))
        text = folded(paper.abstract)
        self.abstract, self.length = _digest(text), len(text)
        self.opening = _digest(text[:_OPENING_LETTERS]) if len(text) >= _OPENING_LETTERS else ""

    def as_json(self) -> dict[str, Any]:
        lazy = [name for name, each in vars(Evidence).items() if isinstance(each, cached_property)]
        values = {name: getattr(self, name) for name in (*vars(self), *lazy) if name != "_paper"}
        return {name: sorted(v) if isinstance(v, frozenset) else v for name, v in values.items()}

    @classmethod
    def from_json(cls, values: dict[str, Any]) -> Self:
        evidence = cls.__new__(cls)
        for name, value in values.items():
            setattr(evidence, name, frozenset(value) if isinstance(value, list) else value)
        return evidence

    @cached_property
    def key(self) -> str:
        """Returns the digest of the citation key, or of a given id that is not a row's number."""
        paper = self._paper
        is_given = not (paper.id.isdigit() or paper.id.startswith(("text-", "doi:", "arXiv:")))
        return _digest((paper.key or paper.id * is_given).encode(errors="replace"))

    @cached_property
    def words(self) -> frozenset[int]:
        return _codes(re.findall(r"\w{4,}", self._paper.abstract.casefold()))

    @cached_property
    def figures(self) -> frozenset[int]:
        """Returns the abstract's numbers, and the first letters of names such as SockNet."""
        return _codes(_FIGURE.findall(self._paper.abstract))

    @cached_property
    def title_words(self) -> frozenset[int]:
        """Returns the stems of the title's words, which are their first four letters."""
        words = plain_title(self._paper.title).split()
        return _codes([word[:4] for word in words if word not in _FUNCTION_WORDS])

    @cached_property
    def title_length(self) -> int:
        """Returns the number of words, estimated for scripts that have no spaces."""
        return max(len(self._paper.title.split()), len(folded(self._paper.title)) // 12)

    @cached_property
    def notice(self) -> str:
        """Returns "correction", "comment", "reply" or "supplement" if the title is of that kind."""
        found = _NOTICE.search(self._paper.title)
        return (found.lastgroup or "").rstrip("_") if found else ""

    @cached_property
    def part(self) -> str:
        """Returns the number or letter of a part, as in "Part II", or nothing."""
        found = _PART.search(self._paper.title)
        mark = (found[1] or found[2]).lower() if found else ""
        return str(_NUMERALS.get(mark, mark))

    @cached_property
    def title_numbers(self) -> frozenset[str]:
        return _numbers(self._paper.title)

    @cached_property
    def venue(self) -> str:
        return _digest(folded(self._paper.venue))

    @cached_property
    def venue_series(self) -> str:
        """Returns the digest of a numbered venue, such as "SockEval 2018", without its numbers."""
        stem, count = _NUMBER.subn("", self._paper.venue.casefold())
        return _digest(folded(re.sub(r"\b(?:st|nd|rd|th)\b", "", stem))) if count else ""

    @cached_property
    def authors(self) -> frozenset[str]:
        """Returns each author as words of the form DIGEST:FIRST-LETTERS, or :INITIAL.

        The order of the words is dropped, as exports disagree on which name comes first.
        """
        names = [name for name in self._paper.authors if not NO_AUTHOR.search(name)]
        return frozenset(filter(None, map(_author, names[:_MOST_AUTHORS])))

    @cached_property
    def marks(self) -> frozenset[int]:
        """Returns keys of which a record and any slightly changed copy of it share at least one."""
        title, abstract = plain_title(self._paper.title).split(), self._paper.abstract
        ends = (
            title[:2],
            title[-2:],
            abstract.split(maxsplit=_END_WORDS)[:_END_WORDS],
            abstract.rsplit(maxsplit=_END_WORDS)[-_END_WORDS:],
        )
        whole = (self.key, self.doi, self.arxiv, self.title, self.abstract, self.opening)
        return _codes([mark for mark in (*whole, *map(" ".join, ends)) if mark])


def _digest(text: bytes) -> str:
    return blake2b(text, digest_size=12).hexdigest() if text else ""


def _codes(words: list[str]) -> frozenset[int]:
    return frozenset([crc32(word.encode(errors="replace")) for word in words])


def _numbers(text: str) -> frozenset[str]:
    return frozenset(str(_NUMERALS.get(each, each)) for each in _NUMBER.findall(text.casefold()))


def _author(name: str) -> str:
    words = []
    for written in re.findall(r"[^\W\d_]+", name):
        word = folded(written).decode()
        if len(word) > 1:
            words.append(f"{crc32(word.encode())}:{word[:2]}")
        if len(word) == 1 or (len(written) <= 3 and written.isupper()):  # as in "Zheng SY"
            words.append(f":{word[:1]}")
    return " ".join(sorted(words))
