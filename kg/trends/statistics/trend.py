"""The stratified test for trend (Mantel 1963), with tails that hold for a handful of papers.

The statistic is the sum of the periods' numbers over the papers that name an entity. With no trend,
its distribution is that of shuffling the dates within each stratum. The usual normal approximation
is far off in the tail that thousands of tests reach, so this uses the double saddlepoint
approximation with a continuity correction (Skovgaard 1987).

Where shares swing between periods, a large period says less than its papers would, and is weighted
down (Williams 1982).
"""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from scipy.special import expit

from kg.graph.arrays import Floats, Ints
from kg.trends.statistics.cells import Cells
from kg.trends.statistics.logistic import regress
from kg.trends.statistics.strips import Strips

_CHUNK = 200_000  # places in the flat arrays at one time, which bounds memory
_TAIL, _TAIL_PAPERS = 0.02, 100  # a stratum's outermost periods, up to the lesser, are its tail
_NEAR_ZERO = 0.1  # here the saddlepoint's correction is 0/0, and p is above 0.9 without it


@dataclass(frozen=True, eq=False)
class Fit:
    """One row for each entity. Only the strata that can show its change are counted."""

    z: Floats  # the normal deviate with the same tail as the statistic; above 0 for a rise
    slope: Floats  # log odds per period
    gained: Floats  # papers more, were each stratum all at its last fitted share and not its first
    papers: Floats
    observed: Floats  # by period and weighted, like the rest
    fitted: Floats
    total: Floats


def fit_trends(
    cells: Cells, span: tuple[int, int] | None = None, period_variance: float = 0
) -> Fit:
    """Fits every entity. `gained` is measured over `span`, by default from first to last."""
    places = np.diff(cells.counts.indptr) * cells.periods
    chunk = np.cumsum(np.minimum(places, len(cells.total))) // _CHUNK
    edges = [0, *(np.flatnonzero(np.diff(chunk)) + 1), len(cells)]
    span = span or (0, cells.periods - 1)
    parts = [
        _fit(cells.of(slice(start, end)), span, period_variance) for start, end in pairwise(edges)
    ]
    return Fit(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))


def _fit(cells: Cells, span: tuple[int, int], period_variance: float) -> Fit:
    plain = Strips.of(cells)
    strips = _weighted(plain, period_variance, cells.periods) if period_variance else plain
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

    def share_at(places: Ints) -> Floats:
        period = strips.period[places]
        moved = np.clip(period, *span) - period
        return np.asarray(expit(log_odds[places] + slope[places] * moved))

    first, last = _ends(plain)
    change = share_at(last) - share_at(first)
    by_period = (strips.count, strips.total * expit(log_odds), strips.total)
    return Fit(
        np.sign(corrected) * z,
        fit.slope,
        strips.by_entity(plain.sum(plain.total) * change),
        plain.by_entity(plain.sum(plain.count)),
        *(strips.by_period(values, cells.periods) for values in by_period),
    )


def _ends(strips: Strips) -> tuple[Ints, Ints]:
    """Returns the places between which a strip's change is measured. They leave out the stratum's
    tails, where a handful of papers would set the change for thousands."""
    sizes = strips.sum(strips.total)
    tail = strips.spread(np.minimum(_TAIL * sizes, _TAIL_PAPERS))
    so_far = np.cumsum(strips.total) - strips.spread(np.cumsum(sizes) - sizes)
    from_here = strips.spread(sizes) - so_far + strips.total
    early, late = (
        strips.sum((n <= tail).astype(np.float64)).astype(np.int64) for n in (so_far, from_here)
    )
    last = np.maximum(strips.length - 1 - late, 1)
    return strips.start + np.minimum(early, last - 1), strips.start + last


def _weighted(strips: Strips, period_variance: float, periods: int) -> Strips:
    """Returns the strips under weights of no trend, which ignore when an entity's papers came."""
    share = strips.sum(strips.count) / strips.sum(strips.total)
    variance = strips.by_period(strips.total * strips.spread(share * (1 - share)), periods)
    variance = variance[np.repeat(strips.entity, strips.length), strips.period]
    weight = 1 / (1 + period_variance * variance)
    total = strips.total * weight
    centre = strips.sum(total * strips.time) / strips.sum(total)
    return replace(
        strips, count=strips.count * weight, total=total, time=strips.time - strips.spread(centre)
    )


def _spacing(strips: Strips) -> Floats:
    """Returns the step between the values of an entity's statistic: 2 for a biennial venue."""
    gaps = strips.period - np.repeat(strips.period[strips.start], strips.length)
    by_strip = np.gcd.reduceat(gaps, strips.start)
    spacing = np.zeros(strips.entities, dtype=np.int64)
    np.gcd.at(spacing, strips.entity, by_strip)
    return np.maximum(spacing, 1).astype(float)
