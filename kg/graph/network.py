"""The linked graph as a typed networkx MultiDiGraph. docs/networkx.md lists its attributes."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import networkx as nx

from kg.graph.association import centrality
from kg.graph.evidence import relation_sentence, role_sentence, sentence_text
from kg.graph.matrix import GraphArrays
from kg.graph.paths import step_cost
from kg.graph.records import Graph, LinkedPaper, Themes
from kg.graph.snapshot import Snapshot
from kg.records import Relation

Attributes = dict[str, Any]
Edge = tuple[str, str, str, Attributes]


def as_networkx(
    snapshot: Snapshot, papers: Iterable[LinkedPaper], base: str
) -> nx.MultiDiGraph[str]:
    """Returns the graph with nodes keyed by IRI and edges by type. An unknown value is None.

    `papers` are all the snapshot's, in its order, with or without their abstracts.
    """
    graph = Graph(snapshot.nodes(), list(papers))
    counts = Counter(node for paper in graph.papers for node in paper.nodes)
    nodes = _nodes(graph, snapshot.themes(), centrality(GraphArrays(snapshot)), counts, base)
    network: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    network.add_nodes_from((base + node, data) for node, data in nodes)
    for head, tail, kind, data in _edges(graph, counts, base):
        network.add_edge(base + head, base + tail, kind, type=kind, **data)
    return network


def _nodes(
    graph: Graph, themes: Themes, ranks: list[float], counts: Mapping[str, int], base: str
) -> Iterator[tuple[str, Attributes]]:
    first_years: dict[str, int] = {}
    for linked, theme in zip(graph.papers, themes.labels(themes.of_paper), strict=True):
        paper = linked.paper
        if paper.year is not None:
            for node_id in linked.nodes:
                first_years[node_id] = min(paper.year, first_years.get(node_id, paper.year))
        yield linked.id, {
            "type": "Paper",
            "label": linked.label,
            "year": paper.year,
            "theme": theme,
            "date": paper.date or None,
            "venue": paper.venue or None,
            "authors": paper.authors,
            "keywords": paper.keywords,
            "citation_count": paper.citation_count,
            "doi": paper.doi or None,
            "url": paper.url or None,
        }  # fmt: skip
    of_node = themes.labels(themes.of_node)
    for node, theme, rank in zip(graph.nodes.values(), of_node, ranks, strict=True):
        if node.unnamed:
            continue
        yield node.id, {
            "type": node.type,
            "label": node.label,
            "year": first_years.get(node.id),
            "theme": theme,
            "spellings": node.spellings,
            "papers": counts[node.id],
            "centrality": rank,
            "introduced_by": node.introduced_by and base + node.introduced_by,
        }  # fmt: skip


def _edges(graph: Graph, counts: Mapping[str, int], base: str) -> Iterator[Edge]:
    def edge(head: str, tail: str, kind: str, confidence: float, **data: Any) -> Edge:
        cost = step_cost(kind, confidence, counts[head], counts[tail])
        return head, tail, kind, {"confidence": confidence, "cost": cost, **data}

    for node in graph.nodes.values():
        if node.variant_of:
            unstated: Attributes = {"year": None, "sentence": None, "stated_by": ()}
            yield edge(node.id, node.variant_of, "variantOf", 1.0, weight=1, **unstated)
    stated: dict[tuple[str, str, str], list[tuple[LinkedPaper, Relation]]] = defaultdict(list)
    for paper in graph.papers:
        for index, entity in enumerate(paper.extraction.entities):
            yield edge(
                *(paper.id, paper.nodes[index], entity.role, entity.role_confidence),
                weight=1,
                year=paper.paper.year,
                sentence=sentence_text(paper, role_sentence(paper, index)),
                stated_by=(base + paper.id,),
            )
        for r in paper.extraction.relations:
            stated[paper.nodes[r.head], paper.nodes[r.tail], r.type].append((paper, r))
    for ends, statements in stated.items():
        paper, surest = max(statements, key=lambda statement: statement[1].confidence)
        yield edge(
            *ends,
            surest.confidence,
            weight=len(statements),
            year=min((p.paper.year for p, _ in statements if p.paper.year), default=None),
            sentence=sentence_text(paper, relation_sentence(paper, surest)),
            stated_by=tuple(base + p.id for p, _ in statements),
        )
