"""kg never overwrites or deletes a file that it did not make, and makes its own again."""

import shlex
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.stand_in.project import everything_published, files_in, papers


@pytest.mark.parametrize(
    "name", ["graph.html", "graph.ttl", "library.db", "library.db-journal", ".kg/current", ".kg"]
)
def test_a_folder_with_a_strangers_file_in_the_way_is_refused(project, name):
    project.write(f"output/{name}", ["mine"])
    assert "--dir" in project.build(papers(1), status=1).stderr
    assert files_in("output") == {Path("output", name): Path("output", name).read_bytes()}
    assert Path("output", name).read_text() == "mine\n"


def test_a_folder_whose_name_is_no_text_is_refused_before_any_work(project):
    assert "UTF-8" in project.build(papers(1), "--dir", "odd\udcff", status=1).stderr
    assert not list(Path().glob("odd*"))


def test_another_programs_library_db_is_refused(project):
    Path("output").mkdir()
    with closing(sqlite3.connect("output/library.db")) as database:
        database.execute("CREATE TABLE books (title)")
    before = files_in("output")
    assert "not a library that kg made" in project.build(papers(1), status=1).stderr
    assert files_in("output") == before


def test_a_file_cannot_be_the_folder(project):
    assert "is a file" in project.build(papers(1), "--dir", "papers.jsonl", status=1).stderr


def test_the_users_own_files_in_a_graph_folder_survive(project):
    project.write("output/notes.md", ["mine"])
    project.build(papers(1))
    project.write("output/.kg/build-notes/a.md", ["mine"])
    project.write("output/graph.html", ["mine"])
    assert "renamed to graph.kept-1.html" in project.build(papers(2)).stderr
    for name in ("notes.md", ".kg/build-notes/a.md", "graph.kept-1.html"):
        assert Path("output", name).read_text() == "mine\n"


@pytest.mark.parametrize("name", ["graph.ttl", "graph.html", "build-report.csv"])
def test_a_file_of_kgs_that_the_user_added_to_is_kept(project, name):
    project.build(papers(1))
    path = Path("output", name)
    path.write_bytes(edited := path.read_bytes() + b"paper:a kg:uses entity:b .\n")
    assert "renamed to" in project.kg("build").stderr
    assert path.with_stem(f"{path.stem}.kept-1").read_bytes() == edited != path.read_bytes()


def test_a_copied_folder_still_knows_its_own_files(project):
    project.build(papers(1))
    shutil.copytree("output", "copy", copy_function=shutil.copyfile)
    assert "renamed" not in project.build(papers(2), "--dir", "copy").stderr


def test_a_graph_whose_library_is_missing_is_not_replaced(project):
    project.build(papers(2))
    project.folder.library.rename("backup.db")
    before = files_in("output")
    for command in (["build", "papers.jsonl"], ["build"], ["info"], ["remove", "p0"]):
        assert "library.db is missing" in project.kg(*command, status=1).stderr
    assert files_in("output") == before
    Path("backup.db").rename(project.folder.library)
    project.kg("build")


@pytest.mark.parametrize(
    ("part", "command"),
    [
        (".kg/*/linked.db", ["show", "p0"]),
        (".kg/*/settings.json", ["show", "p0"]),
        (".kg/*/store/CURRENT", ["query", "ASK {}"]),
        ("graph.ttl", ["validate"]),
    ],
)
def test_the_advice_for_a_lost_file_works_as_printed(project, part, command):
    project.build(papers(1), "--dir", "survey")
    next(Path("survey").glob(part)).unlink()
    advice = project.kg(*command, "--dir", "survey", status=1).stderr.split("`")[1]
    project.kg(*shlex.split(advice)[1:])
    project.kg(*command, "--dir", "survey")


def truncate(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


@pytest.mark.parametrize(
    "damage",
    [
        lambda folder: folder.explorer.unlink(),
        lambda folder: truncate(folder.pointer),
        lambda folder: truncate(folder.current().snapshot),
        lambda folder: truncate(folder.current().manifest),
        lambda folder: [truncate(path) for path in folder.current().store.glob("*.sst")],
        lambda folder: shutil.rmtree(folder.derived),
    ],
    ids=["explorer", "pointer", "snapshot", "manifest", "store", "all"],
)
def test_damaged_or_deleted_derived_files_are_made_again(project, damage):
    project.build(papers(2))
    before, names = everything_published("output"), set(Path("output").iterdir())
    damage(project.folder)
    project.kg("build")
    assert everything_published("output") == before
    assert set(Path("output").iterdir()) == names
