"""The order in which papers get room in the file, when not all of them can."""

import numpy as np

from kg.graph.arrays import Ints, top
from kg.graph.matrix import GraphArrays
from kg.records import RELATION_TYPES, ROLES
from kg.view.overview import Overview
from kg.view.scope import Scope

_PAPERS_AS_EVIDENCE = 3


def by_priority(graph: GraphArrays, scope: Scope, overview: Overview) -> Ints:
    """Returns the papers: the opening map's evidence, then by nearness to the names and by worth.

    A paper is worth the more, the more others take up what it introduces, and the more of the
    entities that it names are shared with other papers.
    """
    roles, size = graph.roles, len(graph)
    shared = np.log(np.maximum(graph.counts, 1))[np.asarray(roles.node)]
    introduces = np.asarray(roles.role) == ROLES.index("introduces")
    by_row = np.where(introduces, 6 * shared, np.minimum(shared, 3))
    worth = 1.0 + np.bincount(np.asarray(roles.paper), by_row, size).astype(np.float64)
    order = scope.papers[top(worth[scope.papers], size)]
    order = order[np.argsort(scope.steps[np.searchsorted(scope.papers, order)], kind="stable")]

    first = np.zeros(size, dtype=bool)
    first[scope.named_papers] = True
    first[_evidence_papers(graph, overview, order)] = True
    return order[np.argsort(~first[order], kind="stable")]


def _evidence_papers(graph: GraphArrays, overview: Overview, order: Ints) -> list[int]:
    """Returns the best few papers that name each drawn entity or state each drawn edge."""
    relations, nodes = graph.relations, overview.nodes
    naming = graph.named()[order][:, nodes].tocsc()
    naming.sort_indices()
    ranks = np.split(naming.indices, naming.indptr[1:])[:-1]
    evidence = [order[found[:_PAPERS_AS_EVIDENCE]] for found in ranks]

    rows = np.isin(relations.head, nodes) & np.isin(relations.tail, nodes)
    paper, head, tail = (
        np.asarray(column)[rows] for column in (relations.paper, relations.head, relations.tail)
    )
    kinds = np.array(RELATION_TYPES)[np.asarray(relations.type)[rows]]
    for link in overview.links:
        if link.kind in ROLES:
            continue
        both = order[np.intersect1d(ranks[link.head], ranks[link.tail], assume_unique=True)]
        if link.kind in RELATION_TYPES:
            ends = (head == nodes[link.head]) & (tail == nodes[link.tail])
            both = both[np.isin(both, paper[ends][kinds[ends] == link.kind])]
        evidence.append(both[:_PAPERS_AS_EVIDENCE])
    return [int(paper) for papers in evidence for paper in papers]
