"""The names by which a user may point at a paper."""

import re
from urllib.parse import unquote

from kg.records import Paper

_PREFIX = re.compile(r"^(?:\S*/)?paper/|^(?:https?://)?(?:dx\.)?doi\.org/|^doi: ?")
_ARXIV = re.compile(
    r"(?:arxiv[:.-] ?|\S*arxiv\.org/(?:abs|pdf)/|10\.48550/arxiv\.)?"
    r"(\d{4}\.\d{4,5})(?:v\d+)?(?:\.pdf)?"
)


def paper_names(iri: str, paper: Paper, label: str) -> list[str]:
    """Its id in the graph, given id, DOI, address, citation key and label, each made plain."""
    names = (iri, paper.id, paper.doi, paper.url, paper.key, label)
    return list(dict.fromkeys(plain for name in names if (plain := plain_paper_name(name))))


def plain_paper_name(name: str) -> str:
    plain = " ".join(name.casefold().split()).rstrip(".")
    if prefix := _PREFIX.match(plain):
        plain = unquote(plain[prefix.end() :])
    return arxiv[1] if (arxiv := _ARXIV.fullmatch(plain)) else plain
