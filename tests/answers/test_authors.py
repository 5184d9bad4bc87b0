import json

import pytest

import kg
from kg.errors import KgError
from kg.records import Authorship, Organization
from tests.rdf.field import QA, linked, publish, told

ORCID = "0000-0002-1825-0097"
FEN = (Organization("Fen University", ("https://ror.org/0abcdef12",)),)


def written(id, *authors, on=QA, **more):
    return told(
        id, f"Paper {id}", [("method", f"We study {on[0]}.")], [on], authors=authors, **more
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    known = (Authorship("José Muñoz", (f"https://orcid.org/{ORCID}",), FEN), Authorship("Wei Wang"))
    cites = ("https://doi.org/10.5555/d",)
    papers = [
        written("a", "José Muñoz", "Wei Wang", year=2020, authorships=known, citation_count=3),
        written("b", "J. Munoz", "Wei Wang", year=2022, citation_count=40, references=cites),
        written("c", "Wei Wang", "Ana García López", year=2023, on=("parsing", "Task", "uses")),
        written("d", "W. Wang", year=2019, doi="10.5555/d"),
    ]
    return publish(linked(papers), tmp_path_factory.mktemp("authors")).path


@pytest.mark.parametrize(
    "name", ["José Muñoz", "munoz, jose", "MUNOZ JOSE", "Munoz J", "J. Muñoz", "munoz", ORCID]
)
def test_a_name_in_any_order_and_without_accents_gives_all_of_a_persons_papers(folder, name):
    graph = kg.open(folder)
    [page] = graph.show(name)
    assert [paper["id"] for paper in page["papers"]["items"]] == ["b", "a"]
    assert [each["label"] for each in page["institutions"]] == ["Fen University"]
    assert graph.show(page["iri"]) == [page]
    assert [paper["id"] for paper in graph.papers(author=name)] == ["a", "b"]


def test_a_name_of_several_people_takes_all_and_says_so(folder, run_kg):
    run = run_kg("papers", "--author", "Wang Wei", "--format", "json", "--dir", folder)
    assert [paper["id"] for paper in json.loads(run.stdout)] == ["a", "b", "c"]
    assert run.stderr.count("the name of 2 people") == 1
    assert 'Left out: 1 paper by "W. Wang"' in run.stderr
    assert len(kg.open(folder).papers(author="W. Wang")) == 4
    shown = run_kg("show", "Wei Wang", "--dir", folder).stdout
    assert shown.count("one of 2 people with this name") == 2


def test_a_part_of_a_last_name_is_found_and_a_misspelt_name_is_offered(folder):
    assert [paper["id"] for paper in kg.open(folder).papers(author="ana garcia")] == ["c"]
    with pytest.raises(KgError, match='Did you mean the author "José Muñoz"'):
        kg.open(folder).show("Josie Munoz")


def test_the_authors_of_a_topic_come_with_their_namesakes(folder, run_kg):
    rows = kg.open(folder).ask("authors", "question answering")
    assert [(row["name"], row["papers"], row["namesakes"], row["orcid"]) for row in rows] == [
        ("José Muñoz", 2, 0, ORCID),
        ("Wei Wang", 2, 1, ""),
        ("W. Wang", 1, 0, ""),
    ]
    assert (rows[0]["institutions"], rows[0]["source"]["id"]) == (["Fen University"], "b")
    assert "Ana García López" in run_kg("ask", "authors", "--dir", folder).stdout


def test_papers_sort_by_their_counts_and_then_by_citations_within_the_graph(folder):
    graph = kg.open(folder)
    assert [paper["id"] for paper in graph.papers(sort="citations")] == ["b", "a", "d", "c"]
    assert [paper["id"] for paper in graph.show("10.5555/d")[0]["cited_by"]] == ["b"]
