"""What one record tells about which paper it is, and whether two records agree."""

import re
from functools import cached_property
from hashlib import blake2b

from kg.read.identifiers import folded, without_version
from kg.read.records import Record

# arXiv, bioRxiv and medRxiv, SSRN, Research Square, Preprints.org, TechRxiv, OSF, ChemRxiv, Zenodo
_PREPRINT_DOI = re.compile(
    r"10\.(?:48550/|1101/\d|2139/|21203/|20944/|36227/|312\d\d/|26434/|5281/)"
)
_PREPRINT_VENUE = re.compile(
    r"rxiv|\bcorr\b|preprint|\bssrn\b|^(?:submitted to|rejected from|withdrawn from)", re.IGNORECASE
)
_TELLING_TITLE_WORDS = 5
_UNIQUE_TITLE_WORDS = 8
_MOST_YEARS_APART = 3
# Shares of words that two abstracts have in common.
_REVISED, _UNRELATED, _RETOUCHED = 0.5, 0.2, 0.8


def is_preprint_doi(doi: str) -> bool:
    return bool(_PREPRINT_DOI.match(doi))


def is_preprint_venue(venue: str) -> bool:
    return bool(_PREPRINT_VENUE.search(venue))


class Evidence:
    def __init__(self, record: Record) -> None:
        self.paper = paper = record.paper
        self.arxiv = without_version(record.arxiv)
        self.doi = paper.doi.lower()
        self.publisher_doi = "" if is_preprint_doi(self.doi) else self.doi
        self.title = folded(paper.title)
        text = folded(paper.abstract)
        self.abstract = text and blake2b(text, digest_size=12).digest()
        self.opening = text[:80] if len(text) > 300 else b""
        self.length = len(text)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(re.findall(r"\w{4,}", self.paper.abstract.casefold()))

    @cached_property
    def names(self) -> frozenset[bytes]:
        """Family names, whether they stand last or, as in "Zheng S.", before the initials."""
        names: set[bytes] = set()
        for author in self.paper.authors:
            words = [w for w in author.partition(",")[0].split() if not w.endswith(".")]
            if len(words) > 1 and len(words[-1]) <= 2 and words[-1].isupper():
                words.pop()
            names.update(map(folded, words[-1:]))
        return frozenset(names)

    @property
    def is_published(self) -> bool:
        venue = self.paper.venue
        return not is_preprint_venue(venue) and bool(self.publisher_doi or venue)


def one_title_is_one_paper(a: Evidence, b: Evidence) -> bool:
    """A long title is enough if nothing speaks against it. A short one needs a second sign."""
    if contradict(a, b):
        return False
    overlap = _overlap(a, b)
    if overlap is not None and overlap >= _REVISED:
        return True
    words = max(len(a.paper.title.split()), len(a.title) // 12)
    is_unrelated = overlap is not None and overlap < _UNRELATED
    if words < _TELLING_TITLE_WORDS:
        return bool(a.names & b.names) and not is_unrelated and _years_apart(a, b) <= 1
    is_unique = words >= _UNIQUE_TITLE_WORDS
    return is_unique or not is_unrelated or bool(a.names & b.names) or _are_two_stages(a, b)


def one_abstract_is_one_paper(a: Evidence, b: Evidence) -> bool:
    """The chapters of a book may all carry its blurb, and withdrawn papers one notice."""
    if a.title == b.title:
        return a.length >= 100 or not _have_other_ids(a, b)
    if _have_other_ids(a, b) or _have_other_authors(a, b):
        return False
    return a.length >= 100 or not (a.title and b.title)


def one_opening_is_one_paper(a: Evidence, b: Evidence) -> bool:
    """A retitled paper with a retouched abstract. Parts of a series can look just so."""
    if a.abstract == b.abstract or _have_other_ids(a, b) or (_overlap(a, b) or 0) < _RETOUCHED:
        return False
    if not (a.title or b.title):
        return not _have_other_authors(a, b)
    is_two_versions = _are_two_stages(a, b) and bool(a.names & b.names)
    return is_two_versions or not (a.title and b.title)


def contradict(a: Evidence, b: Evidence) -> bool:
    if a.arxiv and b.arxiv:
        return a.arxiv != b.arxiv
    if (a.doi and a.doi == b.doi) or (_overlap(a, b) or 0) >= _REVISED:
        return False
    is_far = _years_apart(a, b) > _MOST_YEARS_APART
    return is_far or _have_other_ids(a, b) or _have_other_authors(a, b)


def _are_two_stages(a: Evidence, b: Evidence) -> bool:
    """One is published, and the other is known as a preprint."""
    published, other = (a, b) if a.is_published else (b, a)
    is_preprint = other.arxiv or other.doi or other.paper.venue
    return published.is_published and not other.is_published and bool(is_preprint)


def _have_other_ids(a: Evidence, b: Evidence) -> bool:
    pairs = ((a.arxiv, b.arxiv), (a.publisher_doi, b.publisher_doi))
    return any(one and other and one != other for one, other in pairs)


def _have_other_authors(a: Evidence, b: Evidence) -> bool:
    """Any shared word will do, as exports disagree on which name comes first."""
    ours, theirs = (
        {word for author in each.paper.authors for word in map(folded, author.split())}
        for each in (a, b)
    )
    return bool(a.names and b.names) and not (a.names & theirs or b.names & ours)


def _years_apart(a: Evidence, b: Evidence) -> int:
    return abs(a.paper.year - b.paper.year) if a.paper.year and b.paper.year else 0


def _overlap(a: Evidence, b: Evidence) -> float | None:
    """None unless both have an abstract. One that is cut short agrees with the whole."""
    if not (a.words and b.words):
        return None
    shared, shorter = len(a.words & b.words), min(len(a.words), len(b.words))
    return shared / (shorter if shorter >= 15 else len(a.words | b.words))
