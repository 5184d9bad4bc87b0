"""How the anchors of a window stand to each other, as the pair head is told it.

A small encoder counts badly, so what can be counted is counted here: which metric is the nearest,
and whether the second number of a list meets the second dataset of another.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kg.extract.heads import TITLE_SENTENCE
from kg.extract.pieces import CLOSES, COMPARES, CONTRASTS, JOINS, OPENS, Ints, Window
from kg.records import EntityType

# An anchor's group. Types that the encoder confuses share one.
NONE_GROUP, VALUE_GROUP = 0, 5
GROUPS: dict[EntityType, int] = {
    "Method": 1,
    "Model": 1,
    "Dataset": 2,
    "Metric": 3,
    "Task": 4,
    "Concept": 4,
}
# The buckets of each measure of a pair. They share one embedding table, in this order.
MEASURES = {
    "pieces": 41,
    "anchors": 13,
    "sentences": 10,
    "groups": 36,
    "nearness": 14,
    "lists": 9,
    "turns": 10,
    "between": 17,
    "brackets and spelling": 10,
}
BUCKETS = sum(MEASURES.values())
_FIRST_BUCKETS = np.cumsum([0, *MEASURES.values()])[:-1]
_REACH = 8  # pieces on each side of an anchor that are its surroundings
_LONGEST_JOINT = 5  # pieces between two items of a list


@dataclass(frozen=True, slots=True)
class Layout:
    buckets: Ints  # [from, to, measure]
    surroundings: NDArray[np.float32]  # [anchor, side, row]: weights that give a mean state


def layout(window: Window, edges: Ints, sentences: Ints, groups: Ints) -> Layout:
    """Returns the layout of anchors, given each one's first and last row, sentence and group."""
    order = edges[:, 0].argsort(kind="stable")
    back = order.argsort()
    firsts, lasts = edges[order].T
    buckets = _buckets(window, firsts, lasts, sentences[order], groups[order])
    return Layout(buckets[back][:, back], _surroundings(firsts, lasts, len(window.pieces))[back])


def _surroundings(firsts: Ints, lasts: Ints, length: int) -> NDArray[np.float32]:
    """Weighs the text just before and just after each anchor, as far as its neighbours."""
    starts = np.maximum(firsts - _REACH, np.append(0, lasts[:-1] + 1)), lasts + 1
    ends = firsts, np.minimum(lasts + 1 + _REACH, np.append(firsts[1:], length))
    start, end, rows = np.array(starts).T[..., None], np.array(ends).T[..., None], np.arange(length)
    within = (start <= rows) & (rows < end)
    return np.asarray(within / np.maximum(end - start, 1).astype(np.float32))


def _buckets(window: Window, firsts: Ints, lasts: Ints, sentences: Ints, groups: Ints) -> Ints:
    """Measures each pair of anchors, which are in the order of the text."""
    marks_so_far = (window.marks == np.arange(COMPARES + 1)[:, None]).cumsum(axis=1)[:, firsts]
    together, alike = sentences[:, None] == sentences, groups[:, None] == groups
    follows = np.append(False, (together & alike).diagonal(1))
    joint = firsts - np.append(0, lasts[:-1]) - 1
    # In "reinforcement learning (RL)" the second mention is no further item.
    gloss = follows & (joint == 1) & (window.marks[firsts - 1] == OPENS) & (groups != VALUE_GROUP)
    joined = follows & (joint <= _LONGEST_JOINT) & (np.diff(marks_so_far[JOINS], prepend=0) > 0)
    lists = (~(joined | gloss)).cumsum()

    pieces, steps = _apart(firsts), _apart(np.arange(len(firsts)))
    titled = sentences == TITLE_SENTENCE
    in_title = titled + 2 * titled[:, None]
    passed = [np.abs(_apart(marks_so_far[mark])) for mark in (JOINS, CONTRASTS, COMPARES)]
    between = np.minimum(passed[0], 3) + 4 * (passed[1] > 0) + 8 * (passed[2] > 0)
    measures = (
        20 + np.sign(pieces) * np.minimum(2.2 * np.log2(np.abs(pieces) + 1), 20).astype(int),
        6 + np.clip(steps, -6, 6),
        np.where(in_title > 0, 6 + in_title, 3 + np.clip(_apart(sentences), -3, 3)),
        6 * groups[:, None] + groups,
        _nearness(alike, ~gloss, steps) + 7 * together,
        _in_lists(lists[:, None] == lists, ~gloss),
        _turns(together & alike, ~gloss, together),
        np.where(together, between, 16),
        _brackets(window, firsts) + 5 * _spelt_alike(window, firsts, lasts),
    )
    return np.asarray(np.stack(measures, axis=-1) + _FIRST_BUCKETS, dtype=np.int64)


def _apart(places: Ints) -> Ints:
    return places - places[:, None]


def _nearness(alike: NDArray[np.bool_], is_item: NDArray[np.bool_], steps: Ints) -> Ints:
    """Says whether the target is the first, second or a later one of its group, on either side."""
    so_far = (alike & is_item[:, None]).cumsum(axis=0)
    rank = so_far.diagonal() - so_far - ((steps < 0) & ~alike)
    return np.asarray(3 + np.clip(rank, -3, 3))


def _places(fellows: NDArray[np.bool_], is_item: NDArray[np.bool_]) -> tuple[Ints, Ints]:
    """Returns each anchor's place among its fellows, and how many they are."""
    so_far = (fellows & is_item).cumsum(axis=1)
    return so_far.diagonal() - 1, so_far[:, -1]


def _in_lists(same_list: NDArray[np.bool_], is_item: NDArray[np.bool_]) -> Ints:
    """Says whether two anchors are items of lists, and at matching places."""
    place, size = _places(same_list, is_item)
    ours, listed = size[:, None], size > 1
    matching = place[:, None] % size == place
    both = np.where(ours == size, 1 + matching, np.where(ours % size == 0, 3 + matching, 5))
    either = np.where(listed[:, None] & listed, both, 8 - listed[:, None] - 2 * listed)
    return np.where(same_list, 0, either)


def _turns(
    fellows: NDArray[np.bool_], is_item: NDArray[np.bool_], together: NDArray[np.bool_]
) -> Ints:
    """Says whether the nth of one group in a sentence meets the nth of another, listed or not."""
    place, size = _places(fellows, is_item)
    ours = size[:, None]
    in_turn, in_block = place[:, None] % size == place, place[:, None] * size // ours == place
    several = np.where(ours % size == 0, 2 + in_turn + 2 * in_block, 6)
    within = np.where(size == 1, 7, np.where(ours == size, in_turn, several))
    return np.where(together, within, 8 + ((ours == size) & (size > 1) & in_turn))


def _brackets(window: Window, firsts: Ints) -> Ints:
    """Says which of two anchors stand in brackets, and whether in the same ones."""
    rows = np.arange(len(window.marks))
    opened, closed = (
        np.maximum.accumulate(rows * (window.marks == mark))[firsts] for mark in (OPENS, CLOSES)
    )
    inside = opened > closed
    return np.where(inside & (opened[:, None] == opened), 4, inside + 2 * inside[:, None])


def _spelt_alike(window: Window, firsts: Ints, lasts: Ints) -> NDArray[np.bool_]:
    words, numbers = window.features[:, 0].tolist(), dict[tuple[int, ...], int]()
    spellings = np.array(
        [
            numbers.setdefault(tuple(words[first : last + 1]), len(numbers))
            for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True)
        ]
    )
    return np.asarray(spellings[:, None] == spellings)
