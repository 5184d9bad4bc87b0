"""The periods over which shares are compared: how long, which are thin, which is unfinished."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from kg.graph.arrays import Floats, Ints, Mask
from kg.graph.dates import Dates, elapsed, period_label
from kg.records import Unit

Period = tuple[str, bool, bool]  # its label, whether it is thin, and whether it is unfinished
THIN = 30  # with fewer papers, even a share of 0 has an interval that reaches past 11%
_AMPLE = 500  # papers for either end of a change; in a small graph, a tenth of all
_MOST_PERIODS = 36


def best_unit(dates: Dates) -> Unit:
    """Returns the finest unit that nearly all papers have and that fills its periods.

    Failing that it is the year, unless all papers lie in one.
    """
    years = dates.periods("year")
    years = years[years >= 0]
    coarsest_first: list[Unit] = []
    for unit in ("week", "month", "quarter"):
        periods = dates.periods(unit)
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
    times: Ints  # their numbers
    totals: Ints
    of_paper: Ints  # indexes the periods; -1 for a paper that is undated or dated too coarsely
    unfinished: bool  # whether the last one looks so

    @classmethod
    def of(cls, dates: Dates, unit: Unit | None = None) -> Self:
        """Returns the periods of papers with these dates, by default in the best unit for them."""
        unit = unit or best_unit(dates)
        numbers = dates.periods(unit)
        placed = np.flatnonzero(numbers >= 0)
        times, totals = np.unique(numbers[placed], return_counts=True)
        of_paper = np.where(numbers >= 0, np.searchsorted(times, numbers), -1)
        unfinished = len(times) > 1 and _stops_early(dates.of(placed), unit, totals)
        return cls(unit, times, totals, of_paper, unfinished)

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
        return self.totals < max(THIN, float(np.median(self.totals)) / 10 if len(self) else 0)

    @property
    def sparse(self) -> bool:
        return bool((~self.thin).sum() < 2)

    @cached_property
    def stray(self) -> Mask:
        """Marks periods of a few odd papers among full ones, whose shares would flatten a chart."""
        typical = np.median(np.repeat(self.totals, self.totals)) if len(self) else 0
        stray: Mask = self.thin & (self.totals < typical / 20)
        return stray if (~stray).sum() > 1 else np.zeros_like(stray)

    @cached_property
    def span(self) -> tuple[int, int]:
        """Returns the first and the last period that is not stray."""
        kept = np.flatnonzero(~self.stray)
        return (int(kept[0]), int(kept[-1])) if len(self) else (0, -1)

    @cached_property
    def ends(self) -> dict[str, slice]:
        """Returns the periods that stand for then and now, by name. Each end of the span is pooled
        with its neighbours until it holds enough papers, or half of all."""
        return self._ends(self.totals, *self.span) if len(self) > 1 else {}

    def ends_within(self, totals: Ints) -> dict[str, slice]:
        """Returns `ends` for some of the papers, such as a family's, which may begin late."""
        held = np.flatnonzero((totals > 0) & ~self.stray)
        return self._ends(totals, int(held[0]), int(held[-1])) if len(held) > 1 else self.ends

    def _ends(self, papers: Ints, first: int, last: int) -> dict[str, slice]:
        totals = papers[first : last + 1]
        enough = np.clip(totals.sum() / 10, THIN, _AMPLE)
        half = first + int(np.abs(np.cumsum(totals)[:-1] - totals.sum() / 2).argmin())
        early, late = (int((np.cumsum(totals[::step]) < enough).sum()) for step in (1, -1))
        parts = ((first, min(first + early, half)), (max(last - late, half + 1), last))
        return {
            "–".join(dict.fromkeys((self.labels[start], self.labels[end]))): slice(start, end + 1)
            for start, end in parts
        }


def _stops_early(dates: Dates, unit: Unit, totals: Ints) -> bool:
    """Says whether the last period looks unfinished, from the dates and never from the clock."""
    if totals[-2] >= THIN and totals[-1] < totals[-2] / 2:
        return True

    def progress(days: Ints) -> Floats:
        return elapsed(days, unit) % 1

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
