import gzip
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.errors import KgError
from kg.read.boilerplate import without_boilerplate
from kg.read.inputs import reread
from kg.read.markup import plain_text
from tests.read.exports import PAPERS, TEXT_WRITERS, WRITERS, essentials

EXPECTED = [essentials(paper) for paper in PAPERS]
_SAMPLES = {name: write(PAPERS) for name, write in WRITERS.items()}
SAVINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "GB18030": lambda text: text.encode("gb18030"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "empty lines around": lambda text: f"\n\n{text}\n\n",
    "no last line end": str.rstrip,
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "code fence": lambda text: f"```text\n{text}\n```\n",
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("name", WRITERS)
def test_each_format_is_told_by_its_content_and_read_whole(read, name):
    reading = read(WRITERS[name](PAPERS))
    assert [essentials(paper) for paper in reading.papers] == EXPECTED
    assert {record.format for record in reading.records} == {name}
    assert not reading.broken


@pytest.mark.parametrize("name", TEXT_WRITERS)
def test_how_a_file_was_saved_changes_nothing(read, name):
    text = TEXT_WRITERS[name](PAPERS)
    clean = read(text).papers
    for saving, save in SAVINGS.items():
        reading = read(save(text))
        assert (reading.papers, reading.broken) == (clean, []), saving


@pytest.mark.parametrize("name", TEXT_WRITERS)
def test_records_are_whole_wherever_a_chunk_of_the_stream_ends(read, name, monkeypatch):
    text = TEXT_WRITERS[name](PAPERS * 8)
    whole = read(text).records
    monkeypatch.setattr("kg.read.decoding.CHUNK", 1103)
    assert read(text).records == whole


@pytest.mark.parametrize("name", sorted(TEXT_WRITERS.keys() - {"Markdown"}))
def test_exports_joined_into_one_file_lose_nothing(read, name):
    text = TEXT_WRITERS[name](PAPERS)
    reading = read(text.encode("utf-8-sig") * 2)
    assert [essentials(paper) for paper in reading.papers] == EXPECTED * 2
    assert not reading.broken


@pytest.mark.parametrize("name", WRITERS)
def test_a_stored_record_reads_again_without_its_file(read, name):
    for record in read(WRITERS[name](PAPERS), year=1999).records:
        assert reread(record.format, record.raw, record.context).paper == record.paper


# Any text at all, as the plain text that it stands for. Markup is then already resolved.
_TEXT = st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from("\"',;|#%&{}<>@ \n\t"))
_PLAIN = _TEXT.map(lambda text: plain_text(f"Xy {text} zz")).filter(
    lambda text: without_boilerplate(text) == text
)


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=12)
@given(title=_PLAIN, abstract=_PLAIN, venue=_PLAIN, author=_PLAIN)
def test_any_text_in_any_field_survives(read, name, title, abstract, venue, author):
    if name == "BibTeX":  # where a brace cannot be told from one that protects capitals
        title, abstract, venue, author = (
            plain_text(text.translate(dict.fromkeys(b"{}\\$")))
            for text in (title, abstract, venue, author)
        )
    author = "".join(c for c in author if c not in ",，;；|、()& ")  # these part names
    authors = (plain_text(f"Ann {author}"), "Bo Chen")
    odd = replace(PAPERS[1], title=title, abstract=abstract, venue=venue, authors=authors)
    papers = (PAPERS[0], odd, PAPERS[2])
    assert list(map(essentials, read(WRITERS[name](papers)).papers)) == list(
        map(essentials, papers)
    )


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=15)
@given(data=st.data())
def test_no_damage_to_a_file_ends_in_a_traceback(read, name, data):
    content = _SAMPLES[name]
    content = bytearray(content.encode() if isinstance(content, str) else content)
    junk = st.binary(max_size=4) | st.sampled_from([bytes([c]) for c in b'{}[]"<>,\n\\@:'])
    for _ in range(data.draw(st.integers(1, 5))):
        at = data.draw(st.integers(0, len(content)))
        content[at : at + data.draw(st.integers(0, 40))] = data.draw(junk)
    _is_read_or_refused(read, bytes(content))


@settings(max_examples=100)
@given(
    st.sampled_from([b"", b"\x1f\x8b", b"PK\x03\x04", b"\xff\xfe", b"[{", b"<?xml"]), st.binary()
)
def test_no_bytes_end_in_a_traceback(read, start, rest):
    _is_read_or_refused(read, start + rest)


_KEYS = st.sampled_from(
    "title abstract authors author year date id DOI issued date-parts content "
    "forum value paperId externalIds abstract_inverted_index authorships "
    "authors_parsed versions categories".split()
)
_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_KEYS, inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=100)
@given(st.dictionaries(_KEYS, _JSON, max_size=6))
def test_no_shape_of_json_ends_in_a_traceback(read, value):
    _is_read_or_refused(read, json.dumps({"title": "T"} | value))


def _is_read_or_refused(read, content):
    try:
        papers = read(content).papers
    except KgError as error:
        assert "export" in str(error)
    else:
        assert papers and all(paper.id and (paper.title or paper.abstract) for paper in papers)
