"""What a user can ask of trends. The command line imports this, so it stays light."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Self, get_args

from kg.errors import KgError
from kg.records import ENTITY_TYPES, ROLES, EntityType, Role, Unit

Adjust = Literal["all", "venue", "none"]
Show = Literal[
    "trends",
    "series",
    "papers",
    "new",
    "bursts",
    "peaks",
    "pairs",
    "succession",
    "themes",
    "landscape",
]
LAST_BUILD = "last-build"
MIN_PAPERS = 5

_PERIOD = re.compile(
    r"(?P<year>\d{4})(?:[-/ ]?Q(?P<quarter>[1-4])"
    r"|[-/](?P<month>0?[1-9]|1[0-2])(?:[-/](?P<day>0?[1-9]|[12]\d|3[01]))?)?",
    re.ASCII | re.IGNORECASE,
)
_RANGE = re.compile(r"\s*(?:\.\.|–|:| to )\s*|(?<=\d)-(?=\d{4})")


class OptionError(KgError):
    """An option that would be wrong for any graph."""


class DateRange(NamedTuple):
    """From one day to another, both included, as YYYYMMDD. Every month is given 31 days."""

    first: int = 0
    last: int = 9999_12_31

    @classmethod
    def period(cls, text: str | int) -> Self:
        match = _PERIOD.fullmatch(str(text).strip())
        if not match:
            raise OptionError(
                f"{text!r} is not a date. Write 2019, 2019-Q2, 2019-06 or 2019-06-30."
            )
        year, quarter, month, day = (int(part or 0) for part in match.groups())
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


@dataclass(frozen=True, slots=True)
class Options:
    """The filters. Several values of one mean any of them; different filters must all hold."""

    by: Unit | None = None
    types: tuple[EntityType, ...] = ()
    roles: tuple[Role, ...] = ()
    venues: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    dates: DateRange | None = None
    within: tuple[str, ...] = ()
    families: bool = False
    adjust: Adjust = "all"
    min_papers: int = MIN_PAPERS

    @classmethod
    def given(
        cls,
        *,
        by: str | None = None,
        type: str | Iterable[str] | None = None,
        role: str | Iterable[str] | None = None,
        venue: str | Iterable[str] | None = None,
        category: str | Iterable[str] | None = None,
        start: str | int | None = None,
        end: str | int | None = None,
        within: str | Iterable[str] | None = None,
        families: bool = False,
        adjust: str = "all",
        min_papers: int = MIN_PAPERS,
    ) -> Self:
        """Returns the options for values as people type them."""
        if min_papers < 2:
            raise OptionError("A test needs at least 2 papers. Raise the least number of papers.")
        roles = (
            "comparesWith" if r.casefold().rstrip("s") == "baseline" else r for r in _several(role)
        )
        return cls(
            by=one_of(by, get_args(Unit), "period") if by else None,
            types=tuple(one_of(name, ENTITY_TYPES, "type") for name in _several(type)),
            roles=tuple(one_of(name, ROLES, "role") for name in roles),
            venues=_several(venue),
            categories=_several(category),
            dates=DateRange.between(start, end) if start or end else None,
            within=_several(within),
            families=families,
            adjust=one_of(adjust, get_args(Adjust), "adjustment"),
            min_papers=min_papers,
        )


def one_of(given: str, choices: tuple[str, ...], what: str) -> Any:
    """Returns the choice that was meant, whatever the case, the hyphens and a final s."""

    def plain(name: str) -> str:
        return re.sub(r"[-_ ]", "", name).casefold().removesuffix("s")

    for choice in choices:
        if plain(choice) == plain(given):
            return choice
    raise OptionError(f"There is no {what} {given!r}. Choose from {', '.join(choices)}.")


def _several(values: str | Iterable[str] | None) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else tuple(values or ())
