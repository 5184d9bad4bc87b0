import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kg
from kg.errors import KgError
from kg.read.decoding import CHUNK, Decoder, decoded

PROSE = "We propose a method that draws the maps of towns from the notes of their visitors. " * 12


def ris(author):
    return f"TY  - JOUR\nTI  - Maps\nAU  - {author}\nAB  - {PROSE}\nER  - \n"


WESTERN = ["Müller", "José", "Peña", "naïve", "Hélène", "Søren", "Assunção", "10³", "£5", "it’s"]
SAVED = [
    *((word, "windows-1252") for word in WESTERN),
    *((word, "windows-1250") for word in ["Łukasz", "Michał Wójcik", "Dvořák"]),
    *((word, "gb18030") for word in ["张伟", "王芳", "Müller", "José", "Gödel", "it’s", "Łukasz"]),
    *((word, code) for word in ["é", "张伟", "Vale"] for code in ["utf-16-le", "utf-16-be"]),
]


@pytest.mark.parametrize(("word", "encoding"), SAVED)
def test_one_word_tells_the_encoding_which_is_named_as_a_guess(read, caplog, word, encoding):
    (record,) = read(ris(word).encode(encoding)).records
    assert (record.paper.authors, record.guessed_encoding) == ((word,), encoding)
    assert f"guessed to be {encoding}" in caplog.text
    short = f"title\n{word}"
    assert decoded(short.encode(encoding)) == short


@given(st.lists(st.sampled_from([*WESTERN, "Åberg", "20 °C", "café"]), min_size=2))
def test_western_words_together_stay_western(words):
    text = ris(" ".join(words))
    assert decoded(text.encode("windows-1252")) == text


@given(
    st.text(st.characters(exclude_categories=["Cs", "Cc", "Cf", "Cn"]), max_size=30),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_unicode_is_no_guess(text, encoding):
    decoder = Decoder()
    assert "".join(decoder.chunks(io.BytesIO(text.encode(encoding)).read)) == text
    assert not decoder.guess


@pytest.mark.parametrize("encoding", ["utf-8", "windows-1252", "gb18030"])
@pytest.mark.parametrize("before", [CHUNK - 2, 3 * CHUNK])
def test_the_first_accent_may_come_late_or_between_two_chunks(encoding, before):
    text = " " * before + "Müller, " + "and " * CHUNK + "Gödel"
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
def test_a_file_of_many_different_words(encoding):
    text = " ".join(f"本文提出了第{number}种方法" for number in range(30_000))
    assert decoded(text.encode(encoding)) == text


def test_a_file_is_read_as_it_is_needed():
    file = io.BytesIO("é\n".encode() * 4 * CHUNK)
    next(Decoder().chunks(file.read))
    assert file.tell() == 2 * CHUNK


@pytest.mark.parametrize(("word", "encoding"), [("Иванов", "cp1251"), ("山田", "Shift_JIS")])
def test_a_given_encoding_settles_it(read, caplog, word, encoding):
    (record,) = read(ris(word).encode(encoding), encoding=encoding).records
    assert (record.paper.authors, record.guessed_encoding, caplog.text) == ((word,), "", "")


def test_a_build_names_its_guess_and_takes_the_given_encoding_in_its_place(project):
    Path("maps.ris").write_bytes(ris("Иванов").encode("cp1251"))
    assert "which is a guess" in project.kg("build", "maps.ris").stdout
    assert "guess" not in project.kg("build", "maps.ris", "--encoding", "cp1251").stdout
    names = kg.open().query("SELECT ?name { ?paper dcterms:creator ?name }")
    assert names == [{"name": "Иванов"}]


def test_bytes_that_the_encoding_lacks_are_reported(read, caplog):
    read(ris("Jos\ufffd"))
    assert not caplog.text
    read(ris("José").encode("cp1252"), encoding="utf-8")
    assert "line 1: some bytes could not be decoded" in caplog.text


@pytest.mark.parametrize("name", ["latin-99", "hex", "rot13", "idna", "a\0"])
def test_what_is_no_encoding_is_refused(read, name):
    with pytest.raises(KgError, match="not the name of an encoding"):
        read(ris("Vale"), encoding=name)
