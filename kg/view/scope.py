"""Which papers a page is about: all of a graph's, or those around some names."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from kg.graph.arrays import Ints
from kg.graph.lookup import resolve_with_papers
from kg.graph.matrix import GraphArrays

# Nearly every paper is two steps from any other through a hub, so no step goes on through one.
_HUB_SHARE = 0.01
_HUB_PAPERS = 30


@dataclass(frozen=True, slots=True)
class Scope:
    papers: Ints
    steps: Ints  # how far each of `papers` is from the names
    nodes: Ints  # the named entities and their versions
    named_papers: Ints
    about: tuple[str, ...] = ()  # the ids of what was named; empty for the whole graph

    @classmethod
    def whole(cls, graph: GraphArrays) -> Self:
        papers = np.arange(len(graph))
        return cls(papers, np.zeros_like(papers), papers[:0], papers[:0])

    @classmethod
    def around(cls, graph: GraphArrays, names: Sequence[str], depth: int) -> Self:
        """Returns the papers about the names, and with each further step those about theirs."""
        snapshot = graph.snapshot
        found = (each for name in names for each in resolve_with_papers(snapshot, name))
        about = tuple(dict.fromkeys(each.id for each in found))
        entities = set(about).intersection(graph.nodes.id)
        members = {member.id for node in entities for member in snapshot.family(node)}
        nodes = np.flatnonzero([node in members for node in graph.nodes.id])
        named_papers = np.flatnonzero([paper in about for paper in graph.papers.id])

        steps = np.zeros(len(graph), dtype=np.intp)
        steps[named_papers] = 1
        steps[graph.named()[:, nodes].sum(axis=1) > 0] = 1
        passable = graph.counts <= max(_HUB_PAPERS, _HUB_SHARE * len(steps))
        for step in range(2, depth + 1):
            reached = passable & (graph.named().T @ (steps == step - 1) > 0)
            arrivals = (steps == 0) & (graph.named() @ reached > 0)
            if not arrivals.any():
                break
            steps[arrivals] = step
        papers = np.flatnonzero(steps)
        return cls(papers, steps[papers], nodes, named_papers, about)
