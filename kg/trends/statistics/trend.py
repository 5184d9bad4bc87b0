"""The stratified test for trend (Mantel 1963), with tails that hold for a handful of papers.

The statistic is the sum of the periods' numbers over the papers that name an entity. With no trend,
its distribution is that of shuffling the dates within each stratum. The usual normal approximation
is far off in the tail that thousands of tests reach, so this uses the double saddlepoint
approximation with a continuity correction (Skovgaard 1987).
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.special import expit

from kg.graph.arrays import Floats
from kg.trends.statistics.cells import Cells
from kg.trends.statistics.logistic import regress
from kg.trends.statistics.strips import Strips

_CHUNK = 200_000  # places in the flat arrays at one time, which bounds memory
_NEAR_ZERO = 0.1  # here the saddlepoint's correction is 0/0, and p is above 0.9 without it


@dataclass(frozen=True, eq=False)
class Fit:
    """One row for each entity. Only the strata that can show its change are counted."""

    z: Floats  # the normal deviate with the same tail as the statistic; above 0 for a rise
    slope: Floats  # log odds per period
    papers: Floats
    observed: Floats  # by period, like the rest
    fitted: Floats
    expected: Floats  # with no trend
    total: Floats
    time: Floats  # of the expected papers, each from the mean time of its stratum


def fit_trends(cells: Cells) -> Fit:
    """Fits every entity, taking its papers as independent."""
    places = np.diff(cells.counts.indptr) * cells.periods
    chunk = np.cumsum(np.minimum(places, len(cells.total))) // _CHUNK
    edges = [0, *(np.flatnonzero(np.diff(chunk)) + 1), len(cells)]
    parts = [_fit(cells.of(slice(start, end))) for start, end in pairwise(edges)]
    return Fit(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))


def _fit(cells: Cells) -> Fit:
    strips = Strips.of(cells)
    spacing = _spacing(strips)
    time_sum = strips.by_entity(strips.sum(strips.count * strips.time))
    # The correction also keeps the slope finite when all of an entity's papers lie at one end.
    corrected = np.sign(time_sum) * np.maximum(np.abs(time_sum) - spacing / 2, 0)
    fit = regress(strips, corrected)

    root = np.sqrt(2 * fit.gain)
    with np.errstate(all="ignore"):
        wald = 2 * np.sinh(np.abs(fit.slope) * spacing / 2) / spacing * np.sqrt(fit.information)
        adjusted = root + np.log(wald / root) / root
    z = np.where(root > _NEAR_ZERO, np.maximum(np.nan_to_num(adjusted, posinf=0), 0), root)

    slope = strips.spread(fit.slope[strips.entity])
    log_odds = strips.spread(fit.intercept) + slope * strips.time
    papers = strips.sum(strips.count)
    flat = strips.total * strips.spread(papers / strips.sum(strips.total))
    observed, fitted, expected, total, moment = (
        strips.by_period(values, cells.periods)
        for values in (
            strips.count, strips.total * expit(log_odds), flat, strips.total, flat * strips.time
        )
    )  # fmt: skip
    time = moment / np.where(expected > 0, expected, 1)
    z *= np.sign(corrected)
    return Fit(z, fit.slope, strips.by_entity(papers), observed, fitted, expected, total, time)


def _spacing(strips: Strips) -> Floats:
    """Returns the step between the values of an entity's statistic: 2 for a biennial venue."""
    gaps = strips.period - np.repeat(strips.period[strips.start], strips.length)
    by_strip = np.gcd.reduceat(gaps, strips.start)
    spacing = np.zeros(strips.entities, dtype=np.int64)
    np.gcd.at(spacing, strips.entity, by_strip)
    return np.maximum(spacing, 1).astype(float)
