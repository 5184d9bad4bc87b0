import json
from pathlib import Path

import kg
from kg.library.database import open_library
from tests.stand_in.project import files_in
from tests.stand_in.services import work


def fetch(project, *arguments):
    return json.loads(project.kg("fetch", *arguments, "--format", "json").stdout)


def test_a_stopped_fetch_goes_on_and_then_brings_what_is_new(project, service, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", key := "made-up-key-0123456789")
    service.add(15)
    service.faults = {2: (401, {"message": key})}
    assert "what came (10 records)" in project.kg("fetch", "openalex", "x", status=1).stderr
    assert project.info()["graph"]["papers"] == 10
    assert fetch(project)["added"] == 5
    with open_library(project.folder.library) as library:
        assert library.sql.execute("SELECT count(DISTINCT arrived) FROM records").fetchone() == (1,)

    service.papers.append(work(20, abstract=f"A service may echo {key} anywhere."))
    fetched = kg.open().fetch(jobs=1)
    assert fetched["queries"] == [
        {"service": "openalex", "query": "x", "matches": 16, "taken": 1, "left": 0}
    ]
    assert [(paper["id"], paper["year"]) for paper in fetched["papers"]] == [("W0000020", 2024)]
    assert "Nothing is new." in project.kg("fetch").stdout
    assert not any(key.encode() in data for data in files_in("output").values())
    assert "no longer" not in project.folder.report.read_text()

    project.kg("fetch", "--forget", "openalex", "x")
    assert "remembers no query" in project.kg("fetch", status=1).stderr
    assert "Removed 16 papers" in project.kg("remove", "fetch:openalex x").stdout


def test_one_failing_query_does_not_hold_up_the_others(project, service):
    assert fetch(project, "arxiv", "x")["added"] == fetch(project, "s2", "y")["added"] == 0
    service.add(2)
    service.faults = {len(service.asked) + 1: (403,)}
    assert "arxiv x: arXiv" in project.kg("fetch", status=1).stderr
    assert project.info()["graph"]["papers"] == 2


def test_a_removed_paper_stays_out_until_that_is_undone(project, service):
    service.add(3)
    fetch(project, "x")
    project.kg("remove", "2401.00001")
    assert fetch(project)["taken"] == 0
    assert "which you removed" in project.kg("fetch", "2401.00001").stderr
    project.kg("remove", "--undo", "2401.00001")
    assert fetch(project)["added"] == 1


def test_ids_are_asked_for_once(project, service):
    service.add(2)
    Path("ids.txt").write_text("10.5555/p0\n2401.00001\n10.5555/p9\n")
    fetched = fetch(project, "ids.txt")
    assert (fetched["added"], fetched["not_found"]) == (2, ["10.5555/p9"])
    service.asked.clear()
    assert fetch(project, "ids.txt")["taken"] == 0
    assert "p0" not in str(service.asked)


def test_abstracts_are_filled_in_by_id_or_title_and_add_no_paper(project, service):
    service.add(4)
    project.build(
        [
            {"title": work(0)["title"], "doi": "10.5555/p0"},
            {"title": work(1)["title"], "year": 2024},
            {"title": "A volume whose DOI was mistyped", "doi": "10.5555/p2"},
        ]
    )
    fetched = fetch(project, "--abstracts")
    assert (fetched["taken"], fetched["without_abstract"]) == (2, ["10.5555/p2"])
    graph = project.info()["graph"]
    assert (graph["papers"], graph["without_abstract"]) == (3, 1)


def test_a_saved_file_can_be_read_and_replaces_only_its_own_kind(service, run_kg):
    service.add(3)
    Path("mine.jsonl").write_text(json.dumps(work(9)))
    run_kg("fetch", "x", "-o", "mine.jsonl", status=1)
    assert not service.asked
    for limit in (2, 3):
        run_kg("fetch", "x", "-n", limit, "-o", "saved.jsonl")
    service.faults = {"*": (403,)}
    run_kg("fetch", "x", "-o", "saved.jsonl", status=1)
    read = run_kg("read", "saved.jsonl")
    assert (len(read.stdout.splitlines()), read.stderr) == (3, "")
    assert not Path("output").exists()


def test_a_failed_run_saves_what_came_but_not_over_an_earlier_file(service, run_kg):
    service.add(25)
    run_kg("fetch", "x", "-o", "whole.jsonl")
    for named, written in (("new", "new.jsonl"), ("whole", "whole.partial.jsonl")):
        service.faults = {len(service.asked) + 2: (403,)}
        said = run_kg("fetch", "x", "-o", f"{named}.jsonl", status=1).stderr
        assert f"{written} has only what came (10 papers)" in said
    lines = {path.name: len(path.read_text().splitlines()) for path in Path().iterdir()}
    assert lines == {"whole.jsonl": 25, "new.jsonl": 10, "whole.partial.jsonl": 10}
