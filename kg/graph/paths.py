"""The shortest telling path between two nodes.

Nearly any two entities are two steps apart through a hub, and that tells nothing. So a step costs
more the more papers name its ends, and less the more it says.
"""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from kg.graph.columns import NodeColumns, RelationColumns, RoleColumns
from kg.records import RELATION_TYPES, ROLES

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
    """The cheapest way between two nodes; None if there is none."""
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
    base = np.array([STEP_COSTS[name] for name in _KINDS])[kind]
    cost = (
        base + HUB_COST * (hubs[head] + hubs[tail]) + DOUBT_COST * (1 - confidence)
    )  # as `step_cost`
    # A sparse matrix would add up parallel edges; the cheapest of each pair stands for them all.
    pair = np.minimum(head, tail).astype(np.int64) * size + np.maximum(head, tail)
    by_cost = np.argsort(cost, kind="stable")
    pairs, firsts = np.unique(pair[by_cost], return_index=True)
    best = by_cost[firsts]
    ends = (head[best].astype(np.int32), tail[best].astype(np.int32))
    matrix = sparse.csr_array((cost[best], ends), (size, size))
    distance, previous, _ = dijkstra(
        matrix, directed=False, indices=[start], return_predecessors=True, min_only=True
    )
    if np.isinf(distance[end]):
        return None
    route = [end]
    while previous[route[-1]] >= 0:
        route.append(int(previous[route[-1]]))
    edges = [
        best[np.searchsorted(pairs, min(a, b) * size + max(a, b))]
        for a, b in pairwise(reversed(route))
    ]
    return [
        Step(
            int(head[edge]) if head[edge] < first_paper else None,
            _KINDS[kind[edge]],
            int(tail[edge]),
            int(paper[edge]) if paper[edge] >= 0 else None,
        )
        for edge in edges
    ]
