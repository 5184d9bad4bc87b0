"""The graph as a table of nodes and a table of edges, headed as `neo4j-admin import` wants."""

from collections.abc import Iterable, Iterator, Sequence

from kg.graph.evidence import relation_sentence, role_sentence, sentence_text
from kg.graph.records import LinkedPaper
from kg.graph.snapshot import Snapshot

_NODE_HEADER = (
    "id:ID", ":LABEL", "label", "type", "spellings:string[]", "papers:int", "introducedBy",
    "year:int", "date", "venue", "authors:string[]", "doi", "url", "code:string[]", "theme",
)  # fmt: skip
_EDGE_HEADER = (
    ":START_ID", ":END_ID", ":TYPE", "startLabel", "endLabel", "paper", "year:int",
    "confidence:float", "sentence",
)  # fmt: skip


def node_rows(
    snapshot: Snapshot, papers: Iterable[LinkedPaper], base: str
) -> Iterator[Sequence[object]]:
    """Yields the header, and a row for each entity and each paper."""
    yield _NODE_HEADER
    themes = snapshot.themes()
    for node, theme in zip(snapshot.nodes().values(), themes.labels(themes.of_node), strict=True):
        if node.unnamed:  # no edge of these tables leads to it
            continue
        yield (
            base + node.id, f"Entity;{node.type}", node.label, node.type, _array(node.spellings),
            snapshot.count(node.id), node.introduced_by and base + node.introduced_by, *[None] * 7,
            theme,
        )  # fmt: skip
    for linked, theme in zip(papers, themes.labels(themes.of_paper), strict=True):
        paper = linked.paper
        yield (
            base + linked.id, "Paper", linked.label, "Paper", *[None] * 3, paper.year, paper.date,
            paper.venue, _array(paper.authors), paper.doi, paper.url, _array(paper.code), theme,
        )  # fmt: skip


def edge_rows(
    snapshot: Snapshot, papers: Iterable[LinkedPaper], base: str
) -> Iterator[Sequence[object]]:
    """Yields the header, and an edge for each paper that states a fact, with its evidence."""
    yield _EDGE_HEADER
    nodes = snapshot.nodes()
    for node in nodes.values():
        if node.variant_of:
            family = nodes[node.variant_of]
            yield (
                base + node.id, base + family.id, "variantOf", node.label, family.label, *[None] * 4
            )  # fmt: skip
    for linked in papers:
        named = [nodes[node] for node in linked.nodes]
        facts = [
            (linked, named[index], e.role, e.role_confidence, role_sentence(linked, index))
            for index, e in enumerate(linked.extraction.entities)
        ]
        relations = [
            (named[r.head], named[r.tail], r.type, r.confidence, relation_sentence(linked, r))
            for r in linked.extraction.relations
        ]
        for table in (facts, relations):
            for start, end, kind, confidence, sentence in table:
                yield (
                    base + start.id, base + end.id, kind, start.label, end.label, base + linked.id,
                    linked.paper.year, round(confidence, 3), sentence_text(linked, sentence),
                )  # fmt: skip


def _array(items: Sequence[str]) -> str:
    return ";".join(item.replace(";", ",") for item in items)
