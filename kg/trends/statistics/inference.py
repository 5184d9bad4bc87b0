"""Intervals, tails and the control of false discoveries."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betainc, ndtr, ndtri

from kg.graph.arrays import Floats

FALSE_DISCOVERY_RATE = 0.05
_Z = float(ndtri(0.975))


def wilson(counts: ArrayLike, totals: ArrayLike) -> tuple[Floats, Floats]:
    """Returns the 95% interval of a share. Where there are no papers it is 0 to 1."""
    count, total = np.asarray(counts, dtype=float), np.asarray(totals, dtype=float)
    half = _Z * np.sqrt(count * (total - count) / np.maximum(total, 1) + _Z**2 / 4)
    centre, width = count + _Z**2 / 2, total + _Z**2
    low, high = (centre - half) / width, (centre + half) / width
    return np.where(count > 0, low, 0), np.where(count < total, high, 1)


def two_sided(z: Floats) -> Floats:
    return np.asarray(2 * ndtr(-np.abs(z)))


def at_least(count: ArrayLike, papers: ArrayLike, expected: ArrayLike) -> Floats:
    """Returns the chance that `count` or more of the papers fall where `expected` of them should.

    It is the binomial tail, which bounds the stratified one from above (Hoeffding 1956). That bound
    needs an excess of one paper, so a smaller excess gets 1.
    """
    found, trials, mean = (np.asarray(a, dtype=float) for a in (count, papers, expected))
    share = np.clip(mean / np.maximum(trials, 1), 0, 1)
    return np.where(found >= mean + 1, betainc(np.maximum(found, 1), trials - found + 1, share), 1)


def q_values(p: Floats) -> Floats:
    """Returns Benjamini and Hochberg's q. Importing `scipy.stats` for it would slow every build."""
    order = np.argsort(-p, kind="stable")
    q = np.empty(len(p))
    q[order] = np.minimum.accumulate(p[order] * len(p) / np.arange(len(p), 0, -1))
    return np.minimum(q, 1)
