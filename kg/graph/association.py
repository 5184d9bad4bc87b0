"""Which entities go together, measured so that a hub goes with nothing in particular.

Two entities are associated by their normalised pointwise mutual information over papers, which is
near zero for a name that a third of all papers use, whatever its partner.
"""

from __future__ import annotations

import networkx as nx
import numpy as np
from scipy.sparse import csr_array

from kg.graph.matrix import EntityMatrix

_NEIGHBOURS = 8


def association_graph(graph: EntityMatrix) -> nx.Graph[int]:
    """Returns the nodes that two papers or more name, each tied to its closest associates."""
    kept, total = np.flatnonzero(graph.counts > 1), len(graph)
    counts, part = graph.counts[kept], graph.named()[:, kept]
    together = csr_array(part.T @ part)
    together.sort_indices()
    pairs = together.tocoo()
    rows, others, shared = pairs.row, pairs.col, pairs.data
    npmi = np.log(shared * total / (counts[rows] * counts[others])) / np.log((total + 1) / shared)
    # Rounded, so that the last bit of a logarithm cannot decide a tie.
    weights = np.where(rows == others, 0, np.maximum(npmi, 0) ** 2 * np.log1p(shared)).round(9)
    order = np.lexsort((-weights, rows))
    best = order[(np.arange(len(rows)) - together.indptr[rows] < _NEIGHBOURS)]
    best = best[weights[best] > 0]
    edges = (kept[rows[best]].tolist(), kept[others[best]].tolist(), weights[best].tolist())
    associations: nx.Graph[int] = nx.Graph()
    associations.add_nodes_from(kept.tolist())
    associations.add_weighted_edges_from(zip(*edges, strict=True))
    return associations


def centrality(graph: EntityMatrix) -> list[float]:
    """Returns each node's PageRank over associations.

    It ranks what holds an area together above what is merely everywhere. A node with no associate
    has what the random jumps bring it, which is little but never 0.
    """
    associations, nodes = association_graph(graph), range(len(graph.counts))
    associations.add_nodes_from(nodes)
    jumps = dict(enumerate((np.maximum(graph.counts, 1) ** 0.25).tolist()))
    # networkx multiplies the tolerance by the number of nodes.
    tolerance = 1e-6 / max(len(nodes), 1)
    ranks = nx.pagerank(associations, personalization=jumps, max_iter=200, tol=tolerance)
    return [float(f"{ranks[node]:.6g}") for node in nodes]
