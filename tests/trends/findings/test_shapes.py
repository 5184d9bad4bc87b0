"""Newcomers, bursts, peaks, pairs, successions and themes, each planted among steady entities."""

import pytest

from kg.records import replace
from tests.trends.simulated import BACKGROUND, field, paper, ramp


@pytest.fixture(scope="module")
def planted(corpus):
    shapes = {
        "late": [0, 0, 0, 0, 0, 0.05, 0.08, 0.1],
        "hill": [0.01, 0.05, 0.15, 0.3, 0.3, 0.15, 0.05, 0.01],
        "spike": [0.03, 0.03, 0.03, 0.03, 0.03, 0.2, 0.03, 0.03],
    }
    papers = field(BACKGROUND | shapes)
    papers += [paper(("Coined", "introduces"), year=2016, title="The origin")]
    papers += [paper(("Ignored", "introduces"), year=2016)]
    return corpus(papers + [paper("Coined", year=year) for year in (2017, 2019)])


def found(answer, *columns):
    return {row["label"]: tuple(row[name] for name in columns) for row in answer.rows}


def test_new_is_what_is_introduced_or_long_absent_and_then_taken_up(planted, ask):
    assert found(ask(planted, show="new"), "first", "introduced_by") == {
        "late": ("2017", None),
        "Coined": ("2016", "The origin"),
    }


def test_nothing_is_new_whose_words_stand_in_an_earlier_paper(corpus, ask):
    papers = field(BACKGROUND | {"late": [0] * 5 + [0.1] * 3, "old hat": [0] * 5 + [0.1] * 3})
    papers += [paper(title="Too late", year=2016), paper(title="Old hats, again", year=2012)]
    for name in ("Coined", "Reused"):
        papers += [paper((name, role), year=2018) for role in ("introduces", "uses", "uses")]
    missed = corpus([*papers, paper(title="What Reused does", year=2015)])
    assert found(ask(missed, show="new"), "first") == {"late": ("2016",), "Coined": ("2018",)}
    assert found(ask(missed, show="new", start=2014), "first").keys() == {"late", "Coined"}
    assert [r["label"] for r in ask(missed, since=2017).rows if r["status"] == "new"] == ["Coined"]


def test_a_topic_rises_though_none_of_its_names_is_common(corpus, ask):
    sizes = [f"Q-{n}B" for n in range(30)]
    papers = field(BACKGROUND | dict.fromkeys(sizes, ramp(0, 0.008)))
    named = {name for _, extraction in papers for e in extraction.entities for name in e.names}
    family = corpus(papers, families=dict.fromkeys(named.intersection(sizes), "Q"))
    [row] = ask(family, show="topics").rows
    assert (row["label"], row["direction"]) == ("Q", "rising")
    assert row["papers"] == ask(family, "Q").rows[-1]["papers"]


def test_a_doubtful_introduction_makes_nothing_new(corpus, ask):
    record, extraction = paper(("MCMC", "introduces"), year=2012)
    doubtful = replace(extraction, entities=(replace(extraction.entities[0], role_confidence=0.4),))
    papers = [(record, doubtful), *field({"MCMC": 0.2}, 20)]
    assert ask(corpus(papers), show="new").rows == []


def test_a_burst_has_its_start_and_end(planted, ask):
    bursts = found(ask(planted, show="bursts"), "start", "end", "ongoing")
    assert bursts.keys() == {"spike", "hill", "late"}
    assert bursts["spike"] == ("2017", "2017", False)
    assert bursts["late"] == ("2017", "2019", True)


def test_a_peak_is_found_where_a_straight_line_sees_nothing(planted, ask, moving):
    assert "hill" not in moving(planted)
    peaks = found(ask(planted, show="peaks"), "peak")
    assert peaks["hill"] in [("2015",), ("2016",)]
    assert peaks.keys() <= {"hill", "spike"}


def test_a_pair_is_new_if_its_members_used_to_be_apart_and_not_if_one_is_new(corpus, ask):
    early, late = range(2012, 2016), range(2016, 2020)
    papers = field({"a": 1}, 20, periods=early) + field({"b": 1}, 20, periods=early)
    papers += field({"a": 1, "b": 1}, 20, periods=late)
    papers += field({"old": 0.5, "young": [0] * 4 + [0.5] * 4}, 60)
    assert found(ask(corpus(papers), show="pairs"), "since", "before") == {"a + b": ("2016", 0)}


def test_a_rising_entity_is_seldom_paired_with_its_usual_companions(corpus, ask):
    companions = {f"companion {n}": 0.3 for n in range(40)}
    papers = field(companions | {"rising": [0.01, 0.01, 0.02, 0.04, 0.1, 0.3, 0.5, 0.6]}, 80)
    assert len(ask(corpus(papers), show="pairs").rows) <= 0.1 * len(companions)


def test_metrics_are_paired_only_on_request(corpus, ask):
    metric, early, late = ("F1", "uses", "Metric"), range(2012, 2016), range(2016, 2020)
    papers = field({"a": 1}, 20, periods=early) + field({metric: 1}, 20, periods=early)
    scored = corpus(papers + field({"a": 1, metric: 1}, 20, periods=late))
    assert ask(scored, show="pairs").rows == []
    assert found(ask(scored, "F1", show="pairs"), "since") == {"F1 + a": ("2016",)}


def test_a_family_by_name_gives_its_versions_and_a_version_gives_its_groups(corpus, ask):
    chances = {("parsing", "uses", "Task"): 1}
    chances |= {(name, "comparesWith"): 0.5 for name in ("G", "G-1", "G-2")}
    named = corpus(field(chances, 20), families={"G-1": "G", "G-2": "G"})
    for name, groups in (("G", {"G"}), ("G-1", {"G", "parsing"})):
        assert {row["within"] for row in ask(named, name, show="succession").rows} == groups


def test_versions_replace_each_other_as_shares_of_their_family(corpus, ask):
    # Both versions gain papers, as the family grows.
    sizes = ramp(10, 150).astype(int)
    papers = field({"G-1": ramp(0.9, 0.2), "G-2": ramp(0.1, 0.8)}, sizes)
    families = {"G-1": "G", "G-2": "G"}
    answer = ask(corpus(papers + field(BACKGROUND, 100), families=families), show="succession")
    assert found(answer, "within", "kind", "direction") == {
        "G-1": ("G", "family", "fading"),
        "G-2": ("G", "family", "rising"),
    }


def test_a_late_family_has_its_own_then_and_now(corpus, ask):
    papers = field({"G-1": [1, 0], "G-2": [0, 1]}, 40, periods=[2018, 2019]) + field(BACKGROUND, 40)
    rows = ask(corpus(papers, families={"G-1": "G", "G-2": "G"}), show="succession").rows
    assert {row["label"]: row["series"].ends.shares for row in rows} == {
        "G-1": {"2018": 1, "2019": 0},
        "G-2": {"2018": 0, "2019": 1},
    }


def test_baselines_replace_each_other_within_a_task(corpus, ask):
    chances = {
        ("parsing", "uses", "Task"): 1,
        ("CRF", "comparesWith"): ramp(0.8, 0.1),
        ("BERT", "comparesWith"): ramp(0.1, 0.8),
        ("Adam", "uses"): ramp(0.1, 0.8),
    }
    assert found(ask(corpus(field(chances, 40)), show="succession"), "within", "direction") == {
        "CRF": ("parsing", "fading"),
        "BERT": ("parsing", "rising"),
    }


def test_themes_rise_and_fade(corpus, ask):
    papers = field(dict.fromkeys(["kernel", "margin", "dual"], 0.8), ramp(80, 20).astype(int))
    papers += field(dict.fromkeys(["GAN", "decoder", "pixel"], 0.8), ramp(20, 80).astype(int))
    rows = ask(corpus(papers), show="themes").rows
    assert {frozenset(row["entities"]): row["direction"] for row in rows} == {
        frozenset({"kernel", "margin", "dual"}): "fading",
        frozenset({"GAN", "decoder", "pixel"}): "rising",
    }


def test_a_venue_that_joins_late_makes_nothing_new_or_bursting(corpus, ask):
    papers = field(BACKGROUND, 100, venue="A")
    papers += field({"theirs": 0.5, "also": 0.5}, [0, 0, 0, 0, 150, 400, 20, 20], venue="B")
    joined = corpus(papers)
    for show in ("new", "bursts", "peaks", "pairs", "succession"):
        assert ask(joined, show=show).rows == []
