import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.export.formulas import formulas_escaped, without_formula
from kg.export.table import csv_lines
from kg.words import one_line

CELLS = st.lists(st.text(st.sampled_from('=+-@\t\r\n ",;aé1')), min_size=2, max_size=6)


def is_live(cell):
    first, *others = cell.split(";")
    signs = tuple("=+-@")
    starts = first.lstrip().startswith(signs) or any(part.startswith(signs) for part in others)
    return starts and not cell[1:].isdigit()


@pytest.mark.parametrize("cell", ["-5", "-0.25", "+3", "-.5", "-1e-05", "-2.5E3", "-4%", "a; -b"])
def test_numbers_and_plain_text_stay_as_they_are(cell):
    assert without_formula(cell) == cell


@pytest.mark.parametrize("cell", ["=1", "-1+1", "-1-2", "@A1", "+A1", "\t=1", "＝1", "-INF"])
def test_a_formula_becomes_text(cell):
    assert without_formula(cell) == "'" + cell


@given(CELLS)
def test_a_row_stays_one_line_and_no_cell_is_a_formula(cells):
    [line] = csv_lines([cells])
    [row] = csv.reader(line.splitlines())
    assert len(row) == len(cells) and not any(map(is_live, row))


@given(CELLS, st.integers(1, 9))
def test_an_answer_only_gains_apostrophes_however_it_is_cut_into_pieces(cells, size):
    csv.writer(text := io.StringIO()).writerows([cells, cells])
    data = text.getvalue().encode()
    with formulas_escaped(out := io.BytesIO(), "csv") as write:
        for start in range(0, len(data), size):
            write(data[start : start + size])
    assert out.getvalue().replace(b"'", b"") == data
    rows = csv.reader(io.StringIO(out.getvalue().decode(), newline=""))
    assert not any(is_live(cell) for row in rows for cell in row)


@pytest.mark.parametrize(
    ("format", "row"),
    [
        ("csv", ["'=1+1", "-3", "-0.5", '\'@a,"b"', "'-x", "a;'=b"]),
        ("tsv", ['"\'=1+1"', "-3", "-0.5", '"\'@a,\\"b\\""', '"\'-x"@en', '"a;\'=b"']),
    ],
)
def test_a_query_leaves_no_formula_live(on_field, format, row):
    query = """SELECT * { VALUES (?a ?b ?c ?d ?e ?f) {
        ("=1+1" -3 -0.5 '@a,"b"' "-x"@en "a;=b") } }"""
    line = on_field("query", query, "--format", format).stdout.splitlines()[1]
    assert (next(csv.reader([line])) if format == "csv" else line.split("\t")) == row
    assert on_field("query", "ASK {}", "--format", format).stdout.strip() == "true"


@given(
    st.lists(st.text(st.sampled_from("aaaa1_/| =＋;\n\xa0"), max_size=3), min_size=2, max_size=3)
)
def test_a_row_is_written_as_its_cells_would_be_one_by_one(cells):
    assert next(csv.reader(csv_lines([cells]))) == [without_formula(one_line(c)) for c in cells]
