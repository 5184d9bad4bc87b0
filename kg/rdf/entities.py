"""Entities as triples: their names, family and origin, and what the papers say of them."""

from collections import Counter, defaultdict

import numpy as np

from kg.graph.matrix import GraphArrays
from kg.graph.records import Node
from kg.rdf.literals import string, strings
from kg.rdf.terms import kg, rdfs, skos
from kg.rdf.turtle import TurtleWriter
from kg.records import RELATION_TYPES, Role

_COUNTS: dict[Role, str] = {"uses": kg.useCount, "comparesWith": kg.baselineCount}


class EntityTriples:
    """Writes each entity with what all the papers together say of it."""

    def __init__(self, graph: GraphArrays, turtle: TurtleWriter) -> None:
        self._turtle, ids, relations = turtle, graph.nodes.id, graph.relations
        self._counts = {role: _papers_with_role(graph, role) for role in _COUNTS}
        self._edges = defaultdict(set)
        for head, kind, tail in zip(relations.head, relations.type, relations.tail, strict=True):
            self._edges[ids[head]].add((RELATION_TYPES[kind], ids[tail]))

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
                skos.broader: [iri(parent) for parent in node.broader],
                skos.exactMatch: [f"<{other}>" for other in node.same_as],
                kg.introducedBy: iri(node.introduced_by) if node.introduced_by else "",
                **stated,
            },
        )


def _papers_with_role(graph: GraphArrays, role: Role) -> dict[str, int]:
    """Returns how many papers give a node or a variant this role, its own origin aside."""
    cells = graph.named([role], families=True).tocoo()
    is_other = cells.row != np.array(graph.nodes.introduced_by)[cells.col]
    return Counter(graph.nodes.id[node] for node in cells.col[is_other].tolist())
