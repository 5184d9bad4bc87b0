"""Keeps a spreadsheet from running text as a formula, by the apostrophe that OWASP advises."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO

_SIGN = "[-=+@－＝＋＠]"
# Where the decimal sign is a comma, Excel starts a new cell after each semicolon.
_FORMULA = re.compile(rf"^(?=\s*{_SIGN})|;(?={_SIGN})")
_MAYBE_FORMULA = re.compile(rf'[\n\t,;]"?\s*{_SIGN}')
_NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?%?", re.ASCII)
# Group 1 is a quoted cell's text, and group 2 a bare one's.
_CELLS = {
    "csv": re.compile(r'"((?:[^"]|"")*+)"|([^,\r\n]+)'),
    "tsv": re.compile(r'"((?:[^"\\]|\\.)*+)"[^\t\n]*|([^\t\n]+)'),
}


def without_formula(cell: str) -> str:
    """Returns the cell with an apostrophe wherever a formula could start. A number stays one."""
    if ";" not in cell and cell[:1].isalnum():  # most cells, and searching them is slow
        return cell
    return cell if _NUMBER.fullmatch(cell) else _FORMULA.sub(r"\g<0>'", cell)


@contextmanager
def formulas_escaped(out: BinaryIO, format: str) -> Iterator[Callable[[bytes], object]]:
    """Gives a function that passes a query's answer on to `out`, a piece at a time.

    In the W3C's CSV and TSV it escapes formulas. It leaves other formats as they are.
    """
    if format not in _CELLS:
        yield out.write
        return
    pending = bytearray()

    def write(piece: bytes) -> None:
        pending.extend(piece)
        end = pending.rfind(b"\n") + 1
        is_within_quotes = format == "csv" and pending.count(b'"', 0, end) % 2
        if not is_within_quotes:
            rows = pending[:end].decode()
            if _MAYBE_FORMULA.search("\n" + rows):
                rows = _CELLS[format].sub(_escaped_cell, rows)
            out.write(rows.encode())
            del pending[:end]

    yield write
    out.write(pending)  # the word that answers an ASK


def _escaped_cell(cell: re.Match[str]) -> str:
    if cell[1] is None:
        return without_formula(cell[2])
    return '"' + without_formula(cell[1]) + cell[0][len(cell[1]) + 1 :]
