"""Groups texts by subject: latent semantic analysis, then k-means from Ward's groups.

The same texts in the same order always give the same groups.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np
from scipy.cluster.hierarchy import fcluster, ward
from scipy.sparse import csr_array, diags_array

from kg.graph.arrays import Floats, Ints

_WORD = re.compile(r"[^\W_]{2,}")
_MOST_STUDIED = 8000  # texts; the others join the groups that these make
_MOST_FOR_WARD = 2500  # it takes quadratic time and memory
_AXES_PER_GROUP = 3
_AXIS_ROUNDS = 6
_GROUP_ROUNDS = 30
_SAME_SUBJECT = 0.5  # the cosine of two centres from which their groups become one


def group_texts(text_of: Callable[[int], str], size: int, groups: int) -> Ints:
    """Returns the group of each of `size` texts, or -1 for one that shares no useful word."""
    studied = [_words(text_of(place)) for place in _evenly(size, _MOST_STUDIED).tolist()]
    spread = Counter(word for words in studied for word in words)
    useful = sorted(word for word, texts in spread.items() if 1 < texts < len(studied))
    if not useful:
        return np.full(size, -1)
    columns = {word: column for column, word in enumerate(useful)}
    rarity = np.log(len(studied) / np.array([spread[word] for word in useful]))
    weighted = _weighted(studied, columns, rarity)
    axes = _main_axes(weighted, _AXES_PER_GROUP * groups)
    # What all the texts have in common tells no group from another.
    middle = weighted.mean(axis=0) @ axes
    centres = _centres(_unit(weighted[weighted.sum(axis=1) > 0] @ axes - middle), groups)

    def nearest(rows: csr_array) -> Ints:
        return np.where(rows.sum(axis=1) > 0, _nearest(rows @ axes - middle, centres), -1)

    if size == len(studied):
        return nearest(weighted)
    batches = np.array_split(np.arange(size), size // _MOST_STUDIED)
    words = (map(_words, map(text_of, batch.tolist())) for batch in batches)
    return np.concatenate([nearest(_weighted(batch, columns, rarity)) for batch in words])


def _evenly(size: int, most: int) -> Ints:
    return np.arange(min(size, most)) * max(size, most) // most


def _words(text: str) -> Counter[str]:
    return Counter(word.removesuffix("s") for word in _WORD.findall(text.lower()))


def _weighted(texts: Iterable[Counter[str]], columns: dict[str, int], rarity: Floats) -> csr_array:
    """Returns texts by words, as tf-idf in rows of length one."""
    places, counts, starts = list[int](), list[int](), [0]
    for words in texts:
        known = [word for word in words if word in columns]
        places += [columns[word] for word in known]
        counts += [words[word] for word in known]
        starts.append(len(places))
    weights = (1 + np.log(counts)) * rarity[places]
    rows = csr_array((weights, places, starts), (len(starts) - 1, len(columns)))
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
    groups = fcluster(ward(some), most, "maxclust") - 1
    centres = _unit(np.eye(groups.max() + 1)[groups].T @ some)
    while True:
        for _ in range(_GROUP_ROUNDS):
            centres = _unit(np.eye(len(centres))[_nearest(points, centres)].T @ points)
        likeness = np.triu(centres @ centres.T, 1).round(9)
        if likeness.max() < _SAME_SUBJECT:
            return centres
        kept, twin = divmod(int(likeness.argmax()), len(centres))
        centres[kept] += centres[twin]
        centres = _unit(np.delete(centres, twin, axis=0))


def _nearest(points: Floats, centres: Floats) -> Ints:
    # Rounded, so that the last bit of a sum cannot decide a tie.
    return np.asarray((points @ centres.T).round(9).argmax(axis=1))


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9))
