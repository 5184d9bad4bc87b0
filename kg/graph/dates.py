"""Dates of any precision, and the weeks, months, quarters or years into which they fall."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Self

import numpy as np

from kg.graph.arrays import Floats, Ints, Mask
from kg.records import Unit

_MONTHS: dict[Unit, int] = {"month": 1, "quarter": 3, "year": 12}
_FIRST_DAY = np.datetime64("0001-01-01")  # a Monday
_DATE = re.compile(r"(\d{4})-(0[1-9]|1[0-2])(?:-([0-3]\d))?")


@dataclass(frozen=True, eq=False)
class Dates:
    """The first and last day on which each paper may have appeared, as YYYYMMDD; 0 if undated."""

    first: Ints
    last: Ints

    @classmethod
    def read(cls, years: Sequence[int | None], dates: Sequence[str]) -> Self:
        given = list(zip(years, dates, strict=True))
        days = {pair: _days(*pair) for pair in set(given)}
        first, last = np.array([days[pair] for pair in given], dtype=np.int64).reshape(-1, 2).T
        # OpenAlex and others write 1 January where they know only the year.
        exact = (first == last) & (first > 0)
        new_year = exact & (first % 10_000 == 101)
        first_days = exact & (first % 100 == 1)
        if first_days.sum() > exact.sum() / 2:
            last = np.where(first_days, first + 30, last)
        if new_year.sum() > max(exact.sum() / 20, (first_days & ~new_year).sum() / 3, 4):
            last = np.where(new_year, first + 1130, last)
        return cls(first, last)

    def of(self, papers: Ints | Mask) -> Self:
        return type(self)(self.first[papers], self.last[papers])

    def within(self, first: int, last: int) -> Mask:
        return (self.first > 0) & (self.first >= first) & (self.last <= last)

    def straddling(self, first: int, last: int) -> Mask:
        """Marks the papers that are dated too coarsely to say whether they lie within the days."""
        touching = (self.first > 0) & (self.last >= first) & (self.first <= last)
        return touching & ~self.within(first, last)

    def periods(self, unit: Unit) -> Ints:
        """Returns the number of each paper's period; -1 if its date does not tell."""
        start, end = (elapsed(days, unit).astype(np.int64) for days in (self.first, self.last))
        return np.where((self.first > 0) & (start == end), start, -1)


def elapsed(days: Ints, unit: Unit) -> Floats:
    """Returns the periods that pass before each day. The whole part is its period's number."""
    months, day = days // 10_000 * 12 + days // 100 % 100 - 1, np.clip(days % 100, 1, 31) - 1
    if unit != "week":
        return np.asarray((months + day / 31) / _MONTHS[unit])
    first = (months - 1970 * 12).astype("datetime64[M]")
    return np.asarray(((first - _FIRST_DAY).astype(np.int64) + day) / 7)


def period_starts(numbers: Ints, unit: Unit) -> Floats:
    """Returns when the periods begin, in years. A week is in the year that its label has."""
    if unit != "week":
        return np.asarray(numbers * _MONTHS[unit] / 12)
    weeks = map(_iso_week, numbers.tolist())
    return np.array([year + (week - 1) / 53 for year, week in weeks], dtype=float)


def period_label(number: int, unit: Unit) -> str:
    if unit == "week":
        return "{}-W{:02}".format(*_iso_week(number))
    year, part = divmod(number, 12 // _MONTHS[unit])
    return f"{year}" + {"year": "", "quarter": f"-Q{part + 1}", "month": f"-{part + 1:02}"}[unit]


def _iso_week(number: int) -> tuple[int, int]:
    return date.fromordinal(min(7 * number + 1, date.max.toordinal())).isocalendar()[:2]


def _days(year: int | None, text: str) -> tuple[int, int]:
    match = _DATE.match(text)
    if match and year in (None, int(match[1])):
        month = int(match[1] + match[2]) * 100
        return (month + int(match[3]),) * 2 if match[3] else (month + 1, month + 31)
    return (year * 10_000 + 101, year * 10_000 + 1231) if year and 0 < year < 10_000 else (0, 0)
