"""Themes: Louvain communities of associated entities, named by what is distinctive in each.

These are the themes of trends and networkx. The explorer has its own, in `kg.view.themes`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from kg.graph.association import Incidence, association_graph

_MOST_THEMES = 24
_NAME_LENGTH = 48
_RESOLUTIONS = (1.0, 0.5)
_COVERED = 0.8


@dataclass(frozen=True, slots=True)
class Theme:
    name: str
    nodes: tuple[str, ...]  # ids, the most distinctive first
    papers: tuple[int, ...]  # places in the sequence of papers


@dataclass(frozen=True, slots=True)
class Themes:
    """A node or a paper is in one theme at most."""

    themes: tuple[Theme, ...]  # that of the most papers first
    of_node: Mapping[str, int]  # indexes `themes`
    of_paper: Sequence[int | None]


def find_themes(
    papers: Iterable[Sequence[str]], labels: Mapping[str, str], most_themes: int = _MOST_THEMES
) -> Themes:
    """Themes from the node ids of each paper. A node without a label never names a theme."""
    incidence = Incidence.of(papers)
    cores = _communities(incidence, most_themes)
    if not cores:
        return Themes((), {}, [None] * incidence.matrix.shape[0])
    of_core = np.full(len(incidence.ids), -1)
    for theme, core in enumerate(cores):
        of_core[core] = theme
    of_paper = _strongest(incidence.matrix @ _membership(of_core, incidence.rarity, len(cores)))
    within = incidence.matrix.T @ _membership(of_paper, np.ones(len(of_paper)), len(cores))
    of_node = np.where(of_core >= 0, of_core, _strongest(within))

    themes, papers_within = [], sparse.csc_array(within)
    for theme in range(len(cores)):
        nodes, members = np.flatnonzero(of_node == theme), np.flatnonzero(of_paper == theme)
        inside = papers_within[:, [theme]].toarray()[nodes, 0]
        # Common in the theme, and seldom outside it.
        order = np.argsort(-(inside**2) / incidence.counts[nodes], kind="stable")
        ids = tuple(incidence.ids[node] for node in nodes[order])
        if len(members):
            themes.append(Theme(_name(ids, labels), ids, tuple(members.tolist())))
    themes.sort(key=lambda theme: (-len(theme.papers), theme.name))
    places = {paper: index for index, theme in enumerate(themes) for paper in theme.papers}
    return Themes(
        tuple(themes),
        {node: index for index, theme in enumerate(themes) for node in theme.nodes},
        [places.get(paper) for paper in range(len(of_paper))],
    )


def repeats(label: str, names: Iterable[str]) -> bool:
    """Whether it holds one of the names or lies within one, and so adds nothing to a theme's."""
    return any(label.lower() in name.lower() or name.lower() in label.lower() for name in names)


def _communities(incidence: Incidence, most: int) -> list[list[int]]:
    """The largest communities, at the finest resolution at which they hold most of the graph.

    The nodes of the rest follow their papers.
    """
    graph = association_graph(incidence)
    if not graph.number_of_edges():
        return []
    for resolution in _RESOLUTIONS:
        parts = nx.community.louvain_communities(graph, resolution=resolution, seed=0)
        found = [sorted(part) for part in parts if len(part) > 1]
        found.sort(key=lambda part: (-incidence.counts[part].sum(), part))
        if sum(map(len, found[:most])) >= _COVERED * sum(map(len, found)):
            break
    return found[:most]


def _membership(
    themes: NDArray[np.int64], weights: NDArray[np.float64], width: int
) -> sparse.csr_array:
    rows = np.flatnonzero(themes >= 0)
    return sparse.csr_array((weights[rows], (rows, themes[rows])), (len(themes), width))


def _strongest(votes: sparse.csr_array) -> NDArray[np.int64]:
    dense = votes.toarray().round(9)
    return np.where(dense.any(axis=1), dense.argmax(axis=1), -1)


def _name(nodes: Sequence[str], labels: Mapping[str, str]) -> str:
    names: list[str] = []
    for label in (labels[node] for node in nodes if node in labels):
        if len(names) == 3 or (len(names) == 2 and len(", ".join([*names, label])) > _NAME_LENGTH):
            break
        if not repeats(label, names):
            names.append(label)
    return ", ".join(names) or "unnamed"
