"""Finds the themes of a graph, without regard to dates.

A few papers are grouped by the entities that they share, as those are the edges of their map. Many
are grouped by the words of their titles and entities: most pairs of entities meet in one paper or
none, so a dozen communities of entities are each a mixture that no name fits.
"""

import numpy as np

from kg.graph.arrays import Floats, Ints, top
from kg.graph.matrix import EntityMatrix
from kg.graph.records import Themes
from kg.graph.themes.names import named_theme

FEW_PAPERS = 50  # up to here, a map draws the papers themselves
_MOST = 16
_MOST_OF_FEW = 8
_FITNESS_AS_NAME = {"Task": 1.2, "Dataset": 0.35, "Metric": 0.0}
_CANDIDATES = 12
_DOUBT = 4  # papers, taken to name each entity outside its theme


def find_themes(graph: EntityMatrix) -> Themes:
    """Returns the groups of papers that some entity is fit to name, the largest first."""
    few = len(graph) <= FEW_PAPERS
    of_paper = _by_entities(graph) if few else _by_words(graph)
    of_node, inside = _homes(graph, of_paper)

    fitness = np.array([_FITNESS_AS_NAME.get(kind, 1.0) for kind in graph.nodes.type])
    # Two papers of many may name the same entity by chance, and a rare name proves little.
    fitness *= inside / (graph.counts + _DOUBT) * (inside >= (2 if few else 3))
    themes = {}
    for group in top(np.bincount(of_paper + 1)[1:].astype(np.float64), _MOST).tolist():
        nodes = top(fitness * inside * (of_node == group), _CANDIDATES)
        if len(nodes):
            named_by = graph.named()[of_paper == group][:, nodes].toarray() > 0
            themes[group] = named_theme(nodes, graph.nodes.label, named_by, fitness[nodes])
    places = np.full(_MOST + 1, -1)
    places[list(themes)] = np.arange(len(themes))
    return Themes(list(themes.values()), places[of_node].tolist(), places[of_paper].tolist())


def _by_entities(graph: EntityMatrix) -> Ints:
    from kg.graph.themes.by_entities import group_by_entities  # only a few papers need networkx

    of_paper = group_by_entities(graph, _MOST_OF_FEW)
    of_node, inside = _homes(graph, of_paper)
    # A paper whose work others take up goes where that work is at home.
    for node in top(inside * (inside > 1), len(inside))[::-1]:
        if (origin := graph.nodes.introduced_by[node]) >= 0:
            of_paper[origin] = of_node[node]
    return of_paper


def _by_words(graph: EntityMatrix) -> Ints:
    from kg.graph.themes.by_words import group_texts, word_counts  # and only many scipy.cluster

    # An entity is also a word itself, lest "machine" join translation and support vectors.
    shared = (graph.counts > 1).tolist()
    names = (f"{name} entity{n}" if shared[n] else name for n, name in enumerate(graph.nodes.label))
    counts, papers = word_counts([*graph.papers.label, *names]), len(graph)
    of_papers = counts[:papers] + graph.named() @ counts[papers:]
    return group_texts(of_papers, min(2 + round(papers**0.5 / 2), _MOST))


def _homes(graph: EntityMatrix, of_paper: Ints) -> tuple[Ints, Floats]:
    """Returns each node's group, or -1, and its papers there. A large group needs more of them."""
    # Nodes by groups. The column that is cut off took the papers of no group, -1.
    tally = np.asarray(graph.named().T @ np.eye(_MOST + 1)[of_paper])[:, :-1]
    sizes = np.bincount(of_paper + 1, minlength=_MOST + 1)[1:]
    homes = (tally / np.sqrt(np.maximum(sizes, 1))).argmax(axis=1)
    inside = tally[np.arange(len(homes)), homes]
    return np.where(inside > 0, homes, -1), inside
