"""Isotonic regression of many rows at once. scipy's takes one row a call."""

import numpy as np

from kg.graph.arrays import Floats, Ints

_TIED = 1e-9  # rounding must not decide how many levels there are


def never_falling(counts: Floats, sizes: Floats) -> tuple[Floats, Ints]:
    """Returns the rates that fit each row best without falling, and how many distinct ones it has.

    It pools adjacent violators. A place of size 0 takes no part, and gets a rate of 0.
    """
    present = sizes > 0
    row, count, size = np.nonzero(present)[0], counts[present], sizes[present]
    places = np.ones(len(row), dtype=np.int64)
    while True:
        rate = count / size
        starts = np.flatnonzero(
            (np.diff(row, prepend=-1) > 0) | (np.diff(rate, prepend=-np.inf) > _TIED)
        )
        if len(starts) == len(row):
            break
        count, size = np.add.reduceat(count, starts), np.add.reduceat(size, starts)
        row, places = row[starts], np.add.reduceat(places, starts)
    rates = np.zeros(sizes.shape)
    rates[present] = np.repeat(rate, places)
    return rates, np.bincount(row, minlength=len(sizes))
