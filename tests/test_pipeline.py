"""The graph is a function of the set of papers, the model, the settings and the corrections."""

import re
import shutil
from pathlib import Path

import pytest

import kg
from kg.extract.model_folder import CALIBRATION, SHIPPED
from tests.stand_in.extractor import notes
from tests.stand_in.project import files_in, paper, papers, statements


@pytest.fixture
def another_model(tmp_path):
    folder = Path(shutil.copytree(SHIPPED, tmp_path / "my-model"))
    (folder / CALIBRATION).write_bytes((SHIPPED / CALIBRATION).read_bytes() + b"\n")
    return folder


def labels():
    rows = kg.open().query("SELECT ?name { ?paper kg:about/rdfs:label ?name }")
    return {row["name"] for row in rows}


def test_the_order_of_input_and_the_number_of_builds_change_nothing(project):
    project.build(papers(29, 2, -1), name="later.jsonl")
    project.build(papers(4), name="earlier.jsonl")
    assert project.equals_a_first_build_of(papers(30))


def test_a_paper_is_extracted_once(project):
    project.build(papers(3))
    project.build(papers(5), name="overlapping.jsonl")
    assert sorted(notes("extracted")) == sorted(each["title"] for each in papers(5))


def test_a_build_with_nothing_new_writes_only_its_time(project):
    project.build(papers(2))
    before = files_in("output")
    assert "Nothing has changed." in project.kg("build", "papers.jsonl").stdout
    assert "Nothing has changed." in project.kg("build").stdout
    after, check = files_in("output"), project.folder.last_check
    assert after.pop(check) > before.pop(check)
    assert after == before


def test_a_correction_applies_without_extracting_again(project):
    project.build(papers(2))
    project.folder.corrections.write_text('[[drop]]\nname = "SharedBaseline"\n')
    assert not project.info()["up_to_date"]
    project.kg("build")
    assert "SharedBaseline" not in labels()
    assert len(notes("extracted")) == 2


def test_the_least_confidence_is_remembered_and_needs_no_new_extraction(project):
    project.build(papers(1))
    assert "SharedBaseline" in labels()
    project.kg("build", "--min-confidence", "0.8")
    project.build(papers(2))
    assert len(labels()) == 2
    assert "SharedBaseline" not in labels()
    project.kg("build", "--min-confidence", "default")
    assert "SharedBaseline" in labels()
    assert len(notes("extracted")) == 2


def test_a_new_model_extracts_again_from_the_stored_text(project, another_model):
    project.build(papers(2))
    Path("papers.jsonl").unlink()
    said = project.kg("build", "--model", another_model).stderr
    assert re.search(r"2 papers will be extracted again.* about \d.*\nExtracting", said)
    assert len(notes("extracted")) == 4
    assert project.info()["settings"]["model"] == str(another_model.resolve())

    shutil.rmtree(another_model)
    assert "kg build --model shipped" in project.kg("build", status=1).stderr
    project.kg("build", "--model", "shipped")
    assert len(notes("extracted")) == 4


def test_a_model_whose_files_changed_as_in_an_upgrade_extracts_again(project, another_model):
    assert "again" not in project.build(papers(2), "--model", another_model).stderr
    (another_model / CALIBRATION).write_bytes((SHIPPED / CALIBRATION).read_bytes() + b"\n\n")
    assert not project.info()["up_to_date"]
    assert "2 papers will be extracted again" in project.kg("build").stderr
    assert len(notes("extracted")) == 4


def test_the_base_begins_every_iri_of_the_graph(project):
    project.build(papers(1), "--base", "https://example.org/kg")
    assert all(line.startswith("<https://example.org/kg/") for line in statements("output"))


def test_neither_paths_nor_arrival_times_reach_the_rdf(project, tmp_path):
    project.build(papers(1))
    turtle = project.folder.turtle.read_text("utf-8")
    assert "papers.jsonl" not in turtle
    assert tmp_path.name not in turtle
    assert project.info()["sources"][0]["last_read"][:10] not in turtle


def test_a_paper_that_is_not_read_stays_and_is_reported_by_every_build(project):
    first = project.build([paper(0), paper(1, "FOREIGN"), paper(2, "RAISES")])
    for ran in (first, project.kg("build", "--quiet")):
        assert "1 paper was not read (not English)" in ran.stderr
        assert "IndexError: no such token" in ran.stderr
    assert project.info()["graph"]["papers"] == 3
    assert project.folder.report.read_text("utf-8").count("text not read") == 2


def test_an_extractor_that_fails_on_every_paper_stops_the_build(project):
    ran = project.build([paper(number, "RAISES") for number in range(25)], status=1)
    assert "20 papers in a row" in ran.stderr
    assert not project.folder.turtle.exists()
