"""Entities as triples: their names, family and origin, and what the papers say of them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from kg.graph.records import LinkedPaper, Node
from kg.rdf.literals import string, strings
from kg.rdf.terms import kg, rdfs, skos
from kg.rdf.turtle import TurtleWriter
from kg.records import RelationType, Role

_COUNTS: dict[Role, str] = {"uses": kg.useCount, "comparesWith": kg.baselineCount}


class EntityTriples:
    """Writes the entities, once it has been given every paper."""

    def __init__(self, nodes: Mapping[str, Node], turtle: TurtleWriter) -> None:
        self._nodes, self._turtle = nodes, turtle
        self._edges: dict[str, set[tuple[RelationType, str]]] = defaultdict(set)
        self._counts: dict[Role, Counter[str]] = {role: Counter() for role in _COUNTS}

    def add_paper(self, paper: LinkedPaper) -> None:
        for relation in paper.extraction.relations:
            tail = self._nodes[paper.nodes[relation.tail]].id  # one string for all its edges
            self._edges[paper.nodes[relation.head]].add((relation.type, tail))
        for role, counts in self._counts.items():
            counts.update(
                {
                    node.id
                    for named, entity in zip(paper.nodes, paper.extraction.entities, strict=True)
                    if entity.role == role
                    for node in self._with_families(named)
                    if node.introduced_by != paper.id
                }
            )

    def write(self, node: Node) -> None:
        iri = self._turtle.iri
        label = string(node.label) or string(node.id)
        stated: dict[str, list[str]] = defaultdict(list)
        for role, counts in self._counts.items():
            if count := counts.get(node.id):
                stated[_COUNTS[role]].append(str(count))
        for kind, tail in sorted(self._edges.get(node.id, ())):
            stated[getattr(kg, kind)].append(iri(tail))
        self._turtle.describe(
            iri(node.id),
            {
                # Both classes, so that neither question needs a reasoner.
                "a": [getattr(kg, node.type), kg.Entity],
                rdfs.label: label,
                skos.altLabel: [other for other in strings(node.spellings) if other != label],
                kg.variantOf: iri(node.variant_of) if node.variant_of else "",
                kg.introducedBy: iri(node.introduced_by) if node.introduced_by else "",
                **stated,
            },
        )

    def _with_families(self, node_id: str | None) -> Iterator[Node]:
        while node_id:
            yield (node := self._nodes[node_id])
            node_id = node.variant_of
