"""The few edges that keep a map readable. Selecting a node shows more of its own."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from kg.graph.arrays import Floats, Ints, Mask, top

_TIES = 2  # that each entity looks for
_MOST_TIES = 7
_MOST_TIES_OUTSIDE = 1  # to other themes
_RELATIONS_OF_NAMED = 48
_STATED_BONUS = 4.0
_THEME_BONUS = 3.0
_READABLE = 120  # edges; up to here, a map of papers draws them all
_EDGES_PER_MARK = 1.4
_WORTH = {"outperforms": 3.0, "buildsOn": 2.0, "mentions": 0.3}


@dataclass(frozen=True, slots=True)
class Link:
    head: int  # a place among the marks
    kind: str  # a role, a relation, or "together" for two entities that only share papers
    tail: int
    papers: int


def thinned(links: list[Link], themes: list[int], subjects: set[int]) -> list[Link]:
    """Returns each introduction, the best fifth of each mark's edges, and the best others."""
    degrees = Counter(end for link in links for end in (link.head, link.tail))
    origins = {link.tail: link.head for link in links if link.kind == "introduces"}
    # That a paper uses a dataset goes without saying if its method is evaluated on it.
    implied = {(origins.get(link.head), link.tail) for link in links}

    def worth(link: Link) -> float:
        rarity = (degrees[link.head] * degrees[link.tail]) ** -0.5
        near = _THEME_BONUS if themes[link.head] == themes[link.tail] else 1
        new = 0.1 if (link.head, link.tail) in implied else 1
        return float(round(_WORTH.get(link.kind, 1) * link.papers * rarity * near * new, 9))

    ranked = sorted(links, key=worth, reverse=True)
    kept = {e for e in links if e.kind == "introduces" or {e.head, e.tail} & subjects}
    seen = Counter[int]()
    for link in ranked:
        seen.update((link.head, link.tail))
        if any(seen[end] <= max(1, degrees[end] // 5) for end in (link.head, link.tail)):
            kept.add(link)
    room = max(_READABLE, int(_EDGES_PER_MARK * len(themes))) - len(kept)
    kept.update([link for link in ranked if link not in kept][: max(room, 0)])
    return [link for link in links if link in kept]


def closest_ties(together: Floats, relations: list[Link], themes: Ints, named: Mask) -> list[Link]:
    """Returns each entity's closest few ties, by the cosine of their sets of papers.

    The cosine is small between a hub and anything, and none may have more than a handful, so hubs
    do not collect the edges. A pair is drawn as the relation that most papers state of it, if any.
    What was asked for by name also keeps the relations that are stated of it.
    """
    counts = np.maximum(together.diagonal(), 1)
    strength = together / np.sqrt(np.outer(counts, counts)) * np.log1p(together)
    strength *= np.where(themes[:, None] == themes, _THEME_BONUS, 1)
    np.fill_diagonal(strength, 0)
    by_papers = sorted(relations, key=lambda link: link.papers)
    stated = {(min(link.head, link.tail), max(link.head, link.tail)): link for link in by_papers}
    for (a, b), link in stated.items():
        strength[a, b] = strength[b, a] = strength[a, b] * _STATED_BONUS * link.papers**0.5
    of_named = {(a, b) for a, b in stated if named[a] or named[b]}
    closest = sorted(of_named, key=lambda pair: (-round(strength[pair], 9), pair))
    pairs = sorted({*_chosen(strength, themes), *closest[:_RELATIONS_OF_NAMED]})
    return [stated.get((a, b), Link(a, "together", b, int(together[a, b]))) for a, b in pairs]


def _chosen(strength: Floats, themes: Ints) -> Iterator[tuple[int, int]]:
    ties, outside = [0] * len(themes), [0] * len(themes)
    for place in top(np.triu(strength).ravel(), strength.size).tolist():
        a, b = divmod(place, len(themes))
        if min(ties[a], ties[b]) >= _TIES or max(ties[a], ties[b]) >= _MOST_TIES:
            continue
        crosses = int(themes[a] != themes[b])
        if max(outside[a], outside[b]) + crosses <= _MOST_TIES_OUTSIDE:
            for end in (a, b):
                ties[end] += 1
                outside[end] += crosses
            yield a, b
