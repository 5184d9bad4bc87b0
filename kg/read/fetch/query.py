"""A query to one service, and how far it has been followed."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date

from kg.errors import KgError
from kg.words import shell_word

CEILING = 1000  # papers that one run takes for a query, unless --limit says otherwise
TIMEOUT = 30.0  # seconds that a service may be silent


@dataclass(frozen=True, slots=True)
class Query:
    service: str
    text: str
    start: str = ""  # as the user gave them
    end: str = ""

    def __post_init__(self) -> None:
        if self.first_day > self.last_day:
            raise KgError(f"--from {self.start} lies after --to {self.end}. Swap them.")

    def __str__(self) -> str:
        """Returns the query as the arguments of `kg fetch`."""
        options = (("--from", self.start), ("--to", self.end))
        dates = [f"{name} {value}" for name, value in options if value]
        return " ".join((self.service, shell_word(self.text), *dates))

    @property
    def has_dates(self) -> bool:
        return bool(self.start or self.end)

    @property
    def first_day(self) -> date:
        return _days(self.start or "1900")[0]

    @property
    def last_day(self) -> date:
        return _days(self.end or "2100")[1]


@dataclass(slots=True)
class Bookmark:
    """Where a pass through the matches stands."""

    cursor: str = ""
    position: int = 0  # how many matches lie before the cursor
    total: int = 0  # of the matches, as the pass began
    is_past_edge: bool = False


@dataclass(slots=True)
class QueryState:
    """What is remembered of a query. Libraries store these names, so none is ever changed."""

    edge: str | None = None  # key of the oldest match followed; "" for all, None for none yet
    edge_date: str = ""
    owed: int | None = None  # how many of the newest matches an unfinished run wanted; 0 for all
    surplus: int = 0  # matches less papers taken, when a pass last reached the edge
    bookmark: Bookmark | None = None


def _days(period: str) -> tuple[date, date]:
    """Returns the first and the last day of a year, quarter, month or day."""
    match = re.fullmatch(r"(\d{4})(?:-?[Qq]([1-4])|-(\d\d?)(?:-(\d\d?))?)?", period)
    try:
        if not match:
            raise ValueError
        year, quarter, month, day = (None if part is None else int(part) for part in match.groups())
        assert year is not None
        first, last = (quarter * 3 - 2, quarter * 3) if quarter else (1, 12)
        first, last = (first, last) if month is None else (month, month)
        days = (1, monthrange(year, last)[1]) if day is None else (day, day)
        return date(year, first, days[0]), date(year, last, days[1])
    except ValueError:
        raise KgError(
            f"'{period}' is no date. Write it as 2024, 2024-Q2, 2024-06 or 2024-06-30."
        ) from None
