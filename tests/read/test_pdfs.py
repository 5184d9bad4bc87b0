import gzip
import json
import os
import sqlite3
import textwrap
import time
from collections import Counter
from contextlib import closing, suppress
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.pdfs import by_kg, verdicts
from kg.errors import KgError
from kg.read.formats.pdf import document
from kg.read.inputs import read_inputs, reread
from kg.read.pieces import UnreadableError
from kg.read.records import Record
from tests.read.exports import zipped
from tests.read.pdfs import ABSTRACT, INTRODUCTION, TITLE, block, body, line, paper, pdf, top

HEADING = line("Abstract", 72, 200, 12, "bold")
ROWS = textwrap.wrap(ABSTRACT, 45)
LAYOUTS = {
    "a heading": paper(),
    "two columns": pdf(
        top()
        + HEADING
        + block(ROWS, 72, 220)
        + block(INTRODUCTION, 320, 200, 50)
        + body(72, 330, 50)
    ),
    "a run-in heading, and keywords": pdf(
        top() + block([f"Abstract—{ROWS[0]}", *ROWS[1:], "Index Terms—memory"], 72, 200) + body()
    ),
    "a spaced heading beside the history": pdf(
        top()
        + block(["Received 1 May 2020", "Keywords:", "Memory"], 40, 220, size=7)
        + line("A B S T R A C T", 200, 200)
        + block([*ROWS, "© 2021 Elsevier Ltd. All rights reserved."], 200, 220)
        + body()
    ),
    "no heading": pdf(top() + block(ABSTRACT, 150, 200, 70, 11) + block(INTRODUCTION, 72, 400)),
    "on to the next column": pdf(
        top()
        + HEADING
        + block(ROWS[:3], 72, 220)
        + line("{*}Work done at home.", 72, 270, 8)
        + block(ROWS[3:], 320, 200)
        + body(320, 300, 50)
    ),
    "on to the next page": pdf(
        top() + HEADING + block(ROWS[:3], 72, 220) + line("1", 300, 760),
        line("Byron and others", 72, 40) + block(ROWS[3:], 72, 80) + body(),
    ),
    "numbered lines": paper(
        more="".join(line(str(at + 1), 55, y, 7) for at, y in enumerate(range(100, 500, 12)))
    ),
    "double spacing": pdf(
        top()
        + HEADING
        + "".join(
            line(row, 72, 225 + 25 * at)
            for at, row in enumerate(
                [*textwrap.wrap(ABSTRACT, 90), "1 Introduction", *textwrap.wrap(INTRODUCTION, 90)]
            )
        )
    ),
    "bytes before the header": b"Content-Type: application/pdf\r\n\r\n" + paper(),
    "a cover page": pdf(
        line("The Repository of Nowhere", 72, 100, 30) + block(INTRODUCTION, 72, 600),
        top() + HEADING + block(ROWS, 72, 220) + body(),
    ),
    "a journal's name in larger type": paper(
        more=line("Memory and Its Many Discontents", 150, 40, 20)
        + line("journal homepage: example.org", 150, 55, 8)
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_title_authors_and_abstract_in_each_layout(read, layout):
    (record,) = read(LAYOUTS[layout]).records
    assert (record.paper.title, record.paper.abstract) == (TITLE, ABSTRACT)
    assert record.paper.authors == ("Ada Byron", "José van Müller", "Wei Zhang")
    assert reread(record.format, record.raw, record.context).paper == record.paper


def test_a_subtitle_joins_its_title(read):
    content = paper(title="Forgetting", more=line("What small models lose", 100, 120, 14, "bold"))
    assert read(content).titles == ["Forgetting: What small models lose"]


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        (["We study for-", "getting."], "We study forgetting."),
        (["It is HMM-", "based and self-", "taught."], "It is HMM-based and self-taught."),
        (["A toy-box is a toy-", "box."], "A toy-box is a toy-box."),
        (
            ["See https://example.", "org/a-", "b for more."],
            "See https://example.org/a-b for more.",
        ),
        (["It runs on GitHub{2} in 10{3} steps.{1}"], "It runs on GitHub in 10³ steps."),
        (["We call it M{3}Net."], "We call it M³Net."),
    ],
)
def test_line_ends_and_raised_letters(read, rows, text):
    (found,) = read(paper([*textwrap.wrap(ABSTRACT, 90), *rows])).papers
    assert found.abstract == f"{ABSTRACT} {text}"


def test_an_accent_that_is_drawn_apart_joins_its_letter(read):
    title = (
        line("Caf", 100, 100, 17) + line("´", 125.5, 100, 17) + line("e Society", 124.5, 100, 17)
    )
    assert read(paper(title=" ", more=title)).titles == ["Café Society"]


@pytest.mark.parametrize(
    ("small_print", "year", "doi"),
    [
        (
            ["Memory Letters (2021) 4:12", "https://doi.org/10.1234/memory.2"],
            2021,
            "10.1234/memory.2",
        ),
        (["© 2019 The Authors. doi:10.1234/memory.", "2019.7"], 2019, "10.1234/memory.2019.7"),
        (["https://doi.org/10.1145/nnnnnnn.nnnnnnn"], None, ""),
        (["Data: https://doi.org/10.5281/zenodo.12", "Downloaded in 2024 (2024) 1"], None, ""),
        (["See doi:10.1234/one", "and doi:10.1234/two"], None, ""),
    ],
)
def test_year_and_doi_are_the_papers_own(read, small_print, year, doi):
    (found,) = read(paper(more=block(small_print, 72, 740, size=8))).papers
    assert (found.year, found.doi) == (year, doi)


def test_the_arxiv_id_is_that_of_the_stamp(read):
    stamp = (
        "q 0 1 -1 0 40 200 cm " + line("arXiv:2106.09685v2 [cs.CL] 16 Oct 2022", 0, 792, 20) + "Q "
    )
    cited = line("As in arXiv:1706.03762.", 72, 700, 8)
    (record,) = read(paper(more=stamp + cited)).records
    assert (record.arxiv, record.paper.year) == ("2106.09685v2", 2021)
    assert read(paper(more=cited)).records[0].arxiv == ""


@pytest.mark.parametrize(
    "rest",
    [
        body(y=200),
        HEADING + body(y=220),
        block(INTRODUCTION, 72, 200) + block(INTRODUCTION, 72, 300),
    ],
    ids=["no abstract", "an empty abstract", "no heading at all"],
)
def test_the_introduction_is_never_the_abstract(read, rest):
    (record,) = read(pdf(top() + rest)).records
    assert (record.paper.title, record.paper.abstract) == (TITLE, "")
    assert "abstract was not found" in record.warning


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<00><00>]"
NO_PAPERS = {
    "scan": pdf("0 0 612 792 re f"),
    "slides": pdf(top() + body(), size=(1024, 768)),
    "encrypted": pdf(top(), trailer=LOCK),
    "damaged": paper()[:300],
    "damaged or cut": b"junk" + paper()[4:],
    "named as a PDF": INTRODUCTION.encode(),
    "does not begin like a paper": pdf(line("Invoice 12", 72, 100, 20) + body()),
    "limit of 100,000": pdf(block(["many words " * 100] * 100, 0, 10, size=2)),
}


@pytest.mark.parametrize("reason", NO_PAPERS)
def test_a_pdf_that_is_no_paper_costs_only_itself(read, reason):
    reading = read(zipped({"a.pdf": NO_PAPERS[reason], "b.pdf": gzip.compress(paper())}))
    assert reading.titles == [TITLE]
    (broken,) = reading.broken
    assert broken.file.endswith("a.pdf") and reason in broken.reason


def _fail_on_marked_files(file):
    content = file.read_bytes()
    if b"%crash" in content:
        os._exit(1)
    if b"%hang" in content:
        time.sleep(600)
    return document._paper_in(file)


@pytest.mark.parametrize(("mark", "reason"), [("crash", "crashed"), ("hang", "time limit")])
def test_a_pdf_that_kills_its_reader_costs_only_itself(tmp_path, monkeypatch, mark, reason):
    monkeypatch.setattr(document, "_paper_in", _fail_on_marked_files)
    (tmp_path / "a.pdf").write_bytes(paper())
    (tmp_path / "b.pdf").write_bytes(paper(more=f"%{mark}\n"))
    (tmp_path / "c.pdf").write_bytes(paper())
    items = read_inputs([tmp_path])
    assert next(items).paper.title == TITLE
    with monkeypatch.context() as patch:
        patch.setattr("kg.read.limits.PDF_SECONDS", 0.2 if mark == "hang" else 600)
        assert reason in next(items).reason
    assert next(items).paper.title == TITLE


@pytest.mark.parametrize(
    ("drawn", "text"),
    [
        ("an e\x0ecient \x0cx for work\rows|so", "an efficient fix for workflows—so"),
        ("an e\x1ecient \x1cx for \x10work\x1dows\x11", "an efficient fix for “workflows”"),
        ("nothing but 3\x01 faster", "nothing but 3\ufffd faster"),
    ],
)
def test_glyphs_without_a_name_are_restored_or_reported(read, drawn, text):
    rows = [f"We give {drawn} here.", *ROWS]
    (record,) = read(pdf(top() + HEADING + block(rows, 72, 220, font="bitmap") + body())).records
    assert text in record.paper.abstract
    assert ("do not name" in record.warning) == ("\ufffd" in text)


@given(st.lists(st.tuples(st.integers(9, len(paper()) - 1), st.binary(max_size=4)), max_size=8))
def test_damage_gives_one_record_or_an_explanation(read, changes):
    content = bytearray(paper())
    for at, data in changes:
        content[at : at + len(data)] = data
    with suppress(KgError):
        assert len(read(bytes(content)).records) == 1


PLACES = st.tuples(st.integers(0, 500), st.integers(0, 792), st.integers(2, 30))
TEXTS = st.sampled_from(["Abstract", "Abstract:", "{1}", "-", "Methods", "Ada Byron", "A", *ROWS])


@given(st.lists(st.tuples(TEXTS, PLACES), max_size=40))
def test_any_arrangement_of_lines_gives_one_record_or_an_explanation(read, lines):
    with suppress(KgError):
        assert len(read(pdf("".join(line(text, *at) for text, at in lines))).records) == 1


@pytest.mark.parametrize("named", ["Zotero", "Zotero/storage", "library.zip"])
def test_of_zoteros_folder_only_the_pdfs_are_read(tmp_path, named):
    files = {
        "storage/AB23CD45/Byron - 2023.pdf": paper(),
        "storage/AB23CD45/.zotero-ft-cache": INTRODUCTION.encode(),
        "storage/EF67GH89/snapshot.html": b"<html><p>A page.</p></html>",
        "storage/EF67GH89/script.js": INTRODUCTION.encode(),
    }
    (tmp_path / "library.zip").write_bytes(zipped(files))
    for name, content in (files | {"zotero.sqlite": b"", "styles/apa.csl": b"<style/>"}).items():
        (path := tmp_path / "Zotero" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    (record,) = read_inputs([tmp_path / named])
    assert isinstance(record, Record) and record.paper.title == TITLE


def test_a_build_says_where_it_is_unsure_and_stores_no_full_text(project, tmp_path):
    (folder := tmp_path / "pdfs").mkdir()
    (folder / "whole.pdf").write_bytes(paper())
    (folder / "bare.pdf").write_bytes(pdf(top("Notes Without Any Summary") + body(y=200)))
    (folder / "scan.pdf").write_bytes(NO_PAPERS["scan"])
    said = project.kg("build", "pdfs").stderr
    assert "bare.pdf, page 1: its abstract was not found" in said and "scan.pdf" in said
    with closing(sqlite3.connect(tmp_path / "output/library.db")) as library:
        stored = [raw for (raw,) in library.execute("SELECT raw FROM records")]
    assert len(stored) == 2 and "Marmalade" not in str(stored)


def test_a_refused_file_is_tried_again_by_the_next_build(project, tmp_path, monkeypatch):
    (folder := tmp_path / "pdfs").mkdir()
    (folder / "a.jsonl").write_text(json.dumps({"title": "Moss", "abstract": INTRODUCTION}))
    (folder / "b.pdf").write_bytes(paper())
    (folder / "c.pdf").write_bytes(NO_PAPERS["scan"])
    with monkeypatch.context() as patch:
        patch.setattr(document._WORKER, "run", Mock(side_effect=UnreadableError("it took long")))
        assert "it took long" in project.kg("build", folder).stderr
    project.kg("build", folder)
    assert project.info()["graph"]["papers"] == 2
    assert "Nothing has changed" in project.kg("build", folder).stdout


def test_real_papers(shared):
    expected = json.loads((shared / "pdfs/expected.json").read_text(encoding="utf-8"))
    wrong = Counter(
        field
        for name, right in expected.items()
        for field, is_right in verdicts(by_kg(shared / "pdfs" / name), right).items()
        if not is_right
    )
    assert not wrong
