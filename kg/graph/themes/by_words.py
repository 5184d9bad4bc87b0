"""Groups texts by subject: latent semantic analysis, then k-means from Ward's groups.

The same texts in the same order always give the same groups.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np
from scipy.cluster.hierarchy import fcluster, ward
from scipy.sparse import csr_array, diags_array

from kg.graph.arrays import Floats, Ints, indicator

_WORD = re.compile(r"[^\W_]{2,}|\n")
_MOST_STUDIED = 8000  # texts; the others join the groups that these make
_MOST_FOR_WARD = 2500  # it takes quadratic time and memory
_AXES_PER_GROUP = 3
_AXIS_ROUNDS = 6
_GROUP_ROUNDS = 30
_SAME_SUBJECT = 0.5  # the cosine of two centres from which their groups become one


def word_counts(texts: Iterable[str]) -> csr_array:
    """Returns texts by words, with how often each has each. The words are in order."""
    found = _WORD.findall("".join([text.replace("\n", " ") + "\n" for text in texts]).lower())
    numbers = defaultdict(count(1).__next__, {"\n": 0})
    tokens = np.fromiter(map(numbers.__getitem__, found), np.intp, len(found))
    words = [token.removesuffix("s") for token in numbers]
    places = dict(zip(sorted(set(words)), count(), strict=False))
    columns = np.fromiter(map(places.__getitem__, words), np.intp)[tokens[tokens > 0]]
    rows = np.cumsum(tokens == 0)[tokens > 0]
    shape = (len(tokens) - len(rows), len(places))
    counts = csr_array((np.ones(len(rows)), (rows, columns)), shape)
    counts.sum_duplicates()  # which scipy 1.13 does not do by itself
    return counts


def group_texts(counts: csr_array, groups: int) -> Ints:
    """Returns the group of each row of `word_counts`, or -1 for one that shares no useful word."""
    studied = _evenly(counts.shape[0], _MOST_STUDIED)
    spread = np.bincount(counts[studied].indices)
    useful = np.flatnonzero((spread > 1) & (spread < len(studied)))
    if not len(useful):
        return np.full(counts.shape[0], -1)
    weighted = _weighted(counts[:, useful], np.log(len(studied) / spread[useful]))
    has_words = np.diff(weighted.indptr) > 0
    axes = _main_axes(weighted[studied], _AXES_PER_GROUP * groups)
    # What all the texts have in common tells no group from another.
    points = weighted @ axes - weighted[studied].mean(axis=0) @ axes
    centres = _centres(_unit(points[studied[has_words[studied]]]), groups)
    return np.where(has_words, _nearest(points, centres), -1)


def _evenly(size: int, most: int) -> Ints:
    return np.arange(min(size, most)) * max(size, most) // most


def _weighted(counts: csr_array, rarity: Floats) -> csr_array:
    """Returns the counts as tf-idf, in rows of length one."""
    weights = (1 + np.log(counts.data)) * rarity[counts.indices]
    rows = csr_array((weights, counts.indices, counts.indptr), counts.shape)
    return csr_array(diags_array(1 / np.sqrt((rows * rows).sum(axis=1) + 1e-12)) @ rows)


def _main_axes(rows: csr_array, most: int) -> Floats:
    """Returns the main axes by subspace iteration, as `svds` does not take every size and rank."""
    axes = np.random.default_rng(0).standard_normal((rows.shape[1], most))
    for _ in range(_AXIS_ROUNDS):
        axes = rows.T @ (rows @ axes)
        squares, turn = np.linalg.eigh(axes.T @ axes)
        real = squares > 1e-10 * squares.max()
        axes = axes @ (turn[:, real] / np.sqrt(squares[real]))
    return axes


def _centres(points: Floats, most: int) -> Floats:
    some = points[_evenly(len(points), _MOST_FOR_WARD)]
    groups = fcluster(ward(_distances(some)), most, "maxclust") - 1
    centres = _unit(indicator(groups, groups.max() + 1).T @ some)
    while True:
        for _ in range(_GROUP_ROUNDS):
            earlier = centres
            centres = _unit(indicator(_nearest(points, centres), len(centres)).T @ points)
            if np.array_equal(centres, earlier):
                break
        likeness = np.triu(centres @ centres.T, 1).round(9)
        if likeness.max() < _SAME_SUBJECT:
            return centres
        kept, twin = divmod(int(likeness.argmax()), len(centres))
        centres[kept] += centres[twin]
        centres = _unit(np.delete(centres, twin, axis=0))


def _distances(points: Floats) -> Floats:
    """Returns what `pdist` does for points of length one, by products, which are much quicker."""
    squares = np.concatenate([points[row:] @ point for row, point in enumerate(points, 1)])
    squares *= -2
    squares += 2
    squares[squares < 1e-12] = 0  # equal points are no distance apart, whatever the last bits
    return np.asarray(np.sqrt(squares, out=squares))


def _nearest(points: Floats, centres: Floats) -> Ints:
    # Rounded, so that the last bit of a sum cannot decide a tie.
    return np.asarray((points @ centres.T).round(9).argmax(axis=1))


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9))
