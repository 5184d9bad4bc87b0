"""What the opening map draws.

A few papers are drawn themselves, with what each introduces and what they share. Of many papers
only the entities that matter most are drawn, each with its few closest ties.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from kg.graph.arrays import Floats, Ints, top
from kg.graph.matrix import GraphArrays
from kg.graph.records import Themes
from kg.graph.themes.finding import FEW_PAPERS
from kg.records import RELATION_TYPES, ROLES
from kg.view.scope import Scope
from kg.view.ties import Link, closest_ties, thinned

_MOST_RELATED = 40  # of a page's subject, on a map without papers
_FEWEST_NODES = 36
_LEAST_THEME_SHARE = 0.04  # of the papers of a page about some names, for a theme to be drawn
_ROLE_WEIGHTS = {"introduces": 1.5, "comparesWith": 1.0, "uses": 1.0, "mentions": 0.5}
_TYPE_WEIGHTS = {"Metric": 0.6, "Concept": 0.8, "Dataset": 1.4}


@dataclass(frozen=True, slots=True)
class Mark:
    id: str
    label: str
    type: str  # an entity's type, or "Paper"
    papers: int
    theme: int  # indexes the graph's themes; -1 for none


@dataclass(frozen=True, slots=True)
class Overview:
    marks: list[Mark]  # those of `nodes`, then those of the papers
    links: list[Link]
    nodes: Ints
    themes: Themes
    drawn_themes: dict[int, int]  # each theme that gets a territory, with its papers in scope


def overview_of(graph: GraphArrays, scope: Scope) -> Overview:
    naming, themes = graph.named()[scope.papers], graph.snapshot.themes()
    counts = np.asarray(naming.sum(axis=0), dtype=np.float64)
    weights = _weights(graph, scope, counts)
    theme_of_paper = [themes.of_paper[paper] for paper in scope.papers.tolist()]
    least = max(_LEAST_THEME_SHARE * len(scope.papers), 2) if scope.about else 1
    drawn = {theme: n for theme, n in Counter(theme_of_paper).items() if theme >= 0 and n >= least}
    if few := len(scope.papers) <= FEW_PAPERS:
        nodes = _introduced_and_shared(graph, scope, counts, weights)
    else:
        weights *= _theme_weights(naming, themes, theme_of_paper, drawn)
        limit = int(np.clip(8 * len(scope.papers) ** 0.5, 60, 120 if scope.about else 300))
        worth = weights * np.where(counts > 1, 1, 1e-3)
        for theme in (themes.themes[place] for place in drawn):
            in_name = theme.entities[: len(theme.heading) + len(theme.rest)]
            worth[[node for node in in_name if counts[node] > 1]] = np.inf
        nodes = top(worth, limit)
        nodes = np.union1d(nodes, top(weights * _related(graph, scope), _MOST_RELATED))
    nodes = np.union1d(nodes, _named(graph, scope, counts))

    ids, labels, types = graph.nodes.id, graph.nodes.label, graph.nodes.type
    marks = [Mark(ids[n], labels[n], types[n], int(counts[n]), themes.of_node[n]) for n in nodes]
    links = _relations(graph, scope, nodes)
    if few:
        links += _roles(graph, scope, nodes)
        marks += [
            Mark(graph.papers.id[paper], graph.papers.label[paper], "Paper", 1, theme)
            for paper, theme in zip(scope.papers, theme_of_paper, strict=True)
        ]
        subjects = {place for place, mark in enumerate(marks) if mark.id in scope.about}
        links = thinned(links, [mark.theme for mark in marks], subjects)
    else:
        together = (naming[:, nodes].T @ naming[:, nodes]).toarray()
        places = np.array([mark.theme for mark in marks])
        links = closest_ties(together, links, places, np.isin(nodes, scope.nodes))
    return Overview(marks, links, nodes, themes, drawn)


def _theme_weights(
    naming: csr_array, themes: Themes, of_paper: list[int], drawn: dict[int, int]
) -> Floats:
    """Returns a factor for each node, which shares the map out among the themes."""
    # A small theme gets more than its share, so that it is still a place on the map.
    sizes = np.array([drawn.get(theme, len(of_paper)) for theme in themes.of_node])
    sizes = np.maximum(sizes, 0.03 * len(of_paper))
    # What papers of every theme name says little about the one that it lies in.
    cells = naming.tocoo()
    at_home = np.array(of_paper)[cells.row] == np.array(themes.of_node)[cells.col]
    inside = np.bincount(cells.col, at_home, len(sizes)) / np.maximum(naming.sum(axis=0), 1)
    return np.asarray(np.maximum(inside, 0.05) ** 0.75 / sizes**0.35)


def _weights(graph: GraphArrays, scope: Scope, counts: Floats) -> Floats:
    """Returns each node's papers, weighted by its role in them and by how much it belongs here."""
    roles = graph.roles
    by_role = np.array([_ROLE_WEIGHTS[role] for role in ROLES])[np.asarray(roles.role)]
    by_row = by_role * np.asarray(roles.confidence) * np.isin(roles.paper, scope.papers)
    by_type = np.array([_TYPE_WEIGHTS.get(kind, 1.0) for kind in graph.nodes.type])
    belonging = np.sqrt(counts / np.maximum(graph.counts, 1))
    weights = np.bincount(np.asarray(roles.node), by_row, len(counts))
    return np.asarray(weights * by_type * belonging)


def _introduced_and_shared(
    graph: GraphArrays, scope: Scope, counts: Floats, weights: Floats
) -> Ints:
    roles = graph.roles
    introduces = np.asarray(roles.role) == ROLES.index("introduces")
    wanted = (counts > 1) | (_related(graph, scope) > 0)
    wanted[np.asarray(roles.node)[introduces & np.isin(roles.paper, scope.papers)]] = True
    wanted[graph.named()[scope.named_papers].indices] = True
    for named in graph.named()[scope.papers].tolil().rows:
        if not wanted[named].any():  # lest the paper stand alone, with nothing said of it
            wanted[np.array(named, dtype=np.intp)[top(weights[named], 2)]] = True
    limit = np.clip(wanted.sum(), _FEWEST_NODES - len(scope.papers), 170)
    return top(weights + wanted * weights.max(initial=0), limit)


def _related(graph: GraphArrays, scope: Scope) -> Floats:
    """Returns how many relations are stated between each node and what was asked for."""
    heads, tails = np.asarray(graph.relations.head), np.asarray(graph.relations.tail)
    ends = np.concatenate([tails[np.isin(heads, scope.nodes)], heads[np.isin(tails, scope.nodes)]])
    return np.bincount(ends, minlength=len(graph.nodes.id)).astype(np.float64)


def _named(graph: GraphArrays, scope: Scope, counts: Floats) -> Ints:
    """Returns what was asked for by name, with its commonest versions."""
    asked = [graph.nodes.id[node] in scope.about for node in scope.nodes]
    return np.union1d(scope.nodes[asked], scope.nodes[top(counts[scope.nodes], 24)])


def _relations(graph: GraphArrays, scope: Scope, nodes: Ints) -> list[Link]:
    relations = graph.relations
    rows = np.isin(relations.paper, scope.papers)
    rows &= np.isin(relations.head, nodes) & np.isin(relations.tail, nodes)
    heads, tails = (
        np.searchsorted(nodes, np.asarray(end)[rows]).tolist()
        for end in (relations.head, relations.tail)
    )
    stated = Counter(zip(heads, np.asarray(relations.type)[rows], tails, strict=True))
    return [Link(h, RELATION_TYPES[kind], t, n) for (h, kind, t), n in stated.items() if h != t]


def _roles(graph: GraphArrays, scope: Scope, nodes: Ints) -> list[Link]:
    roles = graph.roles
    rows = np.isin(roles.paper, scope.papers) & np.isin(roles.node, nodes)
    heads = len(nodes) + np.searchsorted(scope.papers, np.asarray(roles.paper)[rows])
    tails = np.searchsorted(nodes, np.asarray(roles.node)[rows])
    kinds = np.asarray(roles.role)[rows]
    stated = zip(heads.tolist(), kinds, tails.tolist(), strict=True)
    return [Link(head, ROLES[kind], tail, 1) for head, kind, tail in stated]
