import csv
import json
import re
from io import StringIO
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kg
from kg.answers.outline.tree import all_papers, is_method, subtopics
from kg.graph.matrix import GraphArrays
from kg.graph.snapshot import Snapshot
from kg.graph.topics.closeness import contrast
from kg.graph.word_vectors import unit
from kg.view.scope import Scope
from tests.graph.topics_field import ON_RL, PAPERS, SPEECH
from tests.link.papers import paper

RL = "reinforcement learning"


@pytest.fixture(scope="module")
def folder(graph_of):
    return graph_of(PAPERS)


@pytest.fixture(scope="module")
def graph(folder):
    return kg.open(folder.path)


@pytest.fixture(scope="module")
def run(run_kg, folder):
    return lambda *arguments, **options: run_kg(*arguments, "--dir", folder.path, **options)


def ids(papers):
    return {paper["id"] for paper in papers}


def test_a_topic_is_its_concept_what_is_under_it_and_other_words_for_it(graph):
    assert {paper["id"]: paper["why"] for paper in graph.papers(RL)} == {
        "named": f"names “{RL}”",
        "under": f"names “Q-learning”, which is under “{RL}”",
        "words": f"is about “{RL}” in other words",
        "titled": f"has “{RL}” in its title",
    }
    assert ids(graph.papers(RL, exact=True)) == {"named"}


def test_a_topic_of_models_has_the_papers_on_that_modeling(graph_of):
    papers = [paper("task", "Tu language modeling"), paper("model", "Ou language models")]
    graph = kg.open(graph_of([*papers, *PAPERS[:4]]).path)
    assert ids(graph.papers("language models")) == {"task", "model"}


def test_each_paper_on_a_topic_has_a_sentence_of_its_own(graph):
    texts = {paper.id: f"{paper.title} {paper.abstract}" for paper, _ in PAPERS}
    for found in (graph.papers(), graph.papers(RL)):
        assert all(paper["sentence"] and paper["sentence"] in texts[paper["id"]] for paper in found)
    assert "Q-learning" in {paper["id"]: paper["sentence"] for paper in found}["under"]


def test_within_keeps_the_papers_that_are_on_both_topics(graph, run):
    (both,) = found = graph.papers(RL, within="Q-learning")
    assert (both["id"], found.total) == ("under", 1)
    assert both["why"].endswith("; names “Q-learning”")
    assert "None of these papers is on TIMIT" in run("papers", RL, "--within", "TIMIT").stderr


def test_a_limit_keeps_the_surest_papers_in_the_table_which_says_of_how_many(graph, run):
    assert ids(graph.table(RL, limit=2)) == ids(graph.papers(RL, limit=2))
    ran = run("table", RL, "-n", 2)
    assert "2 of 4 papers" in ran.stdout and "2 of 4 rows" in ran.stderr


def test_no_paper_is_on_a_named_thing_in_other_words(graph):
    assert ids(graph.papers("LibriSpeech")) == {"asr"}


def test_arguments_are_a_union_unless_they_are_one_name_or_a_phrase(graph):
    assert ids(graph.papers("reinforcement", "learning", "TIMIT")) == ON_RL | {"voice"}
    assert ids(graph.papers("manipulation", "of", "objects")) == {"grasp", "hand"}
    assert len(graph.papers()) == len(PAPERS)


@pytest.mark.parametrize(
    ("options", "keywords"),
    [
        ([], {}),
        (["--exact"], {"exact": True}),
        (["--from", 2020, "--to", 2021], {"start": 2020, "end": 2021}),
        (["--venue", "iclr"], {"venue": "iclr"}),
    ],
)
def test_every_command_means_the_same_papers(run, graph, folder, monkeypatch, options, keywords):
    def printed(*arguments):
        return json.loads(run(*arguments, *options, "--format", "json").stdout)

    papers = printed("papers", RL)
    assert papers and papers == graph.papers(RL, **keywords)
    iris = sorted(paper["iri"] for paper in papers)
    assert sorted(entry["iri"] for entry in printed("table", RL)) == iris
    assert sorted(paper["iri"] for paper in all_papers(printed("outline", RL))) == iris
    rows = printed("trends", RL, "--show", "papers")
    assert sorted(row["paper"] for row in rows if row["label"] == rows[-1]["label"]) == iris or (
        "--exact" in options  # an entity's own trend also counts its mentions
    )
    within = printed("trends", "Atari", "--within", RL)[0]["series"]
    assert sum(period["total"] for period in within) == len(iris)
    query = run("ask", "datasets", RL, *options, "--sparql").stdout
    assert sorted(set(re.findall(r"<(\S*/paper/\S*)>", query))) == iris
    assert sum(row["papers"] for row in printed("ask", "datasets", RL)) == len(iris)

    scopes, scope_of = [], Scope.of
    monkeypatch.setattr(Scope, "of", lambda *given: scopes.append(scope_of(*given)) or scopes[0])
    run("view", RL, *options, "-o", "-")
    with Snapshot(folder.current().snapshot) as snapshot:
        shown = [GraphArrays(snapshot).papers.id[paper] for paper in scopes[0].papers]
    assert [folder.current().settings.base + paper for paper in shown] == iris


def test_a_trend_of_an_entity_stands_beside_that_of_its_topic(graph):
    rows = graph.trends(RL)
    assert list(zip(rows["type"], rows["papers"], strict=True)) == [("Method", 2), ("Topic", 4)]
    assert list(graph.trends("spoken audio")["type"]) == ["Topic"]


def test_filters_narrow_a_question_on_a_name_and_an_entitys_page(graph):
    [page] = graph.show("Atari", start=2020)
    assert page["papers"] == page["roles"]["uses"]["total"] == 2
    assert {row["method"] for row in graph.ask("methods", start=2021)} == {"Quokka", "Parrot"}


def test_a_filter_says_which_papers_it_could_not_place(run):
    assert "Left out: 1 paper undated" in run("papers", "robotics", "--from", 2000).stderr


def test_a_misspelt_topic_has_no_papers_and_gets_a_suggestion(run):
    ran = run("papers", "reinfrocement learning", "--format", "json")
    assert json.loads(ran.stdout) == [] and f'Did you mean "{RL}"' in ran.stderr
    assert "Did you mean" in run("outline", "reinfrocement learning", status=1).stderr


def test_papers_are_written_as_csv_and_as_bibtex_that_reads_back(run, run_kg, tmp_path):
    assert ids(csv.DictReader(StringIO(run("papers", RL, "-f", "csv").stdout))) == ON_RL
    (tmp_path / "rl.bib").write_text(run("papers", RL, "-f", "bib").stdout, encoding="utf-8")
    read = list(map(json.loads, run_kg("read", tmp_path / "rl.bib").stdout.splitlines()))
    assert {paper["title"] for paper in read} == {p.title for p, _ in PAPERS if p.id in ON_RL}
    assert "one" in {paper["key"] for paper in read}
    assert "2 of 4" in run("papers", RL, "--limit", 2).stderr


def test_search_finds_other_words_and_quotes_the_best_sentence(run, graph):
    hits = json.loads(
        run("search", "robotic", "hands", "that", "pick", "things", "-f", "json").stdout
    )
    assert ids(hits[:2]) == {"grasp", "hand"}
    [hit] = graph.search("which system is called Parrot?", limit=1)
    assert (hit["id"], hit["sentence"]) == ("asr", "We propose Parrot.")
    assert ids(graph.search(SPEECH, end=2019, limit=1)) == {"aside"}
    assert graph.search("qzxv") == []


@given(st.text(st.sampled_from('robt "*:()-^\0\ud800é') | st.characters(), min_size=1))
def test_any_text_can_be_searched_for_and_the_order_ignores_the_limit(graph, text):
    hits = graph.search(f"robot NEAR {text}", limit=0)
    assert [hit["score"] for hit in hits] == sorted((hit["score"] for hit in hits), reverse=True)
    assert hits[:1] == graph.search(f"robot NEAR {text}", limit=1)


def test_a_topic_with_bytes_that_are_no_text_gets_its_page(graph):
    assert "robot?" in graph.view("robot\udcff").html


def test_an_unknown_name_is_answered_with_papers_from_search(run):
    assert "Paper grasp" in run("show", "dexterous gripper", status=1).stderr


def test_contrast_separates_a_part_from_papers_that_differ_more_in_other_ways():
    chance = np.random.default_rng(0)
    is_part = np.arange(400) < 100
    papers = chance.normal(size=(400, 40)) * ([3] + [0.2] * 39)
    papers[:, 1] += 2 * is_part
    papers[:, 2] += 20  # their subject
    sure = is_part & (papers[:, 0] > 0.5)  # the titles that say so lean one way
    assert ((contrast(unit(papers), sure, ~is_part) > 0.5) == is_part).mean() > 0.8


def test_an_outline_gives_each_paper_one_place_under_its_subject_and_method(graph):
    outline = graph.outline("Atari", "MuJoCo", "speech recognition", "robotic manipulation")
    assert sorted(paper["id"] for paper in all_papers(outline)) == sorted(
        p.id for p, _ in PAPERS[:9]
    )
    branches = {branch["label"]: branch for branch in subtopics(outline)}
    [speech] = (branch for label, branch in branches.items() if "speech" in label.lower())
    assert ids(all_papers(speech)) == {"aside", "asr", "voice"}
    [method] = filter(is_method, speech["children"])
    assert set(method) == {"label", "papers", "children"} and method["label"] == "Parrot"


@pytest.mark.parametrize(
    ("ending", "title"),
    [
        ("txt", "& 1 < 100% {fun}"),
        ("md", r"\& 1 \< 100% {fun}"),
        ("tex", r"\& 1 \textless{} 100\%"),
        ("svg", "&amp; 1 &lt; 100%"),
        ("json", "& 1 < 100% {fun}"),
    ],
)
def test_an_outline_keeps_text_as_text_and_may_replace_its_own_file(run, tmp_path, ending, title):
    file = tmp_path / f"outline.{ending}"
    for _ in range(2):
        run("outline", RL, "-o", file)
    assert title in (text := file.read_text(encoding="utf-8")) and "Zephyr" in text
    assert ending != "svg" or ElementTree.fromstring(text).tag.endswith("svg")
