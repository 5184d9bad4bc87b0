"""Entities as triples: their names, family and origin, and what the papers say of them."""

from collections import defaultdict
from collections.abc import Iterable
from hashlib import blake2b

import numpy as np

from kg.graph.arrays import Ints, distinct
from kg.graph.columns import NodeColumns, RelationColumns, RoleColumns
from kg.graph.records import Node
from kg.graph.snapshot import Snapshot
from kg.rdf.literals import string, strings
from kg.rdf.terms import kg, rdfs, skos
from kg.rdf.turtle import TurtleWriter
from kg.records import RELATION_TYPES, ROLES, Role

_KINDS = sorted(RELATION_TYPES)


class EntityTriples:
    """Writes each entity with what all the papers together say of it."""

    def __init__(self, snapshot: Snapshot, nodes: NodeColumns, turtle: TurtleWriter) -> None:
        self._turtle, roles = turtle, snapshot.role_columns()
        self._uses = _papers_with_role(nodes, roles, "uses")
        self._baselines = _papers_with_role(nodes, roles, "comparesWith")
        heads, kinds, tails = _edges(snapshot.relation_columns(), len(nodes.id))
        self._starts: list[int] = np.searchsorted(heads, np.arange(len(nodes.id) + 1)).tolist()
        self._kinds = [_KINDS[kind] for kind in kinds.tolist()]
        self._tails = [nodes.id[tail] for tail in tails.tolist()]

    def digests(self, of_nodes: Iterable[bytes]) -> list[bytes]:
        """Returns for each node a digest of its own digest and of all else that `write` reads."""
        kinds, tails, starts = self._kinds, self._tails, self._starts
        digests = []
        for own, uses, baselines, start, end in zip(
            of_nodes, self._uses, self._baselines, starts[:-1], starts[1:], strict=True
        ):
            edges = " ".join(kinds[start:end] + tails[start:end]).encode() if start < end else b""
            stated = b"%b %d %d %b" % (own, uses, baselines, edges)
            digests.append(blake2b(stated, digest_size=8).digest())
        return digests

    def write(self, number: int, node: Node) -> None:
        iri = self._turtle.iri
        label = string(node.label) or string(node.id)
        edges: dict[str, list[str]] = defaultdict(list)
        for edge in range(self._starts[number], self._starts[number + 1]):
            edges[getattr(kg, self._kinds[edge])].append(iri(self._tails[edge]))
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
                kg.useCount: str(self._uses[number] or ""),
                kg.baselineCount: str(self._baselines[number] or ""),
                **edges,
            },
        )


def _edges(relations: RelationColumns, nodes: int) -> tuple[Ints, ...]:
    """Returns the head, kind and tail of each distinct relation, sorted in that order."""
    kinds = np.array([_KINDS.index(kind) for kind in RELATION_TYPES])[np.asarray(relations.type)]
    shape = nodes, len(_KINDS), nodes
    cells = np.asarray(relations.head), kinds, np.asarray(relations.tail)
    return np.unravel_index(distinct(np.ravel_multi_index(cells, shape)), shape)


def _papers_with_role(nodes: NodeColumns, roles: RoleColumns, role: Role) -> list[int]:
    """Returns how many papers give each node or a variant this role, its own origin aside.

    `GraphArrays.named` counts the same, but its imports and columns would double an update's time.
    """
    size = len(nodes.id)
    family, origin = np.array(nodes.variant_of, int), np.array(nodes.introduced_by, int)
    has_role = np.asarray(roles.role) == ROLES.index(role)
    papers, named = np.array(roles.paper, np.int64)[has_role], np.asarray(roles.node)[has_role]
    pairs = [papers[:0]]
    while len(named):
        pairs.append((papers * size + named)[papers != origin[named]])
        named = family[named]
        papers, named = papers[named >= 0], named[named >= 0]
    counts: list[int] = np.bincount(distinct(np.concatenate(pairs)) % size, None, size).tolist()
    return counts
