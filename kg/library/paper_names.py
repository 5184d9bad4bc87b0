"""The one way from a name that a user types to papers, for the graph, corrections and removal.

A typed name means a paper if `plain_paper_name` makes it one of that paper's `paper_names`.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar
from urllib.parse import unquote

from kg.records import Paper

T = TypeVar("T")

_GRAPH_ID = re.compile(r"(?:\S*[/#:])?(paper/\S+)")
_DOI = re.compile(r"(?:doi: ?|https?://\S+?/)?(10\.\d{4,9}/\S+)")
_ARXIV = re.compile(
    r"(?:arxiv[:.-] ?|\S*arxiv\.org/(?:abs|pdf|html)/|10\.48550/arxiv\.)?"
    r"(\d{4}\.\d{4,5}|[a-z-]+/\d{7})(?:v\d+)?(?:\.pdf)?"
)
_SCHEME = re.compile(r"^(?:https?://)?(?:www\.|dx\.)?(?:doi\.org/)?")
_WITHIN_A_WORD = re.compile(r"""\\[`'"^~]|[{}'’\u0300-\u036f]""")  # accents and BibTeX's braces


def paper_names(iri: str, paper: Paper, others: Iterable[str] = ()) -> list[str]:
    """Returns the plain forms of a paper's id in the graph, its `given_names` and any others."""
    names = dict.fromkeys((iri, iri.removeprefix("paper/"), *given_names(paper), *others))
    return list(dict.fromkeys(plain_paper_name(name) for name in names if name.strip()))


def given_names(paper: Paper) -> tuple[str, ...]:
    return paper.id, paper.doi, paper.url, paper.key, paper.title


def plain_paper_name(name: str) -> str:
    """Returns the form that all spellings of one identifier, address or title share."""
    plain = " ".join(name.casefold().split()).strip("<>").rstrip("./")
    if plain.count(" ") > 1:  # no identifier has so many
        return plain_title(_SCHEME.sub("", plain))
    if "%" in plain and "/" in plain and " " not in plain:
        plain = unquote(plain)
    if graph_id := _GRAPH_ID.fullmatch(plain):
        return graph_id[1]
    plain = doi[1] if (doi := _DOI.fullmatch(plain)) else _SCHEME.sub("", plain)
    if arxiv := _ARXIV.fullmatch(plain):
        return arxiv[1]
    return plain_title(plain) if " " in plain else plain or name


def plain_title(title: str) -> str:
    """Returns the words of a title, without case, accents or punctuation."""
    letters = _WITHIN_A_WORD.sub("", unicodedata.normalize("NFKD", title).casefold())
    return " ".join(re.findall(r"[\w+#]+", letters)) or title


class PaperIndex(Generic[T]):
    """Finds papers in memory, each of which is given with its `paper_names`."""

    def __init__(self, papers: Iterable[tuple[T, Iterable[str]]]) -> None:
        self._by_name: dict[str, list[T]] = defaultdict(list)
        for paper, names in papers:
            for name in names:
                self._by_name[name].append(paper)

    def find(self, name: str) -> list[T]:
        return self._by_name.get(plain_paper_name(name), [])
