from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.graph.dates import Dates
from kg.graph.filters import DateRange
from kg.graph.periods import Timeline

MONTHS = [f"2025-{month:02}" for month in range(1, 13)]


def dates_of(texts):
    return Dates.read([int(text[:4]) for text in texts], texts)


@pytest.mark.parametrize(
    ("texts", "unit"),
    [
        ([f"2025-03-{day:02}" for day in range(3, 31)] * 5, "week"),
        (MONTHS * 40, "month"),
        (MONTHS * 12, "quarter"),
        (MONTHS * 40 + ["2024"] * 200, "year"),
        (["2023-07", "2024-07", "2025-07"] * 100, "year"),
        (["2023-01-01", "2024-01-01", "2025-01-01"] * 100, "year"),
    ],
    ids=[
        "weeks",
        "full months",
        "thin months",
        "many with only a year",
        "a yearly venue",
        "1 January",
    ],
)
def test_the_period_is_the_finest_that_the_dates_fill(texts, unit):
    assert Timeline.of(dates_of(texts)).unit == unit


@pytest.mark.parametrize(
    ("sizes", "ends"),
    [
        ([100, 100, 100], ["2020", "2022"]),
        ([2, 500, 500, 500], ["2021", "2023"]),
        ([15, 20, 60, 100], ["2020–2021", "2023"]),
        ([3, 3, 3, 3], ["2020–2021", "2022–2023"]),
    ],
    ids=["full", "stray papers", "a thin start", "all thin"],
)
def test_then_and_now_rest_on_enough_papers(sizes, ends):
    years = [str(2020 + n) for n, size in enumerate(sizes) for _ in range(size)]
    assert list(Timeline.of(dates_of(years), "year").ends) == ends


def test_a_venue_that_is_always_in_july_leaves_no_year_unfinished():
    assert not Timeline.of(dates_of(["2024-07", "2025-07"] * 50), "year").unfinished


@given(st.dates())
def test_a_day_lies_within_its_month_quarter_and_year_and_is_labelled_with_them(day):
    dates = dates_of([day.isoformat()])
    for unit in ("month", "quarter", "year"):
        [label] = Timeline.of(dates, unit).labels
        assert dates.within(
            *DateRange.period(label.zfill(len(label) + 4 - len(str(day.year))))
        ).all()


@given(st.dates(date(1001, 1, 1)).filter(lambda day: day.day > 1))  # the 1st may be a month
def test_a_week_is_the_iso_week(day):
    assert Timeline.of(dates_of([day.isoformat()]), "week").labels == [day.strftime("%G-W%V")]


def test_a_paper_with_too_coarse_a_date_is_in_no_period():
    timeline = Timeline.of(dates_of(["2026-02", "2025", "2025-12-03"]), "month")
    assert (timeline.labels, timeline.of_paper.tolist()) == (["2025-12", "2026-02"], [1, -1, 0])


def test_many_papers_of_1_january_are_known_only_by_their_year():
    dates = dates_of(["2025-01-01"] * 9 + ["2025-03-09"] * 10)
    assert Timeline.of(dates, "month").totals.tolist() == [10]
