"""A stored graph as arrays, with the paper-by-entity matrix that every analysis starts from."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from kg.graph.arrays import Floats, Ints, Mask, ones_at
from kg.graph.column_source import ColumnSource
from kg.graph.dates import Dates
from kg.graph.snapshot import Snapshot
from kg.graph.topics.membership import TopicFinder
from kg.records import ROLES, Role
from kg.reuse import Memo


class EntityMatrix:
    """Papers and nodes go by their numbers in the columns."""

    def __init__(self, columns: ColumnSource) -> None:
        self.papers = columns.paper_columns()
        self.nodes = columns.node_columns()
        self.roles = columns.role_columns()
        self.relations = columns.relation_columns()
        self.parent: Ints = np.array(self.nodes.variant_of, dtype=np.int64)
        self._named: dict[tuple[tuple[Role, ...], bool], csr_array] = {}

    def __len__(self) -> int:
        return len(self.papers.id)

    def named(self, roles: Sequence[Role] = (), families: bool = False) -> csr_array:
        """Returns papers by nodes, with 1 where a paper names a node in any of these roles.

        With `families`, a paper that names Qwen3-8B names Qwen3 and Qwen too, each of them once.
        """
        if (key := (tuple(roles), families)) not in self._named:
            self._named[key] = (
                (self.named(roles) @ self.lineage).sign()
                if families
                else self.weighted(dict.fromkeys(roles or ROLES, 1.0))
            )
        return self._named[key]

    def weighted(self, weights: Mapping[Role, float]) -> csr_array:
        """Returns papers by nodes, with the weight of the role in which a paper names a node."""
        values = np.array([weights.get(role, 0.0) for role in ROLES])[np.asarray(self.roles.role)]
        cells = np.asarray(self.roles.paper), np.asarray(self.roles.node)
        matrix = csr_array((values, cells), shape=(len(self), len(self.parent)))
        matrix.eliminate_zeros()
        return matrix

    @cached_property
    def counts(self) -> Floats:
        """Returns how many papers name each node."""
        return np.asarray(self.named().sum(axis=0), dtype=np.float64)

    @cached_property
    def lineage(self) -> csr_array:
        """Returns nodes by nodes, with 1 at each node itself and at every family above it."""
        variants = np.flatnonzero(self.parent >= 0)
        return _reach(variants, self.parent[variants], len(self.parent))


class GraphArrays(EntityMatrix):
    """The matrix of a whole snapshot, with its topics and dates."""

    def __init__(self, snapshot: Snapshot, memo: Memo | None = None) -> None:
        super().__init__(snapshot)
        self.snapshot = snapshot
        self.memo = memo  # only a build has one

    @cached_property
    def ancestry(self) -> csr_array:
        """Returns what `lineage` does, with the broader concepts too."""
        return _reach(*self.finder.links, len(self.parent))

    @cached_property
    def finder(self) -> TopicFinder:
        """Returns a finder of topics that shares these columns."""
        finder = TopicFinder(self.snapshot, self.memo)
        finder.nodes, finder.titles = self.nodes, self.papers.label
        return finder

    @cached_property
    def was_read(self) -> Mask:
        """Marks the papers that a share counts: those whose abstract was read.

        Any other could name next to nothing, and would only dilute the shares of its period.
        """
        return np.array(self.papers.was_read, dtype=bool)

    @cached_property
    def dates(self) -> Dates:
        return Dates.read(self.papers.year, self.papers.date)


def _reach(below: Ints, above: Ints, size: int) -> csr_array:
    """Returns nodes by nodes, with 1 at each node itself and wherever these edges lead from it."""
    own = np.arange(size)
    reached = ones_at(np.append(own, below), np.append(own, above), (size, size))
    while (further := (reached @ reached).sign()).nnz > reached.nnz:
        reached = further
    return reached
