"""A graph's papers and entities as arrays, which every analysis starts from."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csc_array, csr_array

from kg.graph.records import Node
from kg.graph.snapshot import Snapshot
from kg.records import ROLES, Role
from kg.trends.periods import Dates
from kg.trends.statistics.arrays import Floats, Ints, Mask
from kg.trends.strata import VenueGroups

_SURE = 0.75


class Corpus:
    """Papers and nodes are known by their numbers in the snapshot's columns."""

    def __init__(self, snapshot: Snapshot, base: str = "") -> None:
        self.snapshot = snapshot
        self.base = base
        self.papers = snapshot.paper_columns()
        self.nodes = snapshot.node_columns()
        self._roles = snapshot.role_columns()
        self.dates = Dates.read(self.papers.year, self.papers.date)
        self.parent: Ints = np.array(self.nodes.variant_of, dtype=np.int64)
        self.origin: Ints = np.array(self.nodes.introduced_by, dtype=np.int64)
        self._types = np.array(self.nodes.type, dtype=str)
        self._named: dict[tuple[tuple[Role, ...], bool], csr_array] = {}

    def __len__(self) -> int:
        return len(self.papers.id)

    @cached_property
    def venue_groups(self) -> VenueGroups:
        return VenueGroups.read(self.papers.venue, self.papers.categories)

    @cached_property
    def lineage(self) -> csr_array:
        """Nodes by nodes: 1 at the node itself, and at every family above it."""
        size = len(self.parent)
        below, above = [np.arange(size)], [np.arange(size)]
        while (more := self.parent[above[-1]] >= 0).any():
            below.append(below[-1][more])
            above.append(self.parent[above[-1][more]])
        return ones_at(np.concatenate(below), np.concatenate(above), (size, size))

    @cached_property
    def origin_confidence(self) -> Floats:
        """For each node, that its origin does introduce it; 0 where it has none."""
        paper, node = np.asarray(self._roles.paper), np.asarray(self._roles.node)
        weights = np.asarray(self._roles.confidence) * (paper == self.origin[node])
        return np.bincount(node, weights, len(self.origin)).astype(float)

    @cached_property
    def sure_origin(self) -> Ints:
        """Among thousands of papers, some one will seem to introduce any common method."""
        return np.where(self.origin_confidence >= _SURE, self.origin, -1)

    def named(self, roles: Sequence[Role] = (), families: bool = False) -> csr_array:
        """Papers by nodes. With `families`, a paper that names Qwen3-8B names Qwen3 and Qwen too,
        and each of them once."""
        if (key := (tuple(roles), families)) not in self._named:
            rows = self._roles
            kept = np.isin(rows.role, [ROLES.index(role) for role in roles or ROLES])
            papers, nodes = (np.asarray(part)[kept] for part in (rows.paper, rows.node))
            named = ones_at(papers, nodes, (len(self), len(self.parent)))
            self._named[key] = (named @ self.lineage).sign() if families else named
        return self._named[key]

    def of_type(self, *types: str) -> Mask:
        """With no type given, every node."""
        return np.isin(self._types, types) if types else np.ones(len(self._types), dtype=bool)

    def number(self, node: Node) -> int:
        return bisect_left(self.nodes.id, node.id)

    def describe(self, node: int) -> tuple[str, str, str]:
        """Its IRI, label and type."""
        return self.base + self.nodes.id[node], self.nodes.label[node], self.nodes.type[node]


def ones_at(rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    return csr_array((np.ones(len(rows)), (rows, columns)), shape=shape).sign()


def column(matrix: csc_array, number: int) -> Ints:
    """The rows that are set in it."""
    rows: Ints = matrix.indices[matrix.indptr[number] : matrix.indptr[number + 1]]
    return rows
