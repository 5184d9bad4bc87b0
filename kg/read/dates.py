"""Dates in every common spelling. A part that could be read two ways is left out, not guessed."""

import re
import unicodedata
from calendar import monthrange
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

_MONTH_STEMS = (
    "jan|ene|genn", "feb|fev", "mar|maer|mrz", "apr|avr|abr", "may|mai|mag|mei", "jun|juin|giu",
    "jul|juil|lug", "aug|aou|ago", "sep|set", "oct|okt|out|ott", "nov", "dec|dez|dic",
)  # fmt: skip
_MONTH = re.compile(rf"(?<![a-z])(?:{'|'.join(f'({stems})' for stems in _MONTH_STEMS)})[a-z]*")
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_TIME = re.compile(r"(?:t|\b)\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?[+-]\d\d:?\d\d)?")
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年년 ] ?(\d\d?)(?!\d)(?: ?[-/.月월 ] ?(\d\d?)(?!\d))?")
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?!\d)")
_SHORT_YEAR = re.compile(r"(?:(\d\d?)[- /])?[a-z]+\.?[- /](?:(\d\d?), )?'?(\d\d)")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)


class Date(NamedTuple):
    year: int | None = None
    month: int | None = None
    day: int | None = None
    is_ambiguous: bool = False

    def iso(self) -> str:
        """Returns YYYY-MM-DD or YYYY-MM, or nothing without a month."""
        if not (self.year and self.month and 1 <= self.month <= 12):
            return ""
        if self.day and (self.day <= 28 or self.day <= monthrange(self.year, self.month)[1]):
            return f"{self.year}-{self.month:02}-{self.day:02}"
        return f"{self.year}-{self.month:02}"


@lru_cache(maxsize=4096)
def parse_date(text: str, order: str = "") -> Date:
    """Returns the date. `order` is "dmy" or "mdy" where the file's other dates have settled it."""
    text = unicodedata.normalize("NFKD", text[:100]).lower().strip(" '")
    text = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", text))
    date = _from_number(text) or _from_words(_TIME.sub(" ", text).strip(), order)
    return date if date.year is None or 1500 <= date.year < 2100 else Date()


def parse_month(text: str) -> Date:
    """Returns a month that stands apart from its year: "jul", "7", "JUL 15", "15-17 July"."""
    text = text.strip()
    return parse_date(f"2000-{text}" if re.fullmatch(r"\d\d?(?:-\d\d?)?", text) else text)


def day_month_order(dates: Iterable[str]) -> str:
    """Returns the order that a column's dates show: 25/03/2024 settles 01/02/2024."""
    orders = set()
    for text in dates:
        if match := _YEAR_LAST.match(text.strip()):
            orders |= {"dmy"} if int(match[1]) > 12 else {"mdy"} if int(match[3]) > 12 else set()
    return orders.pop() if len(orders) == 1 else ""


def _from_number(text: str) -> Date | None:
    if grouped := re.fullmatch(r"([12])[,. '’](\d{3})(?:[.,]0+)?", text):
        return Date(int(grouped[1] + grouped[2]))  # a year that a spreadsheet took for an amount
    match = re.fullmatch(r"([0-9]+)(?:[.,]0+|(?<=\d{5})\.\d+|t\d{4,6}z?)?", text)
    if not match:
        return None
    digits, number = match[1], int(match[1])
    if len(digits) in (4, 6, 8, 14):
        return Date(int(digits[:4]), int(digits[4:6] or 0) or None, int(digits[6:8] or 0) or None)
    if len(digits) == 5 and 20_000 < number < 70_000:
        moment = _SPREADSHEET_EPOCH + timedelta(days=number)
    elif len(digits) in (9, 10, 12, 13):
        moment = datetime.fromtimestamp(number / 1000 if len(digits) > 10 else number, UTC)
    else:
        return Date()
    return Date(moment.year, moment.month, moment.day)


def _from_words(text: str, order: str) -> Date:
    year = int(found[0]) if (found := _YEAR.search(text)) else None
    if (match := _YEAR_FIRST.match(text)) and not _MONTH.match(text[match.end() :].lstrip("-/ ")):
        return Date(int(match[1]), int(match[2]), int(match[3] or 0) or None)
    # Spanish and French Tuesdays begin like March.
    if name := _MONTH.search(re.sub(r"\b(?:martes|mardi|martedi)\b", "", text)):
        if year is None and (short := _SHORT_YEAR.fullmatch(text)) and (short[1] or short[2]):
            return Date(_full_year(short[3]), name.lastindex, int(short[1] or short[2]))
        day = re.search(r"(?<!\d)\d\d?(?!\d)", text)
        return Date(year, name.lastindex, int(day[0]) if day else None)
    if match := _YEAR_LAST.search(text):
        first, second, year = int(match[1]), int(match[3]), _full_year(match[4])
        if second > 12 or (order == "mdy" and first <= 12):
            return Date(year, first, second)
        if first > 12 or first == second or order == "dmy" or match[2] == ".":
            return Date(year, second, first)
        return Date(year, is_ambiguous=True)
    if match := re.fullmatch(r"(\d\d?)[-/. ](\d{4})", text):
        return Date(year, int(match[1]))
    return Date(year)


def _full_year(digits: str) -> int:
    """Returns the year in four digits. Two digits turn at 69, as in POSIX."""
    year = int(digits)
    return year if len(digits) == 4 else year + (1900 if year >= 69 else 2000)
