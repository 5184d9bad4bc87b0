"""The periods over which shares are compared: how long, which are thin, which is unfinished."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from kg.dates import MONTHS, month_numbers, period_label, period_numbers, possible_days
from kg.records import Unit
from kg.trends.options import DateRange
from kg.trends.statistics.arrays import Floats, Ints, Mask

Period = tuple[str, bool, bool]  # its label, whether it is thin, and whether it is unfinished
THIN = 30  # with fewer papers, even a share of 0 has an interval that reaches past 11%
_MOST_PERIODS = 36


@dataclass(frozen=True, eq=False)
class Dates:
    """The first and last day on which each paper may have appeared, as YYYYMMDD; 0 if undated."""

    first: Ints
    last: Ints

    @classmethod
    def read(cls, years: Sequence[int | None], dates: Sequence[str]) -> Self:
        return cls(*possible_days(years, dates))

    def of(self, papers: Ints) -> Self:
        return type(self)(self.first[papers], self.last[papers])

    def within(self, date_range: DateRange) -> Mask:
        return (self.first > 0) & (self.first >= date_range.first) & (self.last <= date_range.last)

    def straddling(self, date_range: DateRange) -> Mask:
        """Dated too coarsely to say whether they lie within it."""
        touching = (
            (self.first > 0) & (self.last >= date_range.first) & (self.first <= date_range.last)
        )
        return touching & ~self.within(date_range)

    def periods(self, unit: Unit) -> Ints:
        return period_numbers(self.first, self.last, unit)

    def best_unit(self) -> Unit:
        """The finest that nearly all papers have and that fills its periods; else years, unless
        all lie in one."""
        years = self.periods("year")
        years = years[years >= 0]
        coarsest_first: list[Unit] = []
        for unit in ("month", "quarter"):
            periods = self.periods(unit)
            times, totals = np.unique(periods[periods >= 0], return_counts=True)
            if len(times) < 2 or totals.sum() < 0.9 * len(years):
                continue
            full = times[totals >= THIN]
            if len(full) > 2 and np.ptp(full) < min(_MOST_PERIODS, len(full) / 0.75):
                return unit
            coarsest_first.insert(0, unit)
        return coarsest_first[0] if coarsest_first and np.ptp(years) == 0 else "year"


@dataclass(frozen=True, eq=False)
class Timeline:
    """The periods that hold papers."""

    unit: Unit
    times: Ints
    totals: Ints
    unfinished: bool  # whether the last one looks so

    @classmethod
    def of(cls, dates: Dates, unit: Unit) -> Self:
        """Every paper must fall into a period."""
        times, totals = np.unique(dates.periods(unit), return_counts=True)
        return cls(unit, times, totals, len(times) > 1 and _stops_early(dates, unit, totals))

    def __len__(self) -> int:
        return len(self.times)

    @cached_property
    def labels(self) -> list[str]:
        return [period_label(time, self.unit) for time in self.times.tolist()]

    @cached_property
    def periods(self) -> list[Period]:
        last = [self.unfinished and label == self.labels[-1] for label in self.labels]
        return list(zip(self.labels, self.thin.tolist(), last, strict=True))

    @cached_property
    def thin(self) -> Mask:
        return self.totals < self._enough

    @cached_property
    def _enough(self) -> float:
        return max(THIN, float(np.median(self.totals)) / 10 if len(self) else 0)

    @property
    def sparse(self) -> bool:
        return bool((~self.thin).sum() < 2)

    @cached_property
    def stray(self) -> Mask:
        """Periods of a few odd papers among full ones. Their shares would flatten a chart."""
        typical = np.median(np.repeat(self.totals, self.totals)) if len(self) else 0
        stray: Mask = self.thin & (self.totals < typical / 20)
        return stray if (~stray).sum() > 1 else np.zeros_like(stray)

    @cached_property
    def span(self) -> tuple[int, int]:
        """The first and the last period that is not stray."""
        kept = np.flatnonzero(~self.stray)
        return (int(kept[0]), int(kept[-1])) if len(self) else (0, -1)

    @cached_property
    def ends(self) -> dict[str, slice]:
        """The periods that stand for then and now, by name. A thin end of the span is pooled with
        its neighbours, up to half the papers."""
        if len(self) < 2:
            return {}
        return self._ends(self.totals, *self.span, self._enough)

    def ends_within(self, totals: Ints) -> dict[str, slice]:
        """The same for some of the papers, such as a family's, which may begin late."""
        held = np.flatnonzero((totals > 0) & ~self.stray)
        return self._ends(totals, int(held[0]), int(held[-1]), THIN) if len(held) > 1 else self.ends

    def _ends(self, papers: Ints, first: int, last: int, enough: float) -> dict[str, slice]:
        totals = papers[first : last + 1]
        half = first + int(np.abs(np.cumsum(totals)[:-1] - totals.sum() / 2).argmin())
        early, late = (int((np.cumsum(totals[::step]) < enough).sum()) for step in (1, -1))
        parts = ((first, min(first + early, half)), (max(last - late, half + 1), last))
        return {
            "–".join(dict.fromkeys((self.labels[start], self.labels[end]))): slice(start, end + 1)
            for start, end in parts
        }


def _stops_early(dates: Dates, unit: Unit, totals: Ints) -> bool:
    """Judged from the dates and never the clock, so that one graph always gives one answer."""
    if totals[-2] >= THIN and totals[-1] < totals[-2] / 2:
        return True

    def progress(days: Ints) -> Floats:
        return (month_numbers(days) % MONTHS[unit] + days % 100 / 31) / MONTHS[unit]

    periods = dates.periods(unit)
    latest = periods == periods.max()
    precise = progress(dates.last) - progress(dates.first) < 0.5
    if (latest & precise).sum() <= latest.sum() / 2:
        return False
    reached = progress(dates.last[latest & precise]).max()
    earlier = progress(dates.first[~latest & precise])
    # A conference that is always in July leaves no year unfinished.
    missing = (earlier > reached).mean() if len(earlier) else 1 - reached
    return bool(missing > max(0.1, 3 / latest.sum()))
