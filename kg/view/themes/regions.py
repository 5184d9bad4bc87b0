"""The themes of a map: groups of papers on one subject, each with the entities most at home in it.

A few papers are grouped by the entities that they share, as those are the edges of their map. Many
are grouped by the words of their titles and entities: most pairs of entities meet in one paper or
none, so a dozen communities of entities are each a mixture that no name fits.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from kg.graph.themes import find_themes
from kg.view.scope import FEW_PAPERS, Scope
from kg.view.source import Floats, Numbers, Source, top
from kg.view.themes.by_words import group_texts
from kg.view.themes.names import Name, name_of

_MOST = 16
_MOST_OF_FEW = 8
_FITNESS_AS_NAME = {"Task": 1.2, "Dataset": 0.35, "Metric": 0.0}
_CANDIDATES = 12
_DOUBT = 4  # papers, taken to name each entity outside its theme


@dataclass(frozen=True, slots=True)
class Regions:
    """The last theme has no name, and takes whatever belongs to no other."""

    names: list[Name]
    of_node: Numbers  # for every node of the graph
    of_paper: Numbers  # for the papers in scope
    at_home: Floats  # the share of each node's papers that are in its theme

    @property
    def papers(self) -> Numbers:
        return np.bincount(self.of_paper, minlength=len(self.names))


def regions_of(source: Source, scope: Scope, counts: Floats) -> Regions:
    naming = source.naming[scope.papers]
    few = len(scope.papers) <= FEW_PAPERS
    of_paper = _by_entities(source, scope, naming) if few else _by_words(source, scope, naming)
    of_node, inside = _homes(naming, of_paper)
    at_home = inside / np.maximum(counts, 1)

    fitness = np.array([_FITNESS_AS_NAME.get(kind, 1.0) for kind in source.nodes.type])
    # Two papers of many may name the same thing by chance, and a rare name proves little.
    fitness *= inside / (counts + _DOUBT) * (inside >= (2 if few else 3))
    # The page's own subject would say nothing.
    fitness[scope.nodes] *= np.where(counts[scope.nodes] < 0.7 * len(scope.papers), 1, 1e-3)
    names = {}
    for theme in top(np.bincount(of_paper + 1)[1:].astype(np.float64), _MOST).tolist():
        nodes = top(fitness * inside * (of_node == theme), _CANDIDATES)
        if len(nodes):
            named_by = naming[of_paper == theme][:, nodes].toarray() > 0
            names[theme] = name_of(nodes, source.nodes.label, named_by, fitness[nodes])
    places = np.full(_MOST + 1, len(names))
    places[list(names)] = np.arange(len(names))
    return Regions([*names.values(), Name()], places[of_node], places[of_paper], at_home)


def _by_entities(source: Source, scope: Scope, naming: csr_array) -> Numbers:
    """A paper whose work others take up goes where that work is at home."""
    named = [[source.nodes.id[node] for node in nodes] for nodes in naming.tolil().rows]
    found = find_themes(named, {}, _MOST_OF_FEW).of_paper
    of_paper = np.array([-1 if theme is None else theme for theme in found], dtype=np.intp)
    of_node, inside = _homes(naming, of_paper)
    for node in top(inside * (inside > 1), len(inside))[::-1]:
        of_paper[scope.papers == source.nodes.introduced_by[node]] = of_node[node]
    return of_paper


def _by_words(source: Source, scope: Scope, naming: csr_array) -> Numbers:
    size, labels = len(scope.papers), source.nodes.label

    def text_of(place: int) -> str:
        nodes = naming.indices[naming.indptr[place] : naming.indptr[place + 1]].tolist()
        # An entity is also a word itself, lest "machine" join translation and support vectors.
        names = (f"{labels[node]} entity{node}" for node in nodes)
        return " ".join([source.papers.label[scope.papers[place]], *names])

    return group_texts(text_of, size, min(2 + round(size**0.5 / (3 if scope.about else 2)), _MOST))


def _homes(naming: csr_array, of_paper: Numbers) -> tuple[Numbers, Floats]:
    """Each node's theme, or -1, and its papers there. A large theme needs more to claim it."""
    # Nodes by themes. The column that is cut off took the papers of no theme, -1.
    tally = np.asarray(naming.T @ np.eye(_MOST + 1)[of_paper])[:, :-1]
    sizes = np.bincount(of_paper + 1, minlength=_MOST + 1)[1:]
    homes = (tally / np.sqrt(np.maximum(sizes, 1))).argmax(axis=1)
    inside = tally[np.arange(len(homes)), homes]
    return np.where(inside > 0, homes, -1), inside
