import gzip
import io
import json
import tracemalloc
import zipfile

import pytest

from kg.errors import KgError
from kg.read import limits
from kg.read.inputs import read_inputs
from tests.read.exports import PAPERS, TEXT_WRITERS, WRITERS, json_lines, zipped

OTHERS = [PAPERS[0].title, PAPERS[2].title]


@pytest.mark.parametrize("name", ["BibTeX", "RIS", "CSV", "JSON Lines", "JSON", "ACL Anthology"])
def test_a_record_past_the_limit_costs_only_itself(read, name, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_CHARACTERS", 5000)
    monkeypatch.setattr("kg.read.decoding.CHUNK", 2000)
    reading = read(TEXT_WRITERS[name](PAPERS).replace("forget quickly", "x " * 20_000))
    assert reading.titles == OTHERS
    assert [each.reason for each in reading.broken] == [limits.TOO_LARGE]


@pytest.mark.parametrize("name", ["text", "OpenAlex"])
def test_an_abstract_past_the_limit(read, name):
    reading = read(TEXT_WRITERS[name](PAPERS).replace("quickly", "x" * 100_001))
    assert (reading.titles, reading.broken[0].reason) == (OTHERS, limits.ABSTRACT_TOO_LONG)


@pytest.mark.parametrize("depth", [101, 100_000])
def test_nesting_past_the_limit(read, depth):
    deep = '{"title": "T", "x": ' + "[" * depth + "]" * depth + "}\n"
    assert [each.reason for each in read(deep + json_lines(PAPERS)).broken] == [limits.TOO_DEEP]
    for text in ("[" * depth + "]" * depth, f"<feed><entry>{'<a>' * depth}</entry></feed>"):
        with pytest.raises(KgError, match="nested deeper"):
            read(text)


def test_xml_entities_are_neither_expanded_nor_fetched(read, tmp_path):
    (tmp_path / "own.dtd").write_text('<!ENTITY e "EXPANDED">')
    feed = "<feed><entry><title>Maps &e;</title></entry></feed>"
    assert read(f'<!DOCTYPE feed SYSTEM "{tmp_path}/own.dtd">{feed}').titles == ["Maps &e;"]
    with pytest.raises(KgError, match="never expanded"):
        read(f'<!DOCTYPE feed [<!ENTITY e "EXPANDED">]>{feed}')


def test_nor_are_those_of_a_workbook(read):
    with zipfile.ZipFile(io.BytesIO(WRITERS["xlsx"](PAPERS))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = b" " * 2_000_000 + b'<!DOCTYPE x [<!ENTITY e "EXPANDED">]>' + parts[sheet]
    with pytest.raises(KgError, match="never expanded"):
        read(zipped(parts))


def test_bibtex_strings_cannot_grow_without_end(read):
    strings = "".join(f"@string{{s{n + 1} = s{n} # s{n} # s{n}}}\n" for n in range(40))
    reading = read("@string{s0 = {ha}}\n" + strings + "@misc{k, title={T}}")
    assert (reading.titles, "limit" in reading.broken[0].reason) == (["T"], True)


@pytest.mark.parametrize(
    "pack",
    [
        gzip.compress,
        lambda data: zipped({"a": data}),
        lambda data: zipped({"a": gzip.compress(data)}),
    ],
)
def test_an_archive_that_expands_past_the_limit_is_refused_unread(read, pack, monkeypatch):
    monkeypatch.setattr(limits, "EXPANSION_FLOOR", 100_000)
    with pytest.raises(KgError, match="expands past the limit"):
        read(pack(b"\n" * 2_000_000))


def test_archives_nest_only_so_deep(read):
    data = json_lines(PAPERS).encode()
    for _ in range(limits.ARCHIVE_DEPTH):
        data = gzip.compress(data)
    assert len(read(data).papers) == 3
    with pytest.raises(KgError, match="nests archives"):
        read(gzip.compress(data))


@pytest.mark.parametrize(("opening", "between"), [("", "\n"), ("[", ",")])
def test_memory_does_not_grow_with_the_file(tmp_path, opening, between):
    record = json.dumps({"title": "Maps", "unused": "x" * 50_000})
    (path := tmp_path / "large").write_text(opening + between.join([record] * 300))
    tracemalloc.start()
    try:
        count = sum(hasattr(item, "paper") for item in read_inputs([path]))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (count, peak < path.stat().st_size / 3) == (300, True)
