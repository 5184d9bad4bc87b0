import json
import re

import pytest
import rdflib

import kg
from benchmarks.questions import ask_rdflib
from kg.answers.ask import query_for
from kg.answers.questions import question_named, questions
from kg.graph.topics.subject import Subject
from kg.link.linker import link
from kg.rdf.sparql.mistakes import unknown_terms
from kg.rdf.vocabulary import ONTOLOGY, prefixes
from kg.records import replace
from kg.settings import DEFAULT_BASE
from tests.rdf.field import PAPERS, QA, linked, publish, told

TOPICS = {"builds-on": "quill", "outperforms": "quill", "disagreements": "lantern"}
TOPICS |= {"results": "riddles"}
QUESTIONS = [q for q in questions() if q.name != "untried"]  # which needs a wider field
ASKED = [(q, f"entity/{TOPICS.get(q.name, 'question-answering')}") for q in QUESTIONS]
ASKED += [(question, None) for question in QUESTIONS if not question.needs_name]


@pytest.fixture
def ask(on_field):
    def columns(names, *arguments):
        rows = json.loads(on_field("ask", *arguments, "--format", "json").stdout)
        return [tuple(row[name] for name in names.split()) for row in rows]

    return columns


def test_without_a_question_it_lists_them_and_needs_no_graph(run_kg, tmp_path):
    listed = run_kg("ask", "--dir", tmp_path).stdout
    assert all(question.usage in listed and question.asks in listed for question in questions())


def test_the_methods_for_a_task_come_with_the_paper_that_introduced_each(ask):
    assert sorted(ask("method introducedIn", "methods", "question answering")) == [
        ("Lantern", "Light on questions"),
        ("Quill", "Reading long texts"),
    ]


def test_datasets_and_metrics_are_counted_among_the_papers_that_work_on_the_task(ask):
    assert ask("name type papers", "datasets", "QA") == [
        ("Puzzles", "Dataset", 3),
        ("Riddles", "Dataset", 3),
        ("accuracy", "Metric", 2),
    ]


def test_a_claim_to_outperform_covers_the_family_and_has_a_margin_only_against_one_baseline(ask):
    assert ask("winner over testedOn margin", "outperforms", "Quill") == [
        ("Lantern", "Quill", [], []),
        ("Lantern", "Quill-7B", ["Riddles"], ["accuracy up 3.2% on Riddles"]),
    ]


def test_what_a_thing_builds_on_comes_before_what_builds_on_it(ask):
    rows = ask("name buildsOn", "builds-on", "Quill")
    assert rows == [("Quill", "attention"), ("Lantern", "Quill-70B")]


def test_a_task_has_its_papers_sentences_and_a_model_only_those_that_name_it(ask):
    assert ask("kind year", "gaps", "QA") == [("gap", 2019)]
    assert ask("kind year", "findings", "QA") == [
        ("gap", 2019),
        ("finding", 2022),
        ("finding", 2021),
    ]
    assert ask("year", "findings", "QA", "--from", 2022) == [(2022,)]
    assert ask("sentence", "findings", "Quill") == [("We find that Quill-7B forgets dates.",)]


def test_a_disagreement_cites_both_sides(ask):
    columns = "name rival title otherTitle"
    both = ("Lantern", "beam search", "New ways after all", "Old ways are best")
    assert ask(columns, "disagreements", "Lantern") == [both]
    assert [set(row) for row in ask(columns, "disagreements")] == [set(both)]


@pytest.mark.parametrize("topic", [[], ["QA"]])
def test_models_and_baselines_are_counted_by_family_and_by_version(ask, topic):
    assert set(ask("role name family papers", "models", *topic)) == {
        ("base model", "Quill", None, 2),
        ("base model", "Quill-7B", "Quill", 1),
        ("base model", "Quill-70B", "Quill", 1),
        ("baseline", "Quill", None, 2),
        ("baseline", "Quill-7B", "Quill", 1),
        ("baseline", "Lantern", None, 1),
        ("baseline", "beam search", None, 1),
    }


@pytest.mark.parametrize("topic", [[], ["QA"]])
def test_releases_come_with_their_code_and_their_users(ask, topic):
    users = ["Light on questions", "New ways after all", "Old ways are best"]
    assert ask("name code users usedBy", "releases", *topic) == [
        ("Quill", ["https://example.org/quill"], 3, users),
        ("Riddles", [], 2, ["Light on questions", "Reading long texts"]),
    ]


@pytest.fixture(scope="module")
def ask_wider_field(run_kg, tmp_path_factory):
    """With a paper from before Riddles that uses the name, and one that calls a method Quill."""
    early = [("Riddles", "Dataset", "uses"), ("LLM agents", "Model", "uses"), QA]
    alias = [("quick illustration/Quill", "Method", "uses")]
    more = [
        told("early", "Too early", [("method", "LLM agents solve Riddles.")], early, year=2001),
        told("alias", "Drawing", [("method", "We use quick illustration (Quill).")], alias),
    ]
    folder = publish(linked(PAPERS + more), tmp_path_factory.mktemp("wider"))
    return lambda *arguments: run_kg("ask", *arguments, "--dir", folder.path)


@pytest.mark.parametrize("topic", [[], ["QA"]])
def test_no_paper_uses_a_later_release_and_a_common_noun_is_no_base_model(ask_wider_field, topic):
    releases, models = (ask_wider_field(name, *topic).stdout for name in ("releases", "models"))
    assert "Riddles" in releases and "Too early" not in releases
    assert "Quill" in models and "LLM agents" not in models


def test_a_name_means_the_thing_of_that_label_before_a_rarer_one_with_that_alias(
    ask_wider_field, monkeypatch
):
    monkeypatch.setattr("kg.graph.lookup.CLEAR_LEAD", 100)
    said = ask_wider_field("builds-on", "quill").stderr
    assert 'Taking "quill" as Quill' in said and "entity/quick-illustration" in said


def test_results_are_grouped_by_metric_and_a_change_has_its_baseline(ask):
    columns = "metric value kind system dataset baseline"
    change = ("accuracy", 3.2, "change up", "Lantern", "Riddles", "Quill-7B")
    score = ("accuracy", 81.5, "score", "Quill", "Riddles", None)
    assert ask(columns, "results", "Riddles") == [score, change]
    assert ask(columns, "results", "Quill-7B") == [change]
    assert ask("metric value", "results", "Lantern") == [("accuracy", 3.2), (None, 5)]
    assert ask("value", "results", "Riddles", "--to", 2019) == [(81.5,)]


def test_a_number_that_one_sentence_repeats_is_one_row(tmp_path):
    text = "Lantern gets 90% on short, 90% on long and 80% on old Riddles, and Quill gets 90%."
    entities = [
        ("Lantern", "Method", "uses"),
        ("Quill", "Model", "uses"),
        ("Riddles", "Dataset", "uses"),
    ]
    scores = [("90", "Lantern"), ("90", "Lantern"), ("80", "Lantern"), ("90", "Quill")]
    results = [(value, "score", system, None, "Riddles", {"unit": "%"}) for value, system in scores]
    paper, found = told("twice", "Twice", [("result", text)], entities, results=results)
    starts = (match.start() for match in re.finditer(r"\d+", text))
    placed = (replace(r, start=at, end=at + 2) for r, at in zip(found.results, starts, strict=True))
    folder = publish(linked([(paper, replace(found, results=tuple(placed)))]), tmp_path)
    rows = kg.open(folder.path).ask("results", "Riddles")
    assert sorted((row["system"], row["value"]) for row in rows) == [
        ("Lantern", 80),
        ("Lantern", 90),
        ("Quill", 90),
    ]
    assert rows.total == 3


def test_a_number_that_is_not_surely_its_own_gives_only_the_sentence(ask):
    said = "Lantern beats beam search and Quill by 5 points on Puzzles."
    assert ask("value kind sentence", "results", "beam search") == [
        (None, "named beside a number", said)
    ]


def test_untried_pairs_a_named_method_with_a_dataset_that_is_used_beside_its_own(tmp_path):
    def paper(id, *entities):
        text = f"We study question answering with {', '.join(name for name, *_ in entities)}."
        return told(id, id, [("method", text)], [QA, *entities])

    riddles, puzzles, logs = ((n, "Dataset", "uses") for n in ("Riddles", "Puzzles", "web logs"))
    films, tuning = ("Films", "Dataset", "uses"), ("post-training", "Method", "comparesWith")
    papers = [paper(f"both{n}", riddles, puzzles, logs) for n in range(3)]
    papers += [paper(f"apart{n}", films) for n in range(3)]
    papers += [paper("new", ("Lantern", "Method", "introduces"), tuning, riddles)]
    papers += [paper("untested", ("Candle", "Method", "introduces"))]
    folder = publish(linked(papers), tmp_path)
    rows = kg.open(folder.path).ask("untried", "question answering")
    assert [(row["method"], row["dataset"]) for row in rows] == [("Lantern", "Puzzles")]
    sparql = query_for(folder.current(), question_named("untried"), Subject(["question answering"]))
    theirs = ask_rdflib(rdflib.Graph().parse(folder.turtle), sparql)
    assert theirs == [{column: row[column] for column in rows.columns} for row in rows]


@pytest.mark.parametrize(
    ("question", "topic"), ASKED, ids=lambda given: getattr(given, "name", given)
)
def test_each_answer_cites_paper_and_sentence_and_rdflib_gives_the_same(question, topic, field):
    sparql = query_for(field.current(), question, Subject([topic or ""]))
    answer = kg.open(field.path).ask(question.name, topic or "")
    columns = [c for c in answer.columns if not question.is_grouped or c not in ("papers", "alike")]
    rows = [{column: row[column] for column in columns} for row in answer]
    abstracts = {paper.title: paper.abstract for paper, _ in PAPERS}
    assert rows
    for row in rows:
        assert row["paper"].startswith(DEFAULT_BASE + "paper/")
        if question.name != "authors":  # which rests on no sentence
            assert row["sentence"] in abstracts[row["title"]]
    theirs = ask_rdflib(rdflib.Graph().parse(field.turtle), sparql)
    assert (
        sorted(rows, key=str) == sorted(theirs, key=str) if question.is_grouped else rows == theirs
    )


@pytest.mark.parametrize(
    ("question", "topic"), ASKED, ids=lambda given: getattr(given, "name", given)
)
def test_an_answer_that_is_cut_counts_the_rows_of_the_whole_one(question, topic, field):
    cut, whole = (kg.open(field.path).ask(question.name, topic or "", limit=n) for n in (1, 0))
    assert 1 <= len(cut) <= 2 and all(row in whole for row in cut)
    assert cut.total == whole.total == len(whole)


def test_the_command_warns_of_a_cut_and_only_then(on_field):
    assert "2 of 3 rows" in on_field("ask", "datasets", "QA", "-n", 1, "-q", "-f", "csv").stderr
    assert not on_field("ask", "datasets", "QA", "-n", 3, "-q").stderr


def test_a_row_gives_its_paper_and_the_confidence_of_its_relation_and_its_margin(ask):
    iri = DEFAULT_BASE + "paper/lantern"
    source = {"id": "lantern", "iri": iri, "title": "Light on questions", "year": 2021}
    found = ask("source confidence marginConfidence", "outperforms", "Quill-7B")
    assert found == [(source, 0.75, 0.7)]


def test_each_file_is_commented_and_keeps_to_the_vocabulary():
    for file in (ONTOLOGY / "queries").glob("*.rq"):
        text = file.read_text(encoding="utf-8")
        assert re.match(rf"# .*\?\n# kg ask {file.name.partition('.')[0]}\b", text)
        assert not list(unknown_terms(text, prefixes(DEFAULT_BASE)))


def test_the_printed_query_gives_the_same_answer_and_lacks_what_the_user_typed(on_field, field):
    sparql = on_field("ask", "datasets", "QUESTION-ANSWERING", "--limit", 1, "--sparql").stdout
    assert "QUESTION-ANSWERING" not in sparql
    assert [row["papers"] for row in kg.open(field.path).query(sparql)] == [3, 2]


def test_an_answer_reads_as_a_table_with_its_evidence_beneath(on_field):
    assert on_field("ask", "outperforms", "quill", "7b").stdout.splitlines()[2:6] == [
        "Lantern  Quill-7B  2021",
        "    tested on: Riddles",
        "    margin: accuracy up 3.2% on Riddles (70% sure)",
        "    (75% sure) “Lantern outperforms Quill-7B on Riddles, raising accuracy by 3.2%.”"
        " — Light on questions",
    ]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["builds-on", "Lanturn"], 1, 'Did you mean "Lantern"'),
        (["builds-on", '" } DROP ALL #'], 1, "nothing named"),
        (["findings", "MD"], 1, "entity/molecular-dynamics"),
        (["findings", "entity/molecular-dynamics"], 0, "give no answer"),
        (["baselines"], 1, "Did you mean models?"),
        (["builds-on"], 2, "kg ask builds-on NAME"),
    ],
)
def test_a_name_that_is_unknown_ambiguous_or_missing_gets_a_way_out(
    on_field, arguments, status, words
):
    assert words in on_field("ask", *arguments, status=status).stderr


def test_a_change_against_another_rival_is_no_margin_over_this_one(run_kg, tmp_path):
    paper, found = PAPERS[2]
    other = replace(found, results=(replace(found.results[0], baseline=None),))
    folder = publish(linked([PAPERS[1], (paper, other)]), tmp_path)
    answer = run_kg("ask", "outperforms", "Quill-7B", "-f", "json", "--dir", folder.path)
    assert [row["margin"] for row in json.loads(answer.stdout)] == [[]]


def test_an_unsure_relation_is_no_row_but_is_counted_and_shown_by_its_sentence(run_kg, tmp_path):
    paper, found = PAPERS[2]
    unsure = replace(found, relations=tuple(replace(r, confidence=0.4) for r in found.relations))
    folder = ("--dir", publish(link([(paper.id, paper, unsure)]), tmp_path).path)
    answer = run_kg("ask", "outperforms", "Quill-7B", "-f", "json", *folder)
    assert json.loads(answer.stdout) == []
    assert "Left out as too unsure: 1 more relation. See `kg show Quill-7B" in answer.stderr
    assert "Left out" not in run_kg("ask", "outperforms", "Lantern", *folder).stderr
    shown = run_kg("show", "Quill-7B", *folder).stdout
    assert "Relations" not in shown
    assert "read the sentence (1)\n  Lantern, Quill-7B [paper/lantern]\n    “Lantern outp" in shown
