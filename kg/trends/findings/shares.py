"""What is rising and what is fading."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from kg.trends.series import HEAD, Row, Series, rounded
from kg.trends.statistics.inference import FALSE_DISCOVERY_RATE
from kg.trends.statistics.verdict import Verdict
from kg.trends.study import Study

COLUMNS = (*HEAD, "direction", "q", "change", "dispersion", "tested")

Direction = Literal["rising", "fading", "steady"]


@dataclass(frozen=True, eq=False)
class Trend:
    series: Series
    tested: bool
    direction: Direction  # "steady" is the want of evidence for a change, not evidence of none
    q: float
    change: float  # in fitted share, within strata, from the first period to the last
    dispersion: float

    @classmethod
    def of(cls, series: Series, verdict: Verdict, row: int, comparable: float) -> Self:
        """Returns one row of a verdict, whose gain is a share of `comparable` papers."""
        q = rounded(verdict.q[row])
        moving: Direction = "rising" if verdict.z[row] > 0 else "fading"
        return cls(
            series,
            bool(verdict.tested[row]),
            moving if q <= FALSE_DISCOVERY_RATE else "steady",
            q,
            round(float(verdict.gained[row] / max(comparable, 1)), 6) + 0.0,
            round(float(verdict.dispersion[row]), 2),
        )

    @property
    def masked(self) -> bool:
        """Says whether the mix of venues carries the plain share against the verdict."""
        if self.direction == "steady":
            return False
        early, late = self.series.ends.values()
        if early is None or late is None:
            return False
        return bool((late - early) * self.change < 0) and self.series.mix_matters

    def rank(self) -> tuple[float, float, str]:
        """Sorts those that pass by size of change, and then the rest by nearness to passing."""
        return (self.q if self.direction == "steady" else 0, -abs(self.change), self.series.id)

    def row(self) -> Row:
        return self.series.row(
            direction=self.direction,
            q=self.q,
            change=self.change,
            dispersion=self.dispersion,
            tested=self.tested,
        )


def find_trends(study: Study) -> list[Trend]:
    """Returns every tested entity, strongest first. Entities asked for by name come alone, tested
    or not, with the q that they have among all."""
    verdict = study.verdict
    rows = study.wanted(study.nodes) if study.asked else np.flatnonzero(verdict.tested)
    trends = [
        Trend.of(series, verdict, row, study.comparable)
        for row, series in zip(rows.tolist(), study.series(study.nodes[rows]), strict=True)
    ]
    return sorted(trends, key=Trend.rank)
