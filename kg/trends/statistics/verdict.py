"""The test for trend as it is reported: allowing for scatter, and for the number of tests."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri, stdtr, stdtrit

from kg.graph.arrays import Floats, Mask
from kg.trends.statistics.cells import Cells
from kg.trends.statistics.dispersion import common_period_variance, own_scatter
from kg.trends.statistics.inference import q_values, two_sided
from kg.trends.statistics.period_effects import fit_slopes
from kg.trends.statistics.trend import fit_trends

_POOLED = 500  # entities, the commonest, show the period variance
_NO_GAIN = 0.01  # where the periods' totals hold no evidence, their scatter takes none away


@dataclass(frozen=True, eq=False)
class Verdict:
    """One row for each entity. One that is not tested has a z of 0 and a q of 1."""

    tested: Mask
    z: Floats
    q: Floats
    steepest: Floats  # the slope, up or down, beyond which two one-sided tests at 5% rule all out
    dispersion: Floats
    period_variance: float


def judge(cells: Cells, min_papers: int, period_variance: float | None = None) -> Verdict:
    """Tests each entity that has enough papers. That choice never depends on their order in time,
    so leaving the rare ones out does not bias q."""
    if period_variance is None:
        commonest = np.argsort(-cells.observed.sum(axis=1), kind="stable")[:_POOLED]
        period_variance = common_period_variance(fit_trends(cells.of(commonest)))
    fit = fit_trends(cells)
    slopes = fit_slopes(fit, period_variance)
    factor, degrees = own_scatter(fit, period_variance)

    # The exact test keeps the part of its evidence that the periods' effects do not explain.
    size = np.abs(fit.z) / np.sqrt(factor)
    if period_variance:
        kept = np.where(slopes.slope * fit.z > 0, slopes.gain, 0) + _NO_GAIN
        size *= np.sqrt(np.minimum(kept / (fit_slopes(fit, 0).gain + _NO_GAIN), 1))
    tested = fit.papers >= min_papers
    z = np.where(tested, np.sign(fit.z) * np.minimum(-ndtri(stdtr(degrees, -size)), size), 0)
    q = np.ones(len(z))
    q[tested] = q_values(two_sided(z[tested]))
    steepest = np.abs(slopes.slope) + stdtrit(degrees, 0.95) * np.sqrt(factor) * slopes.error
    return Verdict(tested, z, q, np.where(tested, steepest, np.inf), factor, period_variance)
