"""Groups papers by the Louvain communities of the entities that they share."""

import networkx as nx
import numpy as np

from kg.graph.arrays import Ints, top
from kg.graph.association import association_graph
from kg.graph.matrix import EntityMatrix

_RESOLUTIONS = (1.0, 0.5)
_COVERED = 0.8


def group_by_entities(graph: EntityMatrix, most: int) -> Ints:
    """Returns the group that each paper's rarer entities point to, or -1. The largest is 0."""
    rarity = np.log((1 + len(graph)) / np.maximum(graph.counts, 1))
    weights = np.zeros((len(rarity), most))
    for group, nodes in enumerate(_communities(graph, most)):
        weights[nodes, group] = rarity[nodes]
    votes = (graph.named() @ weights).round(9)
    groups = np.where(votes.any(axis=1), votes.argmax(axis=1), -1)
    by_size = top(np.bincount(groups + 1)[1:].astype(np.float64), most)
    places = np.full(most + 1, -1)
    places[by_size] = np.arange(len(by_size))
    return np.asarray(places[groups])


def _communities(graph: EntityMatrix, most: int) -> list[list[int]]:
    """Returns the largest communities, at the finest resolution at which they hold most nodes."""
    associations = association_graph(graph)
    if not associations.number_of_edges():
        return []
    for resolution in _RESOLUTIONS:
        parts = nx.community.louvain_communities(associations, resolution=resolution, seed=0)
        found = [sorted(part) for part in parts if len(part) > 1]
        found.sort(key=lambda part: (-graph.counts[part].sum(), part))
        if sum(map(len, found[:most])) >= _COVERED * sum(map(len, found)):
            break
    return found[:most]
