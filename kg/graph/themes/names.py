"""What a theme is called: after the few entities that, between them, most of its papers name."""

from collections.abc import Sequence

import numpy as np

from kg.graph.arrays import Floats, Ints, Mask, top
from kg.graph.records import Theme

_MOST_ENTITIES = 3
_EQUAL = 0.5  # of the first entity's worth; a second that adds as much shares the heading
_LONGEST_SHARED = 28  # characters, of each entity in a heading of two
_LONGEST_LINE = 38


def named_theme(nodes: Ints, labels: Sequence[str], named_by: Mask, fitness: Floats) -> Theme:
    """Returns a theme named after some of `nodes`, given its papers by those nodes.

    A paper counts fully only for the first name that it gives the theme.
    """
    heading, rest, chosen = list[str](), list[str](), list[int]()
    papers, fitness = np.ones(len(named_by)), fitness.copy()
    first = (papers @ named_by * fitness).max()
    while len(chosen) < _MOST_ENTITIES and fitness.any():
        worth = papers @ named_by * fitness
        [best] = top(worth, 1)
        label, fitness[best] = labels[nodes[best]], 0
        if _repeats(label, heading + rest):
            continue
        is_equal = len(chosen) == 1 and round(worth[best] / first, 9) >= _EQUAL
        if not heading or (is_equal and max(len(label), len(heading[0])) <= _LONGEST_SHARED):
            heading.append(label)
        elif len(" · ".join([*rest, label])) <= _LONGEST_LINE:
            rest.append(label)
        else:
            continue
        chosen.append(int(nodes[best]))
        papers[named_by[:, best]] = 0.1
    return Theme(heading, rest, list(dict.fromkeys([*chosen, *nodes.tolist()])))


def _repeats(label: str, names: Sequence[str]) -> bool:
    """Says whether the label holds one of the names or lies within one, and so adds nothing."""
    return any(label.lower() in name.lower() or name.lower() in label.lower() for name in names)
