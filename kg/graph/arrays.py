"""Names for numpy's arrays, and the few operations on them that every analysis needs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:  # scipy takes longer to load than a whole search
    from scipy.sparse import csc_array, csr_array

Ints = NDArray[np.signedinteger[Any]]  # scipy's indexes have 32 bits
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]


def top(scores: Floats, limit: int) -> Ints:
    """Returns the places of the highest scores above zero. Of equals, the earlier comes first."""
    places = np.flatnonzero(scores > 0)
    # Rounded, so that the last bit of a sum cannot decide a tie.
    return places[np.argsort(-scores[places].round(9), kind="stable")[:limit]]


def distinct(numbers: Ints) -> Ints:
    """Returns what `np.unique` does for numbers from 0 up. That hashes, and is far slower."""
    numbers = np.sort(numbers)
    return numbers[np.diff(numbers, prepend=-1) > 0]


def ones_at(rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    from scipy.sparse import csr_array

    return csr_array((np.ones(len(rows)), (rows, columns)), shape=shape).sign()


def column(matrix: csc_array, number: int) -> Ints:
    """Returns the rows that are set in one column."""
    rows: Ints = matrix.indices[matrix.indptr[number] : matrix.indptr[number + 1]]
    return rows


def indicator(groups: Ints, size: int) -> csr_array:
    """Returns items by groups, with a 1 at each item's group: a product with it sums by group."""
    from scipy.sparse import csr_array

    items = len(groups)
    return csr_array((np.ones(items), groups, np.arange(items + 1)), shape=(items, size))
