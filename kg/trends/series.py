"""An entity's or a theme's share of the papers, period by period, with the papers behind it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import isnan
from typing import Any

import numpy as np

from kg.graph.arrays import Floats, Ints, Mask
from kg.graph.periods import THIN, Period, Timeline
from kg.trends.statistics.inference import wilson

Row = dict[str, Any]
HEAD = ("id", "label", "type", "papers")  # how every row begins
POINT = ("period", "papers", "total", "share", "low", "high", "adjusted", "thin", "unfinished")


@dataclass(frozen=True, eq=False)
class Group:
    """The papers that name an entity, belong to a theme, or have something else in common."""

    id: str
    label: str
    type: str
    papers: Ints  # their numbers in the corpus

    def row(self, **findings: Any) -> Row:
        head = (self.id, self.label, self.type, len(self.papers))
        return dict(zip(HEAD, head, strict=True), **findings)


@dataclass(frozen=True)
class Ends:
    """The two shares between which a change is measured."""

    shares: dict[str, float | None]  # by the name of their periods; None for one of no papers
    adjusted: bool

    @property
    def change(self) -> float:
        known = [share for share in self.shares.values() if share is not None]
        return float(known[-1] - known[0]) if known else 0.0


@dataclass(frozen=True, eq=False)
class Series(Group):
    timeline: Timeline
    counts: Ints
    totals: Ints  # the timeline's, unless the share is one within a family or a task
    expected: Floats  # the counts, had only the mix of venues and categories changed

    @property
    def shares(self) -> Floats:
        return self.counts / np.maximum(self.totals, 1)

    @cached_property
    def ends(self) -> Ends:
        """Returns the share then and now, adjusted where the mix matters and both can be."""
        whole = self.totals is self.timeline.totals
        parts = self.timeline.ends if whole else self.timeline.ends_within(self.totals)
        counts, totals, expected = (
            [float(each[part].sum()) for part in parts.values()]
            for each in (self.counts, self.totals, self.expected)
        )
        if adjusted := bool(parts) and all(expected) and self.mix_matters:
            totals = [papers * self.totals.sum() / len(self.papers) for papers in expected]
        shares = (min(n / of, 1.0) if of else None for n, of in zip(counts, totals, strict=True))
        return Ends(dict(zip(parts, shares, strict=True)), adjusted)

    @property
    def adjusted(self) -> Floats:
        """Returns the shares with the mix taken out, by indirect standardisation.

        It is NaN in a period that has none of the strata in which the group occurs.
        """
        overall = len(self.papers) / max(self.totals.sum(), 1)
        expected = np.where(self.expected > 0, self.expected, np.nan)
        return np.asarray(np.minimum(overall * self.counts / expected, 1))

    @cached_property
    def interval(self) -> tuple[Floats, Floats]:
        return wilson(self.counts, self.totals)

    @property
    def drawn(self) -> Mask:
        """Marks the periods that a chart shows."""
        return (self.totals > 0) & ~self.timeline.stray

    @property
    def unreliable(self) -> Mask:
        """Marks the periods that are thin, for this share, or unfinished."""
        unreliable = self.timeline.thin | (self.totals < THIN)
        unreliable[-1:] |= self.timeline.unfinished
        return unreliable

    @cached_property
    def mix_matters(self) -> bool:
        """Says whether adjusting for the mix moves a share out of its interval."""
        adjusted, (low, high) = self.adjusted, self.interval
        return bool((self.drawn & ((adjusted < low) | (adjusted > high))).any())

    @property
    def ceiling(self) -> float:
        """Returns the top of a chart. The interval of a thin period may run past it."""
        full = self.drawn & (self.totals >= THIN)
        reach = self.interval[1][full if full.sum() > 1 else self.drawn]
        lines = np.fmax(self.shares, self.adjusted if self.mix_matters else 0)[self.drawn]
        return min(1.05 * float(max(reach.max(initial=0.001), lines.max(initial=0))), 1.02)

    def row(self, **findings: Any) -> Row:
        """Returns a row that holds the series too, which only JSON spells out."""
        return super().row(**findings, series=self)

    def points(self) -> list[Row]:
        """Returns the share with its 95% interval, for each period in which there is one."""
        return [point(*values) for values in self.point_values()]

    def point_values(self) -> list[tuple[int, int, float | None, Period]]:
        """Returns what `point` takes, for each period with papers."""
        adjusted = [None if isnan(share) else share for share in self.adjusted.round(6).tolist()]
        columns = (self.counts.tolist(), self.totals.tolist(), adjusted, self.timeline.periods)
        return [values for values in zip(*columns, strict=True) if values[1]]


def point(papers: int, total: int, adjusted: float | None, period: Period) -> Row:
    label, thin, unfinished = period
    shares = (*_share(papers, total), adjusted)
    values = (label, papers, total, *shares, thin or total < THIN, unfinished)
    return dict(zip(POINT, values, strict=True))


# A large graph has a third of a million points, and most are alike: a few papers or none.
@lru_cache(maxsize=4096)
def _share(papers: int, total: int) -> tuple[float, ...]:
    return tuple(round(float(share), 6) for share in (papers / total, *wilson(papers, total)))


def rounded(value: float) -> float:
    """Rounds to six figures, as the last bits of a p-value differ between processors."""
    return float(f"{value:.6g}")
