"""What rises and fades in simulated papers, through every filter."""

from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest

from kg.errors import KgError
from tests.trends.simulated import BACKGROUND, field, paper, ramp


@pytest.fixture(scope="module")
def planted(corpus):
    chances = {
        "up": ramp(0.02, 0.2),
        "far up": ramp(0.05, 0.5),
        "down": ramp(0.2, 0.02),
        ("Cars", "uses", "Dataset"): ramp(0.02, 0.2),
        ("old", "uses"): ramp(0.3, 0),
    }
    papers = field(BACKGROUND | chances, venue="A")
    return corpus(papers + field({("old", "comparesWith"): ramp(0, 0.4)}, 60, venue="B"))


def test_planted_trends_come_first_by_size_and_nothing_else_is_flagged(planted, ask, moving):
    assert moving(planted, venue="A") == {
        "far up": "rising",
        "old": "fading",
        "up": "rising",
        "Cars": "rising",
        "down": "fading",
    }
    assert [row["label"] for row in ask(planted, venue="A").rows[:2]] == ["far up", "old"]


def test_a_role_is_not_the_same_as_a_mention(planted, moving):
    assert moving(planted, role="baseline") == {"old": "rising"}
    assert moving(planted, role="uses")["old"] == "fading"


def test_filters_by_type_and_dates(planted, ask, moving):
    assert moving(planted, type="datasets") == {"Cars": "rising"}
    row = ask(planted, "up", start=2014, end="2016").rows[0]
    assert [point["period"] for point in row["series"].points()] == ["2014", "2015", "2016"]


def test_a_named_entity_keeps_the_q_that_it_has_among_all(planted, ask):
    among_all = {row["label"]: row["q"] for row in ask(planted).rows}
    assert ask(planted, "steady 3").rows[0]["q"] == among_all["steady 3"]


def test_an_unknown_venue_is_refused_with_those_that_there_are(planted, ask):
    with pytest.raises(KgError, match=r'No paper has the venue "C"\. The graph has A, B\.'):
        ask(planted, venue="C")


def test_a_growing_corpus_is_no_trend(corpus, moving):
    assert moving(corpus(field(BACKGROUND, ramp(30, 400).astype(int)))) == {}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"venue": "ACL"}, {"venue": "CVPR"}),
        (
            {"venue": "arXiv", "categories": ("cs.CL",)},
            {"venue": "arXiv", "categories": ("cs.CV",)},
        ),
    ],
    ids=["venues", "categories"],
)
def test_a_shift_in_the_mix_is_no_trend(corpus, ask, moving, first, second):
    shifted = corpus(
        field({"parsing": 0.4}, ramp(150, 20).astype(int), **first)
        + field({"vision": 0.4}, ramp(20, 150).astype(int), **second)
    )
    assert moving(shifted) == {}
    assert moving(shifted, adjust="none") == {"parsing": "fading", "vision": "rising"}
    assert "Not adjusted" in " ".join(ask(shifted, adjust="none").notes)


def test_a_rise_that_the_mix_hides_is_found_and_explained(corpus, ask, moving):
    papers = field({"x": ramp(0.3, 0.6)}, ramp(200, 40).astype(int), venue="A")
    papers += field({"y": 0.1}, ramp(10, 300).astype(int), venue="B")
    hidden = corpus(papers)
    assert moving(hidden) == {"x": "rising"}
    row = ask(hidden, "x").rows[0]
    assert row["adjusted"] and row["now"] > row["then"]
    assert row["series"].shares[-1] < row["series"].shares[0]


def test_change_is_the_difference_of_the_shares_beside_it(planted, ask):
    for row in ask(planted).rows:
        assert row["change"] == pytest.approx(row["now"] - row["then"], abs=2e-6)
    row = ask(planted, "far up", venue="A").rows[0]
    assert [row["then"], row["now"]] == pytest.approx(row["series"].shares[[0, -1]], abs=1e-6)


def test_what_ends_below_its_start_is_not_rising(corpus, ask):
    course = [0.3, 0, 0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.9, 0.9, 0.9, 0.1]
    papers = field({"x": course}, [200] + [100] * 14 + [200], periods=range(2000, 2016))
    [row] = ask(corpus(papers)).rows
    assert row["change"] < 0 and row["direction"] == "unclear"


def test_steady_needs_papers_enough_to_rule_out_a_sizeable_change(corpus, ask):
    hill = [0.1, 0.2, 0.3, 0.4, 0.4, 0.3, 0.2, 0.1]
    rows = ask(corpus(field({"common": 0.4, "rare": 0.01, "hill": hill}, 300))).rows
    verdicts = {row["label"]: row["direction"] for row in rows}
    assert verdicts == {"common": "steady", "rare": "unclear", "hill": "unclear"}


def test_a_source_that_only_links_show_neither_makes_nor_hides_a_trend(corpus, ask, moving):
    years = list(range(2012, 2020))
    old = {"arrives": [0] * 5 + [0.04] * 3, "theirs": 0.03, "hidden": ramp(0.3, 0.05)}
    new = {"arrives": 0.2, "theirs": 0.3, "hidden": [0.35, 0.3]}
    papers = field(old, 150, periods=years, url="https://proceedings.example/1")
    mixed = corpus(papers + field(new, 500, periods=years[-2:], url="https://preprints.example/1"))
    assert moving(mixed) == {"arrives": "rising", "hidden": "fading"}
    assert moving(mixed, adjust="none")["theirs"] == "rising"
    assert "The source changes" in " ".join(ask(mixed).notes)


def test_weeks_are_periods_and_bounds(corpus, ask):
    days = [str(date(2025, 12, 15) + timedelta(n)) for n in range(42)]
    weekly = corpus(field({"x": np.linspace(0, 0.6, 42)}, 8, periods=days))
    [row] = ask(weekly, start="2025-W52", end="2026-w3").rows
    assert row["direction"] == "rising"
    assert {point["period"]: point["total"] for point in row["series"].points()} == dict.fromkeys(
        ["2025-W52", "2026-W01", "2026-W02", "2026-W03"], 56
    )
    with pytest.raises(KgError, match="2025 has no week 53"):
        ask(weekly, start="2025-W53")


def test_the_editions_of_a_venue_are_one_venue(corpus, moving):
    papers = field({"up": ramp(0, 0.4)}, 40)
    editions = [(replace(p, venue=f"ICML {p.year}"), extraction) for p, extraction in papers]
    assert moving(corpus(editions), venue="icml") == {"up": "rising"}


def test_where_each_period_has_its_own_venue_no_trend_is_claimed(corpus, ask):
    papers = field({"a": 0.5}, periods=[2020], venue="ACL")
    found = ask(corpus(papers + field({"b": 0.5}, periods=[2021], venue="CVPR")))
    assert found.rows == []
    assert "cannot be told from a change of venue" in found.notes[0]


def test_within_a_topic_shares_are_of_its_papers(corpus, ask, moving):
    papers = field({"red teaming": 1, "agents": ramp(0, 0.6)}, 30)
    topical = corpus(papers + field({"agents": ramp(0.4, 0.1)}))
    assert moving(topical) == {"agents": "fading"}
    [row] = ask(topical, within="red teaming").rows
    assert (row["label"], row["direction"]) == ("agents", "rising")
    assert set(row["series"].totals) == {30}


def test_a_family_counts_a_paper_once_however_many_members_it_names(corpus, ask):
    papers = [paper("Q-7B", "Q-70B", year=year) for year in [2024, 2025] * 4]
    family = corpus(papers, families={"Q-7B": "Q", "Q-70B": "Q"})
    [row] = ask(family, "Q", families=True).rows
    assert (row["papers"], row["series"].counts.tolist()) == (8, [4, 4])
    assert "counted without its 2 variants" in ask(family, "Q").notes[0]


def test_undated_and_unread_papers_are_counted_and_left_out(corpus, ask):
    papers = field({"x": 0.5}, 40, periods=[2020, 2021])
    found = ask(corpus([*papers, paper("x"), paper("x"), paper(year=2020, abstract="")]))
    assert found.rows[0]["series"].totals.tolist() == [40, 40]
    assert "Left out: 2 papers undated." in found.notes
    assert "Left out: 1 paper without an abstract that could be read." in found.notes


def test_thin_and_unfinished_periods_are_marked(corpus, ask):
    months = [f"{year}-{month:02}" for year in (2024, 2025) for month in range(1, 13)][:19]
    papers = field({"x": 0.3}, 10, periods=months) + field({"x": 0.3}, 5, periods=["2023-05"])
    found = ask(corpus(papers), by="year")
    marks = [(point["thin"], point["unfinished"]) for point in found.rows[0]["series"].points()]
    assert marks == [(True, False), (False, False), (False, True)]
    assert "2025 looks unfinished" in " ".join(found.notes)


def test_one_period_gives_no_trend_but_the_landscape(corpus, ask):
    papers = [paper(("Ours", "introduces"), "RL", year=2026), paper("RL", year=2026)]
    one_period = corpus(papers)
    found = ask(one_period)
    assert found.rows == []
    assert "one period only, 2026" in found.notes[0]
    assert "Introduced" in [table.title for table in found.tables]
    rows = ask(one_period, show="landscape").rows
    assert {(row["section"], row["label"], row["papers"]) for row in rows} >= {
        ("shared", "RL", 2),
        ("introduced", "Ours", 1),
        ("claims", "contribution", 2),
    }
