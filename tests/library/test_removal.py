import shlex
import sqlite3
import zlib
from contextlib import chdir, closing
from pathlib import Path
from unittest.mock import patch

import pytest

from tests.library.socks import ARTICLE, BEES, SOCKS, held
from tests.stand_in.project import files_in, paper, papers

UNWANTED = paper(99, doi="10.1234/Abc.9", url="https://arxiv.org/abs/2106.09685v2", key="hu2021")


@pytest.mark.parametrize(
    "name",
    [
        *("p99", "https://doi.org/10.1234/abc.9", "2106.09685", "arxiv.org/pdf/2106.09685.pdf"),
        *("hu2021", "second-key", "http://www.example.org/pdf?id=9", UNWANTED["title"].upper()),
        "<https://w3id.org/abstract-kg/id/paper/arxiv-2106.09685>",
    ],
)
def test_removing_the_paper_that_a_name_shows_gives_the_graph_that_never_had_it(project, name):
    copy = paper(99, key="second-key", url="https://example.org/pdf?id=9")
    project.build([paper(0), UNWANTED, copy])
    assert UNWANTED["title"] in project.kg("show", name).stdout
    assert "Removed 1 paper" in project.kg("remove", name).stdout
    assert project.equals_a_first_build_of(papers(1))


def test_removing_a_file_undoes_its_merges_and_keeps_what_others_gave(project):
    project.build(papers(30))
    project.build([paper(0, venue="ICML"), UNWANTED, "{broken"], name="week/more.jsonl")
    Path("week/more.jsonl").unlink()
    assert "Removed 1 paper (2 records)" in project.kg("remove", "week/more.jsonl").stdout
    assert project.equals_a_first_build_of(papers(30))
    assert "more.jsonl" not in project.folder.report.read_text("utf-8")


def test_a_graph_may_be_emptied_and_its_file_brings_the_papers_back(project):
    project.build(papers(1))
    assert "holds 0 papers" in project.kg("remove", "papers.jsonl").stdout
    assert "holds 1 paper" in project.kg("build", "papers.jsonl").stdout


def test_an_unknown_or_ambiguous_name_removes_nothing(project):
    project.write("other.jsonl", [paper(5, id="p0")])
    project.build(papers(2), "other.jsonl")
    before = files_in("output")
    title = paper(1)["title"]
    assert f'mean "{title}"' in project.kg("remove", "p1", title[:-4], status=1).stderr
    assert "names 2 papers" in project.kg("remove", "p0", status=1).stderr
    assert files_in("output") == before


def test_a_folder_must_hold_a_source_file_and_not_lie_above_the_working_one(project):
    project.build(papers(1))
    project.build(papers(1, 3), name="exports/2024/a.jsonl")
    for name in ("..", Path.cwd().anchor, "exports"):
        assert str(Path("exports/2024")) in project.kg("remove", name, status=1).stderr
    with chdir("exports"):
        project.kg("remove", "..", "--dir", "../output", status=1)
    assert "Removed 2 papers" in project.kg("remove", "exports/2024").stdout


def test_a_removal_that_was_stopped_says_how_to_finish_it(project):
    project.build(papers(2))
    with patch("kg.pipeline.new_generation", side_effect=KeyboardInterrupt):
        project.kg("remove", "p1", status=130)
    assert "`kg build` finishes it" in project.kg("remove", "p1", status=1).stderr
    project.kg("build")
    assert project.equals_a_first_build_of(papers(1))
    assert "finishes" not in project.kg("remove", "p1", status=1).stderr


def test_a_missing_title_is_never_suggested(project):
    project.build([paper(0, title="")])
    assert "Did you mean" not in project.kg("remove", "", status=1).stderr


RETURNS = {
    "as it was": ARTICLE,
    "DOI alone": {"title": "Socks", "doi": ARTICLE["doi"], "authors": ["A. Lee"]},
    "title alone": {"title": ARTICLE["title"].upper()},
    "pasted": {"abstract": SOCKS},
    "preprint": {
        "title": "SockNet: sorting socks using graphs",
        "abstract": SOCKS.replace("We propose", "This paper presents").replace("earlier", "other"),
        "url": "https://arxiv.org/abs/2101.01111",
        "authors": ["Lee, A.", "Chen, B."],
        "year": 2021,
    },
    "other DOI": ARTICLE
    | {"doi": "10.5555/77", "title": "Sorting Socks with a Graph", "year": 2023},
    "no abstract": {"title": "On sorting socks with graphs", "authors": ["Ann Lee"], "id": "W1"},
}


def test_a_removed_paper_stays_out_however_it_returns_until_that_is_undone(project):
    project.build([ARTICLE, paper(0)])
    project.kg("remove", ARTICLE["doi"])
    assert "papers.jsonl, line 1: left out" in project.kg("build", "papers.jsonl").stderr
    for _ in range(2):
        ran = project.build(RETURNS.values(), name="next.jsonl")
        assert ran.stdout.splitlines()[2].endswith(f" {len(RETURNS)}")
        assert len(held()) == 1
    assert project.folder.report.read_text("utf-8").count("left out") == len(RETURNS) + 1
    assert [each["identifier"] for each in project.info()["removed"]] == [ARTICLE["doi"]]
    assert "removed before" in project.kg("remove", ARTICLE["title"], status=1).stderr

    Path("next.jsonl").unlink()
    project.kg(*shlex.split(ran.stderr.split("`")[1])[1:])
    assert project.equals_a_first_build_of([ARTICLE, paper(0)])
    assert project.info()["removed"] == []


def test_a_removal_keeps_no_other_paper_out(project):
    twin = ARTICLE | {"doi": "10.1000/sock.2", "year": 2023}
    project.build([ARTICLE, twin])
    project.kg("remove", ARTICLE["doi"])
    others = [
        twin | {"venue": "Laundry"},
        {"title": ARTICLE["title"], "abstract": BEES, "authors": ["Fang Lee"]},
        ARTICLE | {"title": f"Erratum: {ARTICLE['title']}", "doi": "10.1000/sock.99"},
        paper(0, doi=ARTICLE["doi"]),
    ]
    assert "left out" not in project.build(others).stderr
    assert len(held()) == 4


def test_a_removal_is_undone_by_title_though_the_file_is_gone(project):
    project.build([ARTICLE])
    project.kg("remove", ARTICLE["doi"])
    Path("papers.jsonl").unlink()
    assert "`kg info` lists" in project.kg("remove", "--undo", "Bees", status=1).stderr
    assert "Build a file" in project.kg("remove", "--undo", ARTICLE["title"]).stdout
    project.build([ARTICLE])
    assert held() == [ARTICLE]


@pytest.mark.parametrize("name", [ARTICLE["doi"], "papers.jsonl"])
def test_the_text_and_every_extraction_of_a_removed_paper_leave_the_library(project, name):
    project.build(papers(2), name="kept.jsonl")
    project.build([ARTICLE | {"abstract": SOCKS.replace("half", "twice")}])
    project.build([ARTICLE])
    with closing(sqlite3.connect(project.folder.library)) as library, library:
        library.execute("PRAGMA secure_delete = OFF")
        library.execute("INSERT INTO extractions SELECT 'old', text, 0, packed FROM extractions")
        library.execute("CREATE TABLE freed AS SELECT raw FROM records")
        library.execute("DROP TABLE freed")
        query = "SELECT packed FROM extractions UNION ALL SELECT parsed FROM records"
        blobs = [blob for (blob,) in library.execute(query) if b"SockNet" in zlib.decompress(blob)]
    assert len(blobs) == 6
    project.kg("remove", name)
    left = b"".join(path.read_bytes() for path in Path("output").glob("library.db*"))
    with closing(sqlite3.connect(project.folder.library)) as library:
        for (blob,) in library.execute("SELECT fingerprint FROM removals"):
            left += zlib.decompress(blob)
    for trace in (*blobs, b"SockNet", b"colour", b"orting socks", b"Ann Lee"):
        assert trace not in left
    assert len(held()) == 2


def test_a_name_of_both_a_folder_and_a_paper_is_refused_with_a_name_for_each(project):
    project.write("2024/a.jsonl", papers(1))
    project.build([paper(1, id="2024", doi="10.1000/b"), paper(2)], "2024")
    error = project.kg("remove", "2024", status=1).stderr
    assert "2024 for the file or folder, or paper/doi-10.1000-b" in error
    assert paper(0)["title"] in project.kg("remove", "./2024").stdout
    assert paper(1)["title"] in project.kg("remove", "paper/doi-10.1000-b").stdout


def test_a_file_of_another_folder_is_refused(project):
    project.build(papers(1), name="week/a.jsonl")
    project.write("a.jsonl", papers(2))
    for name in ("a.jsonl", "other/week/a.jsonl"):
        assert str(Path("week/a.jsonl")) in project.kg("remove", name, status=1).stderr
    assert len(held()) == 1
