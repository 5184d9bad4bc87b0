"""What a graph holds, in a few figures."""

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kg.records import CLAIM_KINDS, ENTITY_TYPES

if TYPE_CHECKING:  # `kg info` only reads a summary
    from kg.graph.records import Graph

COMMONEST = 5


@dataclass(frozen=True, slots=True)
class Summary:
    papers: int
    without_abstract: int
    skipped: dict[str, int]  # papers whose text was not read, by reason
    years: list[int]  # the first and the last; empty if no paper has one
    entities: dict[str, int]  # by type
    commonest: dict[str, int]  # labels, with their numbers of papers
    claims: int
    relations: int
    results: int
    warnings: list[str]
    triples: int = 0


def summarise(graph: "Graph", warnings: list[str]) -> Summary:
    extractions = [linked.extraction for linked in graph.papers]
    years = [linked.paper.year for linked in graph.papers if linked.paper.year]
    types = Counter(node.type for node in graph.nodes.values() if not node.unnamed)
    papers_about = Counter(node for linked in graph.papers for node in linked.nodes)
    return Summary(
        papers=len(graph.papers),
        without_abstract=sum(not linked.paper.abstract for linked in graph.papers),
        skipped=dict(Counter(found.skipped for found in extractions if found.skipped)),
        years=[min(years), max(years)] if years else [],
        entities={kind: types[kind] for kind in ENTITY_TYPES if types[kind]},
        commonest={graph.nodes[node].label: n for node, n in papers_about.most_common(COMMONEST)},
        claims=sum(s.kind in CLAIM_KINDS for found in extractions for s in found.sentences),
        relations=sum(len(found.relations) for found in extractions),
        results=sum(len(found.results) for found in extractions),
        warnings=[*warnings, *graph.warnings],
    )
