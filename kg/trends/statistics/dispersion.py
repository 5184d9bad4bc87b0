"""How much more the counts scatter from period to period than sampling alone explains.

Papers come in clumps: a deadline, a workshop, a shared task. Taken for independent draws, enough
papers would make a trend of any such swings. Scatter is never measured about a straight line: the
largest real changes are steps and bends, and would be taken for noise.
"""

import numpy as np
from scipy.special import expit, logit, rel_entr

from kg.graph.arrays import Floats
from kg.trends.statistics.monotone import never_falling
from kg.trends.statistics.trend import Fit

_LEAST_EXPECTED = 0.25  # a period that expects fewer papers adds no degree of freedom
_PRIOR_DEGREES = 4  # the weight of all entities' scatter against one entity's own
_POOLED_ENTITIES = 10  # the period variance is estimated from at least so many entities,
_POOLED_PAPERS = 3.0  # in periods where each has about so many papers
_CLIP, _CLIPPED_MEAN = 4.0, 0.9205  # a squared normal deviate, clipped there, has that mean
_VARIANCES_TRIED = np.concatenate([[0], np.geomspace(1e-4, 2, 100)])


@np.errstate(all="ignore")  # a period without papers gives 0/0, and is not usable
def common_period_variance(fit: Fit) -> float:
    """Returns the variance of a period's random effect on the log odds.

    Each period is set against the mean of its two neighbours, which cancels a smooth course
    (Gasser, Sroka and Jennen-Steinmetz 1986). Clipping keeps the odd step from counting for much.
    """
    found, due = (logit((papers + 0.5) / (fit.total + 1)) for papers in (fit.observed, fit.fitted))
    variance = fit.fitted * (1 - fit.fitted / fit.total)
    noise = np.where(variance >= _POOLED_PAPERS, 1 / variance, np.nan)
    sampling = (noise[:, :-2] + 4 * noise[:, 1:-1] + noise[:, 2:]) / 6
    usable = np.isfinite(sampling)
    if usable.any(axis=1).sum() < _POOLED_ENTITIES:
        return 0.0
    squares, sampling = np.diff(found - due, 2)[usable] ** 2 / 6, sampling[usable]
    for period_variance in _VARIANCES_TRIED:
        weights = 1 / (sampling + period_variance)
        if np.average(np.minimum(squares * weights, _CLIP), weights=weights) <= _CLIPPED_MEAN:
            break
    return float(period_variance)


@np.errstate(all="ignore")  # a period without papers gives 0/0, and counts as 0
def own_scatter(fit: Fit, period_variance: float) -> tuple[Floats, Floats]:
    """Returns the factor, 1 or more, by which an entity scatters more than the period variance
    allows, and the degrees of freedom of that estimate.

    Scatter is whatever goes against the entity's direction, such as a spike that passes.
    """
    variance = np.nan_to_num(fit.fitted * (1 - fit.fitted / fit.total))
    weight = 1 / (1 + period_variance * variance)  # Williams (1982)
    smooth, levels = _one_way(fit, weight)
    terms = rel_entr(fit.observed, smooth) + rel_entr(fit.total - fit.observed, fit.total - smooth)
    periods = (smooth.round(9) >= _LEAST_EXPECTED).sum(axis=1)
    degrees = np.maximum(periods - levels, 0) + _PRIOR_DEGREES
    factor = np.maximum((2 * (weight * terms).sum(axis=1) + _PRIOR_DEGREES) / degrees, 1)
    # Only the excess over 1 is an estimate, so the degrees of freedom are Satterthwaite's.
    return factor, degrees * (factor / np.maximum(factor - 1, 1e-6)) ** 2


def _one_way(fit: Fit, weight: Floats) -> tuple[Floats, Floats]:
    """Returns the counts of the best course that never turns back, and its levels above 0."""
    times = np.arange(fit.total.shape[1])
    centre = (fit.fitted @ times / fit.fitted.sum(axis=1))[:, None]
    # With the slope taken out of the fit, what is left is the effect of the mix of strata.
    share = np.clip(fit.fitted / fit.total, 1e-300, 1 - 1e-12)
    flat = np.nan_to_num(fit.total * expit(logit(share) - fit.slope[:, None] * (times - centre)))
    sign = np.where(fit.slope < 0, -1, 1)[:, None]
    rates, levels = never_falling(sign * weight * fit.observed, weight * flat)
    smooth = np.clip(sign * rates * flat, 1e-12 * fit.total, (1 - 1e-12) * fit.total)
    return smooth, (levels - ((rates == 0) & (flat > 0)).any(axis=1)).astype(float)
