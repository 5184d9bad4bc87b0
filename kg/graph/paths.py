"""The path between two nodes that says the most.

Nearly any two entities are two steps apart through a hub, and that tells nothing. So a step costs
more the more papers name its ends, and less the more it says.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

import networkx as nx
import numpy as np

from kg.graph.columns import NodeColumns, RelationColumns, RoleColumns
from kg.records import RELATION_TYPES, ROLES

if TYPE_CHECKING:  # `arrays` loads scipy, which a path does not need
    from kg.graph.arrays import Floats, Ints

STEP_COSTS = {"introduces": 0.8, "comparesWith": 1.2, "uses": 1.2, "mentions": 2.0}
STEP_COSTS |= dict.fromkeys(RELATION_TYPES, 1.0) | {"variantOf": 0.8}
HUB_COST = 0.5  # for each end, times the logarithm of its number of papers
DOUBT_COST = 2.0  # times one less the confidence
_KINDS = (*ROLES, *RELATION_TYPES, "variantOf")


@dataclass(frozen=True, slots=True)
class Step:
    """An edge in its own direction, which may be against that of the path."""

    head: int | None  # a node's number; None where the edge is a role of `paper`
    type: str
    tail: int
    paper: int | None  # the number of the paper that states it; None for `variantOf`


def step_cost(kind: str, confidence: float, head_papers: int, tail_papers: int) -> float:
    hubs = math.log(max(head_papers, 1) * max(tail_papers, 1))
    return STEP_COSTS[kind] + HUB_COST * hubs + DOUBT_COST * (1 - confidence)


def cheapest_path(
    nodes: NodeColumns,
    roles: RoleColumns,
    relations: RelationColumns,
    start: int,
    end: int,
) -> list[Step] | None:
    """Returns the cheapest way between two nodes, or None if there is none."""
    first_paper = len(nodes.id)  # papers are vertices too, after the nodes
    families = np.array(nodes.variant_of, dtype=np.int32)
    variants = np.flatnonzero(families >= 0)
    none, sure = np.full(len(variants), -1), np.ones(len(variants))
    head = np.concatenate([np.asarray(roles.paper) + first_paper, relations.head, variants])
    tail = np.concatenate([roles.node, relations.tail, families[variants]])
    kind = np.concatenate([roles.role, np.asarray(relations.type) + len(ROLES), none])
    paper = np.concatenate([roles.paper, relations.paper, none])
    confidence = np.concatenate([roles.confidence, relations.confidence, sure])

    size = max(first_paper, int(head.max(initial=0)) + 1)
    hubs = np.log(np.bincount(roles.node, minlength=size).clip(min=1))
    cost = np.array([STEP_COSTS[name] for name in _KINDS])[kind]  # and the rest of `step_cost`:
    cost += HUB_COST * (hubs[head] + hubs[tail]) + DOUBT_COST * (1 - confidence)
    edges = _Edges(head, tail, cost, size)
    # A whole field has a million edges, which networkx takes seconds to add and a search never
    # sees. So the graph gets them on demand, through networkx's hooks for its own dicts.
    hooks = {
        "node_dict_factory": lambda _: range(size),
        "adjlist_outer_dict_factory": lambda _: edges,
    }
    network = type("OnDemand", (nx.Graph,), hooks)()
    try:
        _, route = nx.bidirectional_dijkstra(network, start, end, lambda a, b, edge: cost[edge])
    except nx.NetworkXNoPath:
        return None
    return [
        Step(
            int(head[edge]) if head[edge] < first_paper else None,
            _KINDS[kind[edge]],
            int(tail[edge]),
            int(paper[edge]) if paper[edge] >= 0 else None,
        )
        for edge in (edges[a][b] for a, b in pairwise(route))
    ]


class _Edges(dict[int, dict[int, int]]):
    """For each vertex that is asked for, its neighbours, each with the cheapest edge to it."""

    def __init__(self, head: Ints, tail: Ints, cost: Floats, vertices: int) -> None:
        ends = np.concatenate([head, tail])
        self._by_vertex = np.argsort(ends) % max(len(cost), 1)
        self._starts = np.append(0, np.bincount(ends, minlength=vertices).cumsum())
        self._sum_of_ends, self._cost = head + tail, cost

    def __missing__(self, vertex: int) -> dict[int, int]:
        edges = self._by_vertex[self._starts[vertex] : self._starts[vertex + 1]]
        edges = edges[np.lexsort((-edges, -self._cost[edges]))]  # of parallel edges, the last stays
        neighbours = self._sum_of_ends[edges] - vertex
        self[vertex] = dict(zip(neighbours.tolist(), edges.tolist(), strict=True))
        return self[vertex]
