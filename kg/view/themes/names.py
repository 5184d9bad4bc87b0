"""What a theme is called: after the few entities that, between them, most of its papers name."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kg.graph.themes import repeats
from kg.view.source import Floats, Numbers, top

_MOST_ENTITIES = 3
_EQUAL = 0.5  # of the first entity's worth; a second that adds as much shares the heading
_LONGEST_SHARED = 28  # characters, of each entity in a heading of two
_LONGEST_LINE = 38


@dataclass(frozen=True, slots=True)
class Name:
    heading: tuple[str, ...] = ()  # one entity, or two where neither speaks for the theme alone
    rest: tuple[str, ...] = ()  # on a line under it
    nodes: tuple[int, ...] = ()


def name_of(
    nodes: Numbers, labels: Sequence[str], named_by: NDArray[np.bool_], fitness: Floats
) -> Name:
    """`named_by` is the theme's papers by `nodes`. A paper counts fully only for its first name."""
    heading, rest, chosen = list[str](), list[str](), list[int]()
    papers, fitness = np.ones(len(named_by)), fitness.copy()
    first = (papers @ named_by * fitness).max()
    while len(chosen) < _MOST_ENTITIES and fitness.any():
        worth = papers @ named_by * fitness
        [best] = top(worth, 1)
        label, fitness[best] = labels[nodes[best]], 0
        if repeats(label, heading + rest):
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
    return Name(tuple(heading), tuple(rest), tuple(chosen))
