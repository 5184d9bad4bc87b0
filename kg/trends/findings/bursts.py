"""Runs of periods in which an entity was named far more often than usual."""

from dataclasses import dataclass

import numpy as np

from kg.trends.series import HEAD, Row, Series, rounded
from kg.trends.statistics.inference import FALSE_DISCOVERY_RATE, at_least, q_values
from kg.trends.statistics.kleinberg import find_burst_runs
from kg.trends.study import Study

COLUMNS = (*HEAD, "start", "end", "ongoing", "during", "expected", "weight", "q")


@dataclass(frozen=True, eq=False)
class Burst:
    series: Series
    first: int
    last: int
    weight: float
    q: float

    @property
    def ongoing(self) -> bool:
        return self.last == len(self.series.timeline) - 1

    @property
    def papers(self) -> int:
        return int(self.series.counts[self.first : self.last + 1].sum())

    @property
    def expected(self) -> float:
        return float(self.series.expected[self.first : self.last + 1].sum())

    def row(self) -> Row:
        labels = self.series.timeline.labels
        return self.series.row(
            start=labels[self.first],
            end=labels[self.last],
            ongoing=self.ongoing,
            during=self.papers,
            expected=round(self.expected, 1),
            weight=self.weight,
            q=self.q,
        )


def find_bursts(study: Study) -> list[Burst]:
    """Returns Kleinberg's bursts, the heaviest first. His automaton finds some in pure noise, so
    each must also pass a test that allows for every run of periods, of every entity, that it could
    have been."""
    cells = study.cells
    if cells.periods < 2:
        return []
    runs = find_burst_runs(cells.observed, cells.expected, study.timeline.totals)
    papers = cells.observed.sum(axis=1)[runs.entity]
    possible_runs = cells.periods * (cells.periods - 1) / 2
    found, due = runs.sum(cells.observed), runs.sum(cells.expected)
    # Where periods scatter, so many papers say only as much as one.
    clump = 1 + study.verdict.period_variance * due / (runs.last - runs.first + 1)
    p = at_least(found / clump, papers / clump, due / clump) * possible_runs
    # What is high when the papers begin has no start that they could show. It is a fade.
    p[runs.first <= study.timeline.span[0]] = 1
    calm = np.ones(len(cells) - len(np.unique(runs.entity)))
    q = q_values(np.concatenate([np.minimum(p, 1), calm]))[: len(p)]

    nodes = study.nodes[runs.entity]
    rows = np.intersect1d(np.flatnonzero(q <= FALSE_DISCOVERY_RATE), study.wanted(nodes))
    weights = runs.weight.round(2)
    bursts = [
        Burst(series, int(runs.first[n]), int(runs.last[n]), float(weights[n]), rounded(q[n]))
        for n, series in zip(rows, study.series(nodes[rows]), strict=True)
    ]
    return sorted(bursts, key=lambda burst: (-burst.weight, burst.series.id, burst.first))
