import io
import json
import sys
from datetime import date
from html import escape
from pathlib import Path
from zipfile import ZipFile

import docx
import pytest
from docx.oxml import OxmlElement

from kg.errors import KgError
from kg.read.inputs import read_inputs, reread
from tests.read.exports import PAPERS, essentials, ris, zipped

XLS = (Path(__file__).parent / "web_of_science.xls").read_bytes()
ROWS = [
    ["Title", "Abstract", "Authors", "Year", "Journal", "DOI"],
    *([p.title, p.abstract, "; ".join(p.authors), str(p.year), p.venue, p.doi] for p in PAPERS),
]


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def word(paragraphs=(), rows=()):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    if rows:
        table = document.add_table(0, len(rows[0]))
        for row in rows:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
    return saved(document)


def html(rows):
    cells = ("".join(f"<td>{escape(cell)}" for cell in row) for row in rows)
    return f"<html><body><table><tr>{'<tr>'.join(cells)}</table></body></html>"


def parquet(rows):
    arrow = pytest.importorskip("pyarrow")
    writer = pytest.importorskip("pyarrow.parquet")
    writer.write_table(arrow.Table.from_pylist(rows), file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "write",
    [
        lambda: word(["Table 1"], ROWS),
        lambda: word(ris(PAPERS).splitlines()),
        lambda: html(ROWS),
        lambda: parquet([dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]),
    ],
    ids=["Word table", "RIS in Word", "HTML table", "Parquet"],
)
def test_each_format_gives_the_same_papers(read, write):
    reading = read(write())
    assert list(map(essentials, reading.papers)) == list(map(essentials, PAPERS))
    assert [reread(r.format, r.raw, r.context).paper for r in reading.records] == reading.papers
    assert not reading.broken


def test_web_of_sciences_excel_export(read):
    first, _ = read(zipped({"savedrecs.xls": XLS})).records
    assert (first.format, first.place) == ("xls", "row 2")
    assert (first.paper.authors[0], first.paper.year) == ("Ona Vale", 2023)
    assert (first.paper.date, first.paper.abstract) == ("2023-03-01", "We read 10³ field notes.")


@pytest.mark.parametrize("between", [[], [""]])
def test_titles_and_abstracts_in_word(read, between):
    papers = read(word(text for p in PAPERS for text in (p.title, p.abstract, *between))).papers
    assert [(p.title, p.abstract) for p in papers] == [(p.title, p.abstract) for p in PAPERS]


def test_word_keeps_powers_and_tracked_insertions(read):
    document = docx.Document()
    document.add_heading("Maps", 2)
    paragraph = document.add_paragraph(f"{PAPERS[2].abstract} It has 10")
    paragraph.add_run("3").font.superscript = True
    for change, text in (("w:del", " old"), ("w:ins", " new maps.")):
        paragraph._p.append(tracked := OxmlElement(change))
        tracked.append(paragraph.add_run(text)._r)
    (paper,) = read(saved(document)).papers
    assert (paper.title, paper.abstract[-20:]) == ("Maps", "It has 10³ new maps.")


def test_prose_beside_a_table_in_word_is_reported(read):
    reading = read(word([PAPERS[0].abstract], ROWS))
    assert (len(reading.papers), [each.place for each in reading.broken]) == (3, ["paragraph 1"])


def test_entities_in_word_are_refused(read):
    archive = ZipFile(io.BytesIO(word(["Text"])))
    parts = {name: archive.read(name) for name in archive.namelist()}
    parts["word/document.xml"] = b'<!DOCTYPE x [<!ENTITY a "aaaa">]><x>&a;</x>'
    with pytest.raises(KgError, match="entities"):
        read(zipped(parts))


def test_parquet_keeps_lists_and_dates_and_drops_files(read):
    row = {"title": "Maps", "abstract": PAPERS[2].abstract, "authors": [{"name": "Kim Lee"}]}
    (record,) = read(parquet([row | {"date": date(2024, 5, 6), "pdf": b"%PDF\xff"}])).records
    assert (record.paper.authors, record.paper.date) == (("Kim Lee",), "2024-05-06")
    assert "%PDF" not in record.raw


def test_parquet_without_pyarrow_gives_the_line_to_install_it(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(KgError, match="pip install"):
        read(b"PAR1\x15\x04")


@pytest.mark.parametrize(
    "write", [lambda: XLS, lambda: word(rows=ROWS), lambda: parquet([{"title": "Maps"}])]
)
def test_a_file_that_is_cut_short_is_explained(read, write):
    content = write()
    with pytest.raises(KgError, match="damaged"):
        read(content[: len(content) // 3])


def test_every_sample_export_gives_its_known_values(shared):
    folder = shared / "cases/reading"
    for name, right in json.loads((folder / "expected.json").read_text(encoding="utf-8")).items():
        if name.endswith((".xml", ".rdf", ".xls", ".docx")):
            papers = [record.paper for record in read_inputs([folder / name])]
            found = (len(papers), papers[0].title, papers[0].year, len(papers[0].authors))
            keys = ("records", "first_title", "first_year", "first_authors")
            assert found == tuple(right[key] for key in keys), name
