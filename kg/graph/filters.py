"""The one filter of papers, for every command. Their help imports this, so it stays light."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, Self, TypedDict, Unpack

from kg.errors import OptionError

_PERIOD = re.compile(
    r"(?P<year>\d{4})(?:[-/ ]?Q(?P<quarter>[1-4])|[-/ ]?W(?P<week>\d\d?)"
    r"|[-/](?P<month>0?[1-9]|1[0-2])(?:[-/](?P<day>0?[1-9]|[12]\d|3[01]))?)?",
    re.ASCII | re.IGNORECASE,
)
_RANGE = re.compile(r"\s*(?:\.\.|–|:| to )\s*|(?<=\d)-(?=\d{4})")
_EDITION = re.compile(
    r"\d+(?:st|nd|rd|th)\b|\d+\b|\b(?:(?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ieth)"
    r"|first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|\w+teen)th)\b"
)


class DateRange(NamedTuple):
    """From one day to another, both included, as YYYYMMDD. Every month is given 31 days."""

    first: int = 0
    last: int = 9999_12_31

    @classmethod
    def period(cls, text: str | int) -> Self:
        match = _PERIOD.fullmatch(str(text).strip())
        if not match:
            raise OptionError(
                f"{text!r} is not a date. Write 2019, 2019-Q2, 2019-06, 2019-W26 or 2019-06-30."
            )
        year, quarter, week, month, day = (int(part or 0) for part in match.groups())
        if match["week"]:
            try:
                ends = [date.fromisocalendar(year, week, weekday) for weekday in (1, 7)]
            except ValueError:
                raise OptionError(f"{year} has no week {week}. Write one as 2019-W26.") from None
            return cls(*(end.year * 10_000 + end.month * 100 + end.day for end in ends))
        first, last = (3 * quarter - 2, 3 * quarter) if quarter else (month or 1, month or 12)
        return cls(
            year * 10_000 + first * 100 + (day or 1), year * 10_000 + last * 100 + (day or 31)
        )

    @classmethod
    def between(cls, start: str | int | None, end: str | int | None) -> Self:
        first = cls.period(start).first if start else cls().first
        last = cls.period(end).last if end else cls().last
        if first > last:
            raise OptionError(f"The start, {start}, is after the end, {end}. Swap them.")
        return cls(first, last)

    @classmethod
    def parse(cls, text: str) -> Self | None:
        """Returns a period, or a range such as 2012..2015 with either end open; else None."""
        ends = _RANGE.split(text.strip())
        if len(ends) > 2 or not any(ends) or not all(_PERIOD.fullmatch(e) for e in ends if e):
            return None
        return cls.between(ends[0], ends[-1])


class GivenFilters(TypedDict, total=False):
    """The keywords by which Python's methods take the filters."""

    start: str | int | None
    end: str | int | None
    venue: str | Iterable[str] | None
    category: str | Iterable[str] | None
    author: str | Iterable[str] | None


@dataclass(frozen=True, slots=True)
class PaperFilter:
    """Several values of one filter mean any of them. Different filters must all hold."""

    dates: DateRange | None = None
    venues: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()

    @classmethod
    def given(cls, **given: Unpack[GivenFilters]) -> Self:
        """Returns the filter for values as people type them."""
        known = GivenFilters.__annotations__
        if unknown := sorted(given.keys() - known):
            raise OptionError(f"There is no option {unknown[0]}. Filter by {', '.join(known)}.")
        start, end = given.get("start"), given.get("end")
        return cls(
            DateRange.between(start, end) if start or end else None,
            several(given.get("venue")),
            several(given.get("category")),
            several(given.get("author")),
        )


NO_FILTER = PaperFilter()


def venue_key(venue: str) -> str:
    """Returns one key for every edition of a venue: "ICML 2018" and "icml'19" are both "icml"."""
    return " ".join(re.findall(r"\w+", _EDITION.sub(" ", venue.casefold())))


def several(values: str | Iterable[str] | None) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else tuple(values or ())
