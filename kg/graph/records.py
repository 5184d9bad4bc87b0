"""The linked graph as records. RDF, networkx, the explorer and trends are all made from these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from kg.records import EntityType, Extraction, Paper


@dataclass(frozen=True, slots=True)
class Node:
    """One thing, across all the papers that name it."""

    id: str  # its IRI after the base, such as "entity/reinforcement-learning"
    label: str
    type: EntityType
    spellings: tuple[str, ...] = ()  # other than the label, the commonest first
    variant_of: str | None = None  # id of its family's node
    introduced_by: str | None = None  # id of a paper


@dataclass(frozen=True, slots=True)
class LinkedPaper:
    """A paper with what is believed of it, after corrections and the least confidence."""

    id: str  # its IRI after the base, such as "paper/arxiv-2106.09685"
    label: str  # its title, or a readable stand-in
    paper: Paper
    extraction: Extraction
    nodes: tuple[str, ...]  # the node id of each of `extraction.entities`; none occurs twice


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a spelling belongs to a node, where that takes more than case, hyphens and plurals."""

    node: str
    spelling: str
    why: str
    papers: tuple[str, ...]  # ids of the papers that joined the node in this way
    doubt: float = 0.0  # from 0, beyond doubt, to 1, a guess


@dataclass(frozen=True, slots=True)
class Graph:
    nodes: Mapping[str, Node]  # by id, in order of id
    papers: Sequence[LinkedPaper]  # in order of id
    reasons: Sequence[Reason] = ()
    warnings: Sequence[str] = ()  # corrections that matched nothing
