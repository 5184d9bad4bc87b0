"""The text, the JSON and the Python API give the same records."""

import json

import pytest

import kg
from tests.rdf.field import PAPERS

CALLS = [
    ("show", "Quill"),
    ("show", "Light on questions"),
    ("path", "attention", "Quill-70B"),
    ("path", "chaos", "Proteins"),
    ("table", "QA"),
    ("ask", "builds-on", "Quill"),
]


def records_in(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from records_in(part)


@pytest.mark.parametrize("call", CALLS, ids=" ".join)
def test_a_method_returns_the_json_and_each_fact_has_its_paper_and_sentence(call, field, on_field):
    records = getattr(kg.open(field.path), call[0])(*call[1:])
    assert records == json.loads(on_field(*call, "--format", "json").stdout)
    facts = [record for record in records_in(records) if "sentence" in record]
    papers = {paper.id: paper for paper, _ in PAPERS}
    assert facts
    for fact in facts:
        cited = fact.get("source", fact["paper"])
        paper = papers[cited["id"]]
        assert (cited["title"], cited["year"]) == (paper.title, paper.year)
        assert "/paper/" in cited["iri"] and fact["sentence"] in paper.abstract
        assert 0 < fact["confidence"] < 1


def test_the_text_gives_the_confidence_of_relations_and_results(on_field):
    assert "Quill builds on attention [paper/arxiv-1901.00001v2] (75% sure)" in (
        on_field("path", "Quill", "attention").stdout
    )
    shown = on_field("show", "lantern", "-n", 0).stdout
    assert "Lantern outperforms Quill-7B [paper/lantern] (75% sure)" in shown
    shown = on_field("show", "Light on questions").stdout
    assert "Lantern: accuracy up by 3.2% against Quill-7B on Riddles (70% sure)" in shown


def test_a_list_that_is_cut_has_its_total_and_a_limit_of_zero_cuts_nothing(field):
    graph = kg.open(field.path)
    [cut], [whole] = graph.show("Lantern", limit=1), graph.show("Lantern", limit=0)
    assert cut["relations"]["items"] == whole["relations"]["items"][:1]
    assert cut["relations"]["total"] == len(whole["relations"]["items"]) == 7
    assert len(graph.similar("lantern", limit=0)) > len(graph.similar("lantern", limit=1)) == 1


def test_a_wrong_call_is_a_kg_error(field):
    graph = kg.open(field.path)
    with pytest.raises(kg.KgError, match="must be 0"):
        graph.show("Quill", limit=-1)
    with pytest.raises(kg.KgError, match="needs a name"):
        graph.ask("builds-on")
