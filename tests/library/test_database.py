"""A library opens whole in every later release, or is refused untouched."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

import kg
from kg.errors import KgError
from kg.library.database import open_library, sqlite_address
from kg.library.extractions import extraction_from, stored_extractions, text_key
from kg.library.papers import merge_library
from kg.library.schema import FORMAT, MIGRATIONS
from tests.library.socks import ARTICLE, BEES, held, without
from tests.stand_in.project import files_in, papers, statements

FORMAT_1 = Path(__file__).parent / "format-1"
FORMAT_2 = Path(__file__).parent / "format-2"


def change_the_format(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")


def change_one_letter(path):
    path.write_bytes(path.read_bytes().replace(b"We propose", b"We prepose"))


@pytest.mark.parametrize(
    ("damage", "advice"),
    [
        (change_the_format, "Upgrade kg"),
        (change_one_letter, "from a backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:50_000]), "from a backup"),
        (lambda path: path.write_bytes(b""), "from a backup"),
    ],
)
def test_a_damaged_or_newer_library_is_refused_untouched(project, damage, advice):
    project.build(papers(2))
    damage(project.folder.library)
    before = files_in("output")
    assert advice in project.build(papers(3), status=1).stderr
    assert advice in project.kg("remove", "p0", status=1).stderr
    assert files_in("output") == before
    assert kg.open().query("ASK { ?paper a kg:Paper }")


def test_a_folder_of_format_1_gives_its_papers_settings_and_corrections(project):
    shutil.copytree(FORMAT_1, "output")
    project.kg("build")
    rows = kg.open().query(
        "SELECT * { ?paper dcterms:title ?title ; kg:year ?year } ORDER BY ?year"
    )
    assert [(row["title"], row["year"]) for row in rows] == [
        ("TinyNet: a small network for sorting socks", 2021),
        ("Sorting socks by größe with BigNet", 2023),
        ("A note without an abstract", 2024),
    ]
    assert all(row["paper"].startswith("https://example.org/socks/") for row in rows)
    assert project.info()["settings"]["min_confidence"] == 0.25
    assert kg.open().query('ASK { ?paper kg:venue "SockConf" ; kg:about/rdfs:label "TinyNet" }')
    assert not kg.open().query('ASK { ?entity rdfs:label "SockDrawer" }')


def test_the_extractions_of_format_1_can_be_read(tmp_path):
    with open_library(Path(shutil.copy(FORMAT_1 / "library.db", tmp_path))) as library:
        library.verify()
        library.migrate()
        [paper] = [each.paper for each in merge_library(library).papers if each.paper.year == 2021]
        stored = stored_extractions(library, library.settings.model_id)
    found = extraction_from(stored[text_key((paper.title, paper.abstract))])
    assert [(each.names, each.type, each.role) for each in found.entities] == [
        (("TinyNet",), "Method", "introduces"),
        (("SockBench",), "Dataset", "uses"),
    ]
    assert [(each.head, each.type, each.tail) for each in found.relations] == [
        (0, "evaluatedOn", 1)
    ]
    assert [(paper.abstract[r.start : r.end], r.unit) for r in found.results] == [("91%", "%")]
    assert [each.kind for each in found.sentences] == ["contribution", "result"]


def test_migrating_keeps_every_record_and_extraction_and_info_needs_none(project):
    def contents():
        with closing(sqlite3.connect(project.folder.library)) as database:
            columns = "id, source, place, arrived, seen, digest, format, context, raw"
            records = database.execute(f"SELECT {columns} FROM records").fetchall()
            return records, set(database.execute("SELECT * FROM extractions"))

    shutil.copytree(FORMAT_1, "output")
    records, extractions = contents()
    assert project.info()["format"] == 1
    project.kg("build")
    assert project.info()["format"] == FORMAT
    assert contents()[0] == records
    assert contents()[1] >= extractions


def test_a_folder_of_format_1_that_gave_no_least_confidence_gets_the_default(tmp_path):
    path = Path(shutil.copy(FORMAT_1 / "library.db", tmp_path))
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE meta SET value = replace(value, '0.25', '0.0')")
    with open_library(path) as library:
        library.migrate()
        assert library.settings.min_confidence is None
        assert library.settings.base == "https://example.org/socks/"


def test_a_migration_that_fails_leaves_the_old_format_whole(tmp_path, monkeypatch):
    steps = (MIGRATIONS[0], MIGRATIONS[1] + "SELECT * FROM nowhere;")
    monkeypatch.setattr("kg.library.database.MIGRATIONS", steps)
    path = Path(shutil.copy(FORMAT_1 / "library.db", tmp_path))
    with pytest.raises(KgError), open_library(path) as library:
        library.migrate()
    assert path.read_bytes() == (FORMAT_1 / "library.db").read_bytes()


def test_a_folder_of_format_2_keeps_its_mends_corrections_and_removals(project):
    shutil.copytree(FORMAT_2, "output")
    preprint = {"title": "Counting the bees in video", "abstract": BEES, "venue": "arXiv"}
    assert "left out" in project.build([preprint]).stderr
    assert held() == [
        ARTICLE,
        without(ARTICLE, "doi") | {"title": "Laundry by machine", "year": 2023},
    ]
    project.kg("remove", "--undo", "Counting bees in video")
    assert len(held()) == 3


def test_the_advice_for_a_truncated_library_works(project):
    project.build(papers(2))
    project.folder.library.write_bytes(project.folder.library.read_bytes()[:20_000])
    assert "on all your files with a new --dir" in project.kg("build", status=1).stderr
    project.kg("build", "papers.jsonl", "--dir", "new")
    assert statements("new") == statements("output")


def test_a_windows_network_path_gives_sqlite_no_host():
    path = PureWindowsPath(r"\\server\share\my 100% #1?\library.db")
    address = urlsplit(sqlite_address(path, "mode=rw"))
    assert (address.netloc, unquote(address.path), address.query) == ("", str(path), "mode=rw")


def test_a_folder_whose_name_has_the_signs_of_a_uri_works(project):
    project.build(papers(1), "--dir", "a b%41#é")
    assert len(held(Path("a b%41#é"))) == 1
