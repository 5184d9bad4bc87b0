"""The test for trend as it is reported: allowing for scatter, and for the number of tests."""

from dataclasses import dataclass

import numpy as np

from kg.graph.arrays import Floats, Mask
from kg.trends.statistics.cells import Cells
from kg.trends.statistics.dispersion import common_period_variance, own_scatter
from kg.trends.statistics.inference import q_values, two_sided
from kg.trends.statistics.trend import fit_trends

_POOLED = 500  # entities, the commonest, show the period variance


@dataclass(frozen=True, eq=False)
class Verdict:
    """One row for each entity. One that is not tested has a z of 0 and a q of 1."""

    tested: Mask
    z: Floats
    q: Floats
    gained: Floats  # as in `Fit`
    dispersion: Floats
    period_variance: float


def judge(
    cells: Cells,
    min_papers: int,
    span: tuple[int, int] | None = None,
    period_variance: float | None = None,
) -> Verdict:
    """Tests each entity that has enough papers. That choice never depends on their order in time,
    so leaving the rare ones out does not bias q."""
    if period_variance is None:
        commonest = np.argsort(-cells.observed.sum(axis=1), kind="stable")[:_POOLED]
        period_variance = common_period_variance(fit_trends(cells.of(commonest)))
    fit = fit_trends(cells, span, period_variance)
    factor, z = own_scatter(fit)
    tested = fit.papers >= min_papers
    z = np.where(tested, z, 0)
    q = np.ones(len(z))
    q[tested] = q_values(two_sided(z[tested]))
    return Verdict(tested, z, q, np.where(tested, fit.gained, 0), factor, period_variance)
