"""Every command, the API, the server and corrections read a name alike."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kg
from kg.answers.ask import query_for
from kg.answers.questions import question_named
from kg.graph.lookup import Meaning, meant
from kg.graph.topics.subject import Subject
from kg.link.corrections.rules import rule_text
from tests.link.papers import each, labels, linked

EXACT, EMERGENT = "entity/exact-match", "entity/emergent-misalignment"
NEED_ONE = [("ask", "findings"), ("table",), ("path", EXACT), ("trends", "--within")]
TAKE_EACH = [("show",), ("trends",), ("view", "-o", "-")]


def papers_with(exact):
    return each(*["Eu exact match|EM"] * exact, "Cu emergent misalignment|EM")


@pytest.fixture(scope="module")
def clear(graph_of):
    return graph_of(papers_with(4))


@pytest.fixture(scope="module")
def ambiguous(graph_of):
    return graph_of(papers_with(3))


@pytest.mark.parametrize("command", NEED_ONE + TAKE_EACH, ids=" ".join)
def test_a_clear_name_gives_what_its_id_does_and_says_what_it_took(run_kg, clear, command):
    by_name, by_id = (run_kg(*command, name, "--dir", clear.path) for name in ("EM", EXACT))
    assert f'Taking "EM" as exact match ({EXACT})' in by_name.stderr and EMERGENT in by_name.stderr
    assert re.sub(r"\nOther things.*\n.*\n", "", by_name.stdout) == by_id.stdout


@pytest.mark.parametrize("command", NEED_ONE + TAKE_EACH, ids=" ".join)
def test_an_ambiguous_name_is_never_narrowed_to_one_meaning(run_kg, ambiguous, command):
    ran = run_kg(*command, "EM", "--dir", ambiguous.path, status=int(command in NEED_ONE))
    assert '"EM" has several meanings' in ran.stderr
    assert re.findall(r"entity/\S+", ran.stderr) == [EXACT, EMERGENT]


def test_where_meanings_can_stand_side_by_side_each_is_given(run_kg, ambiguous):
    graph, both = kg.open(ambiguous.path), ["exact match", "emergent misalignment"]
    assert [page["label"] for page in graph.show("EM")] == both
    assert graph.view("EM").html == graph.view(EXACT, EMERGENT).html
    listed = run_kg("trends", "EM", "--show", "papers", "-f", "json", "--dir", ambiguous.path)
    assert {row["label"] for row in json.loads(listed.stdout)} == set(both)


def test_python_and_the_query_that_the_server_offers_say_what_they_took(clear, ambiguous):
    graph, question = kg.open(clear.path), question_named("findings")
    assert graph.ask("findings", "EM").topic == graph.table("EM").topic
    assert graph.table("EM").topic["iri"].endswith(EXACT)
    assert f"taken as {EXACT}, and not as {EMERGENT}" in query_for(
        clear.current(), question, Subject(["EM"])
    )
    with pytest.raises(kg.KgError, match="several meanings"):
        query_for(ambiguous.current(), question, Subject(["EM"]))


@pytest.mark.parametrize("exact", [3, 4])
def test_a_correction_takes_the_meaning_that_commands_put_first_and_says_so(exact):
    graph = linked(papers_with(exact), rule_text("drop", name="EM"))
    assert labels(graph) == ["emergent misalignment"] and 'took "exact match"' in graph.warnings[0]


def test_a_correction_warns_where_its_label_is_not_what_commands_take():
    stray = rule_text("split", name="EM", papers=["p0"], label="EM")
    papers = each(*["Eu exact match|EM"] * 6)
    dropped = linked(papers, stray + "\n" + rule_text("drop", name="EM"))
    assert labels(dropped) == ["exact match"] and 'took "EM"' in dropped.warnings[0]
    assert not linked(
        papers, stray + "\n" + rule_text("merge", name="EM", into="exact match")
    ).warnings


def test_a_stray_alias_of_a_large_node_does_not_outweigh_the_usual_meaning(graph_of):
    hub = ["Mu reinforcement learning"] * 20 + ["Mu reinforcement learning|RAG"]
    folder = graph_of(each(*hub, *["Mu retrieval-augmented generation|RAG"] * 4))
    [page] = kg.open(folder.path).show("RAG")
    assert page["label"] == "retrieval-augmented generation"
    assert [other["papers"] for other in page["other_meanings"]["items"]] == [21]


@given(st.lists(st.tuples(st.sampled_from(["EM", "other"]), st.integers(0, 20)), min_size=1))
def test_a_name_means_its_commonest_meaning_or_all_of_them(pairs):
    found = meant("em", [Meaning(n, *pair) for n, pair in enumerate(pairs)])
    assert pairs[found[0]][1] == max(papers for _, papers in pairs)
    assert len(found) == 1 or sorted(found) == list(range(len(pairs)))
