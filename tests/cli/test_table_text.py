from hypothesis import given
from hypothesis import strategies as st

from kg.cli.render import table as render
from kg.export.table import Table
from kg.words import one_line

WIDE = Table(["name", "n"], [["[red]a[/red] :smile: \x1b[2J " + "word " * 12, 5], ["中文", 1234]])


def test_in_a_pipe_a_row_is_one_line_with_its_numbers_to_the_right():
    table = Table(["name", "n"], [["two\nlines", 5], ["中文", 1234], [None, None]], "Title")
    assert render.table_text(table).splitlines() == [
        "Title",
        "name          n",
        "---------  ----",
        "two lines     5",
        "中文       1234",
    ]


def test_a_narrow_terminal_wraps_cells_and_reads_no_markup(monkeypatch):
    monkeypatch.setattr(render, "terminal_width", lambda: 40)
    text = render.table_text(WIDE)
    assert max(map(len, text.splitlines())) <= 40
    assert "[red]a[/red] :smile: \ufffd[2J" in text and text.count("word") == 12


@given(st.integers(1, 12), st.integers(10, 120), st.data())
def test_no_width_loses_a_character(monkeypatch, columns, width, data):
    monkeypatch.setattr(render, "terminal_width", lambda: width)
    row = st.lists(st.text("ab中[/]\\ 1", max_size=60), min_size=columns, max_size=columns)
    rows = data.draw(st.lists(row, max_size=3))
    text = render.table_text(Table(["h"] * columns, rows))
    given_text = "".join(one_line(cell) for row in rows for cell in row)
    assert all(text.count(sign) == given_text.count(sign) for sign in "ab中[/]\\1")
