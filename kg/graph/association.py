"""Which entities go together, measured so that a hub goes with nothing in particular.

Two entities are associated by their normalised pointwise mutual information over papers, which is
near zero for a name that a third of all papers use, whatever its partner.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

_MOST_NODES = 3000
_NEIGHBOURS = 8


@dataclass(frozen=True, slots=True)
class Incidence:
    """Which paper names which node."""

    ids: list[str]  # of the columns, sorted
    matrix: sparse.csr_array  # papers by nodes, of ones
    counts: NDArray[np.int64]  # papers per node

    @classmethod
    def of(cls, papers: Iterable[Iterable[str]]) -> Incidence:
        rows = [set(paper) for paper in papers]
        ids = sorted(set().union(*rows))
        numbers = {node: number for number, node in enumerate(ids)}
        nodes = np.array([numbers[node] for row in rows for node in row], dtype=np.int32)
        starts = np.cumsum([0, *map(len, rows)])
        matrix = sparse.csr_array((np.ones(len(nodes)), nodes, starts), (len(rows), len(ids)))
        matrix.sort_indices()
        return cls(ids, matrix, np.bincount(nodes, minlength=len(ids)))

    @property
    def rarity(self) -> NDArray[np.float64]:
        """The inverse document frequency of each node."""
        return np.asarray(np.log((1 + self.matrix.shape[0]) / self.counts))


def association_graph(incidence: Incidence) -> nx.Graph[int]:
    """The commonest shared nodes, by column number, each tied to its closest associates."""
    total = incidence.matrix.shape[0]
    commonest = np.argsort(-incidence.counts, kind="stable")[:_MOST_NODES]
    kept = np.sort(commonest[incidence.counts[commonest] > 1])
    counts, part = incidence.counts[kept], incidence.matrix[:, kept]
    together = sparse.csr_array(part.T @ part)
    together.sort_indices()
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(kept.tolist())
    for row, node in enumerate(kept.tolist()):
        span = slice(together.indptr[row], together.indptr[row + 1])
        others, shared = together.indices[span], together.data[span]
        npmi = np.log(shared * total / (counts[row] * counts[others])) / np.log(
            (total + 1) / shared
        )
        weights = np.where(others == row, 0, np.maximum(npmi, 0) ** 2 * np.log1p(shared))
        for best in np.argsort(-weights, kind="stable")[:_NEIGHBOURS]:
            if weights[best] > 0:
                # Rounded, so that the last bit of a logarithm cannot decide a tie.
                graph.add_edge(node, int(kept[others[best]]), weight=round(weights[best], 9))
    return graph


def centrality(papers: Iterable[Sequence[str]]) -> dict[str, float]:
    """PageRank over associations, highest first, from the node ids of each paper.

    It ranks what holds an area together above what is merely everywhere. A node that is not among
    the commonest shared ones has no score.
    """
    incidence = Incidence.of(papers)
    graph = association_graph(incidence)
    if not graph:
        return {}
    ranks = nx.pagerank(graph, personalization={n: incidence.counts[n] ** 0.25 for n in graph})
    scores = {incidence.ids[node]: round(float(rank), 9) for node, rank in ranks.items()}
    return dict(sorted(scores.items(), key=lambda item: -item[1]))
