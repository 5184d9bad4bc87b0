"""A graph as the explorer reads it: columns to count on, and whole records only on demand."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from kg.graph.snapshot import Snapshot

Numbers = NDArray[np.intp]
Floats = NDArray[np.float64]


class Source:
    """Papers and nodes go by their numbers in the columns."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.papers = snapshot.paper_columns()
        self.nodes = snapshot.node_columns()
        self.roles = snapshot.role_columns()
        self.relations = snapshot.relation_columns()

    @cached_property
    def naming(self) -> csr_array:
        """Papers by nodes: 1 where the paper names the node."""
        cells = (np.asarray(self.roles.paper), np.asarray(self.roles.node))
        shape = (len(self.papers.id), len(self.nodes.id))
        return csr_array((np.ones(len(self.roles.paper)), cells), shape=shape)

    @cached_property
    def naming_families(self) -> csr_array:
        """As `naming`, with each version counted for the top of its family."""
        parents = np.array(self.nodes.variant_of, dtype=np.intp)
        tops = nodes = np.arange(len(parents))
        while (below := parents[tops] >= 0).any():
            tops = np.where(below, parents[tops], tops)
        folding = csr_array((np.ones(len(nodes)), (nodes, tops)), (len(nodes), len(nodes)))
        return csr_array(self.naming @ folding).sign()

    @cached_property
    def counts(self) -> Floats:
        """How many papers name each node."""
        return np.asarray(self.naming.sum(axis=0), dtype=np.float64)


def top(scores: Floats, limit: int) -> Numbers:
    """The places of the highest scores above zero. Of equals, the earlier wins on any machine."""
    places = np.flatnonzero(scores > 0)
    return places[np.argsort(-scores[places].round(9), kind="stable")[:limit]]
