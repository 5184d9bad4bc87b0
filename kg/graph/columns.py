"""A graph as flat columns, for counting without loading papers.

Papers and nodes are numbered by their place in order of id. `numpy.asarray` takes an `array` as it
is, without a copy.
"""

from __future__ import annotations

from array import array
from collections.abc import Mapping
from dataclasses import dataclass

from kg.graph.records import Graph
from kg.records import RELATION_TYPES, ROLES, SENTENCE_KINDS, EntityType


@dataclass(frozen=True, slots=True)
class PaperColumns:
    id: list[str]
    label: list[str]
    year: list[int | None]
    date: list[str]
    venue: list[str]
    categories: list[list[str]]
    was_read: list[bool]
    url: list[str]  # its own, or that of its DOI
    sentence_kinds: list[int]  # bit n is set if it has a sentence of `SENTENCE_KINDS[n]`
    arrival: list[str]  # as given to `write_snapshot`; empty where unknown


@dataclass(frozen=True, slots=True)
class NodeColumns:
    id: list[str]
    label: list[str]
    type: list[EntityType]
    variant_of: list[int]  # the number of its family's node, or -1
    introduced_by: list[int]  # the number of a paper, or -1
    broader: list[list[int]]  # the numbers of the nodes directly above it
    unnamed: list[bool]  # it only stands above others


@dataclass(frozen=True, slots=True)
class RoleColumns:
    """One row for each entity of each paper, in order of paper."""

    paper: array[int]
    node: array[int]
    role: array[int]  # indexes `ROLES`
    confidence: array[float]  # of the role


@dataclass(frozen=True, slots=True)
class RelationColumns:
    """One row for each relation that each paper states, in order of paper."""

    paper: array[int]
    head: array[int]
    type: array[int]  # indexes `RELATION_TYPES`
    tail: array[int]
    confidence: array[float]


@dataclass(frozen=True, slots=True)
class UnsureColumns(RelationColumns):
    """The same, for the relations that are under the least confidence."""


def paper_columns(graph: Graph, arrivals: Mapping[str, str]) -> PaperColumns:
    papers = [linked.paper for linked in graph.papers]
    return PaperColumns(
        id=[linked.id for linked in graph.papers],
        label=[linked.label for linked in graph.papers],
        year=[paper.year for paper in papers],
        date=[paper.date for paper in papers],
        venue=[paper.venue for paper in papers],
        categories=[list(paper.categories) for paper in papers],
        was_read=[linked.was_read for linked in graph.papers],
        url=[paper.url or (paper.doi and f"https://doi.org/{paper.doi}") for paper in papers],
        sentence_kinds=[
            sum({1 << SENTENCE_KINDS.index(s.kind) for s in linked.extraction.sentences})
            for linked in graph.papers
        ],
        arrival=[arrivals.get(linked.id, "") for linked in graph.papers],
    )


def node_columns(graph: Graph) -> NodeColumns:
    nodes = graph.nodes.values()
    node_numbers = _node_numbers(graph)
    paper_numbers = {paper.id: number for number, paper in enumerate(graph.papers)}
    return NodeColumns(
        id=list(graph.nodes),
        label=[node.label for node in nodes],
        type=[node.type for node in nodes],
        variant_of=[node_numbers.get(node.variant_of or "", -1) for node in nodes],
        introduced_by=[paper_numbers.get(node.introduced_by or "", -1) for node in nodes],
        broader=[[node_numbers[parent] for parent in node.broader] for node in nodes],
        unnamed=[node.unnamed for node in nodes],
    )


def role_columns(graph: Graph) -> RoleColumns:
    numbers = _node_numbers(graph)
    entities = [entity for paper in graph.papers for entity in paper.extraction.entities]
    return RoleColumns(
        paper=array("i", [n for n, paper in enumerate(graph.papers) for _ in paper.nodes]),
        node=array("i", [numbers[node] for paper in graph.papers for node in paper.nodes]),
        role=array("b", [ROLES.index(entity.role) for entity in entities]),
        confidence=array("d", [entity.role_confidence for entity in entities]),
    )


def relation_columns(graph: Graph, table: type[RelationColumns]) -> RelationColumns:
    numbers = _node_numbers(graph)
    columns = table(array("i"), array("i"), array("b"), array("i"), array("d"))
    for number, paper in enumerate(graph.papers):
        for relation in paper.unsure if table is UnsureColumns else paper.extraction.relations:
            columns.paper.append(number)
            columns.head.append(numbers[paper.nodes[relation.head]])
            columns.type.append(RELATION_TYPES.index(relation.type))
            columns.tail.append(numbers[paper.nodes[relation.tail]])
            columns.confidence.append(relation.confidence)
    return columns


def _node_numbers(graph: Graph) -> dict[str, int]:
    return {node: number for number, node in enumerate(graph.nodes)}
