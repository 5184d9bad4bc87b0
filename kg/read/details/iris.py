"""The IRIs under which registries and services know a person, an institution or a work."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from kg.read.identifiers import find_arxiv, find_doi, without_version
from kg.read.markup import printable

ORCID, OPENALEX, ROR = "https://orcid.org/", "https://openalex.org/", "https://ror.org/"
DOI, ARXIV, PUBMED = (
    "https://doi.org/",
    "https://arxiv.org/abs/",
    "https://pubmed.ncbi.nlm.nih.gov/",
)
SEMANTIC_SCHOLAR = "https://www.semanticscholar.org/"
SCOPUS_AUTHOR = "https://www.scopus.com/authid/detail.uri?authorId="
_OPENREVIEW_PROFILE = "https://openreview.net/profile?id="

_ORCID = re.compile(r"(?<![\d-])(000\d)[- ]?(\d{4})[- ]?(\d{4})[- ]?(\d{3}[\dX])(?![\w-])", re.I)
_ROR = re.compile(r"ror\.org/(0[a-z\d]{8})\b", re.ASCII)
_OPENALEX = re.compile(r"(?:https?://openalex\.org/)?([AIW]\d{4,12})", re.ASCII)
_NOBODY = ("A9999999999", "A5317838346")  # OpenAlex's unknown author, and its deleted ones
_PROFILES = (SCOPUS_AUTHOR, _OPENREVIEW_PROFILE, SEMANTIC_SCHOLAR + "author/")
_PUBMED = re.compile(r"(?:PMID: ?|https://pubmed\.ncbi\.nlm\.nih\.gov/)(\d{1,9})/?", re.ASCII)
_SEMANTIC_SCHOLAR_PAPER = re.compile(rf"(?:{re.escape(SEMANTIC_SCHOLAR)}paper/)?([\da-f]{{40}})")


def person_iris(texts: Iterable[str]) -> tuple[str, ...]:
    """Returns the IRIs of those texts that identify a person."""
    return _distinct(map(_person, map(printable, texts)))


def organization_iris(texts: Iterable[str]) -> tuple[str, ...]:
    return _distinct(ROR + m[1] if (m := _ROR.search(t)) else _openalex(t, "I") for t in texts)


def work_iri(text: str) -> str:
    """Returns the IRI of the work that a text is the id of, or whose DOI or arXiv id it holds."""
    if arxiv := find_arxiv(text):
        return ARXIV + without_version(arxiv)
    if doi := find_doi(text):
        return DOI + doi.lower()
    if pubmed := _PUBMED.fullmatch(text):
        return PUBMED + pubmed[1]
    if paper := _SEMANTIC_SCHOLAR_PAPER.fullmatch(text):
        return f"{SEMANTIC_SCHOLAR}paper/{paper[1]}"
    return _openalex(text, "W")


def registry(iri: str) -> str:
    """Returns the host that gave out an IRI. It gives one person one, or means to."""
    return iri.split("/", 3)[2]


def _person(text: str) -> str:
    if text.startswith(_PROFILES):
        return text
    if re.fullmatch(r"~\S+\d", text):
        return _OPENREVIEW_PROFILE + quote(text, errors="replace")
    if "isni" not in text.lower() and (orcid := _ORCID.search(text)):
        return (
            ORCID + "-".join(orcid.groups()).upper() if any(map(int, orcid[3] + orcid[2])) else ""
        )
    return _openalex(text, "A")


def _openalex(text: str, kind: str) -> str:
    match = _OPENALEX.fullmatch(text)
    return OPENALEX + match[1] if match and match[1][0] == kind and match[1] not in _NOBODY else ""


def _distinct(iris: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, iris)))
