import sqlite3
from contextlib import closing

from tests.stand_in.project import paper, papers

DUMP = [*papers(5), paper(5, "It counts socks."), paper(6, "It counts bees.")]


def stored():
    with closing(sqlite3.connect("output/library.db")) as library:
        return library.execute("SELECT count(*) FROM records").fetchone()[0]


def test_only_what_matches_is_stored_and_the_rest_is_counted(project):
    header, _, row = project.build(DUMP, "--match", "count sock").stdout.splitlines()[:3]
    assert header.endswith("did not match") and row.split()[-1] == "6"
    assert stored() == 1
    assert project.equals_a_first_build_of(DUMP[5:6])


def test_a_further_query_adds_and_no_query_takes_all(project):
    project.build(DUMP, "--match", "socks")
    project.build(DUMP, "--match", "bees")
    assert stored() == 2
    project.build(DUMP)
    assert stored() == 7


def test_undoing_a_removal_takes_only_what_matched(project):
    project.build(DUMP, "--match", "socks")
    project.build(DUMP, "--match", "bees")
    project.kg("remove", "p5")
    project.kg("remove", "--undo", "p5")
    assert project.equals_a_first_build_of(DUMP[5:])


def test_no_match_is_an_error_that_gives_the_count(project):
    assert "Of 7 records, none" in project.build(DUMP, "--match", "moss", status=1).stderr
