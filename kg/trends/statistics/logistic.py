"""Logistic regressions on time, one for each entity, with an intercept for each stratum."""

from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from kg.graph.arrays import Floats
from kg.trends.statistics.strips import Strips

_MOST_STEPS = 200  # most entities take four. Stopping short could only understate the evidence
_LONGEST_STEP = 5.0  # in log odds
_TOLERANCE = 1e-8


@dataclass(frozen=True, eq=False)
class Regression:
    intercept: Floats  # of each strip
    slope: Floats  # of each entity, like the rest
    gain: Floats  # in log likelihood, over the best fit with no slope
    information: Floats  # determinant of the fit's information over that of the fit with no slope


@dataclass(frozen=True, eq=False)
class _Point:
    """The log likelihood at one value of the parameters, and Newton's step from there."""

    height: Floats
    log_determinant: Floats  # of the intercepts' information
    slope_information: Floats  # with the intercepts profiled out
    intercept_step: Floats
    slope_step: Floats
    reach: Floats  # the part of the step that is safe to try first
    remaining: Floats  # twice the height that the step is expected to gain


def regress(strips: Strips, time_sum: Floats) -> Regression:
    """Fits each entity's slope, whose sufficient statistic `time_sum` is its papers' summed times.

    Newton's method with step halving. Entities drop out of the work as they converge.
    """
    intercept = logit(strips.sum(strips.count) / strips.sum(strips.total))
    slope = np.zeros(strips.entities)
    flat = _evaluate(strips, time_sum, intercept, slope)
    best = _Point(**{name: values.copy() for name, values in vars(flat).items()})
    live = flat.remaining > _TOLERANCE
    part, numbers = strips, np.arange(len(intercept))
    for _ in range(_MOST_STEPS):
        if not live.any():
            break
        if not (kept := live[part.entity]).all():
            part, numbers = part.only(kept), numbers[kept]
        new_intercept = intercept[numbers] + best.reach[part.entity] * best.intercept_step[numbers]
        new_slope = slope + best.reach * best.slope_step
        point = _evaluate(part, time_sum, new_intercept, new_slope)
        better = live & (point.height >= best.height - _TOLERANCE) & np.isfinite(point.remaining)
        moved = better[part.entity]
        intercept[numbers[moved]] = new_intercept[moved]
        best.intercept_step[numbers[moved]] = point.intercept_step[moved]
        slope[better] = new_slope[better]
        for name in vars(point).keys() - {"intercept_step"}:
            getattr(best, name)[better] = getattr(point, name)[better]
        best.reach[~better] /= 2
        live &= best.remaining > _TOLERANCE
    information = best.slope_information * np.exp(best.log_determinant - flat.log_determinant)
    return Regression(intercept, slope, np.maximum(best.height - flat.height, 0), information)


@np.errstate(all="ignore")  # a step that overflows is refused by its height
def _evaluate(strips: Strips, time_sum: Floats, intercept: Floats, slope: Floats) -> _Point:
    odds = np.exp(strips.spread(intercept) + strips.spread(slope[strips.entity]) * strips.time)
    absent = 1 / (1 + odds)
    mean = strips.total * odds * absent
    variance = mean * absent
    papers = strips.sum(strips.count)
    height = papers * intercept - strips.sum(strips.total * np.log1p(odds))

    weight = strips.sum(variance)
    moment = variance * strips.time
    centre = strips.sum(moment) / weight
    information = strips.by_entity(strips.sum(moment * strips.time) - weight * centre**2)
    missing = papers - strips.sum(mean)
    gradient = time_sum - strips.by_entity(strips.sum(mean * strips.time) + centre * missing)
    slope_step = np.where(information > 0, gradient / information, 0)
    longest = np.full(strips.entities, _LONGEST_STEP)
    np.maximum.at(longest, strips.entity, np.abs(missing / weight))
    return _Point(
        height=strips.by_entity(height) + slope * time_sum,
        log_determinant=strips.by_entity(np.log(weight)),
        slope_information=information,
        intercept_step=missing / weight - centre * slope_step[strips.entity],
        slope_step=slope_step,
        reach=_LONGEST_STEP / longest,
        remaining=strips.by_entity(missing**2 / weight) + gradient * slope_step,
    )
