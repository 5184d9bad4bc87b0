import gzip

import pytest

from kg.errors import KgError
from kg.read.inputs import read_inputs
from kg.read.records import Broken
from tests.read.exports import PAPERS, WRITERS, bibtex, json_lines, ris, zipped


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "a.bib").write_text(bibtex(PAPERS[:1]), encoding="utf-8")
    (tmp_path / "more/b.ris").write_text(ris(PAPERS[1:]), encoding="utf-8")
    (tmp_path / "paper.pdf").write_bytes(b"%PDF-1.7")
    (tmp_path / "README.md").write_text("These are the papers that I like.")
    (tmp_path / ".DS_Store").write_bytes(bytes(20))
    return tmp_path


def test_a_folder_is_read_to_its_depths_and_an_unreadable_file_is_reported(folder):
    *records, pdf = read_inputs([folder])
    assert [record.paper.title for record in records] == [paper.title for paper in PAPERS]
    assert isinstance(pdf, Broken)
    assert (pdf.file, "PDF" in pdf.reason) == (str(folder / "paper.pdf"), True)


def test_a_glob(folder):
    assert len(list(read_inputs([folder / "**/*.ris"]))) == 2


@pytest.mark.parametrize(
    ("name", "cause"),
    [("none.bib", "no such file"), ("*.csv", "no file matches"), ("https://a.example/b", "local")],
)
def test_a_wrong_name_is_refused_before_anything_is_read(folder, name, cause, monkeypatch):
    monkeypatch.chdir(folder)
    with pytest.raises(KgError, match=cause):
        next(read_inputs(["a.bib", name]))


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (bytes(range(256)), "binary"),
        (b"%PDF-1.7\n", "PDF is damaged"),
        (b"\xd0\xcf\x11\xe0", "xlsx"),
        (zipped({"word/document.xml": b""}), "Word file is damaged"),
        (b"<!DOCTYPE html><html></html>", "web page"),
        (b"title,abstract\n", "found no paper"),
        (b"1. J Maps. 2020.\n\nAuthor information:\n(1)Here.", "format PubMed"),
        (b"[]", "empty reply"),
        (b'{"name": "Rate limit"}', "neither a title nor an abstract"),
        (b"PK\x03\x04 cut", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_yields_nothing_is_an_error_that_names_it(read, content, advice):
    with pytest.raises(KgError, match=f"export: .*{advice}"):
        read(content)


def test_each_member_of_a_zip_is_a_file(read):
    members = {
        "a/one.xlsx": WRITERS["xlsx"](PAPERS[:1]),
        "a/two.gz": gzip.compress(ris(PAPERS[1:]).encode()),
        "a/scan.pdf": b"%PDF-1.7",
        "__MACOSX/a/._one.xlsx": bytes(9),
    }
    reading = read(zipped(members))
    assert reading.titles == [paper.title for paper in PAPERS]
    assert reading.records[0].file.endswith("export/a/one.xlsx")
    assert [each.file.rpartition("/")[2] for each in reading.broken] == ["scan.pdf"]


def test_a_gzip_that_is_cut_short_keeps_what_came_before(read):
    reading = read(gzip.compress(json_lines(PAPERS).encode())[:-30])
    assert len(reading.papers) == 2
    assert "cut short" in reading.broken[-1].reason


def test_utf8_with_a_line_added_in_windows_1252(read):
    data = '{"title": "Café 地图"}\n'.encode() + '{"title": "Müller’s"}\n'.encode("cp1252")
    assert read(data).titles == ["Café 地图", "Müller’s"]
