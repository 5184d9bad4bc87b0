"""Tables as text, in which a cell stays a cell and never becomes a formula or markup."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO

from kg.export.formulas import without_formula
from kg.words import printable

_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~$&@]")


def one_line(value: object) -> str:
    return "" if value is None else printable(" ".join(str(value).split()))


def csv_lines(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Yields a line of CSV for each row, with no cell that a spreadsheet takes for a formula."""
    line = StringIO()
    writer = csv.writer(line, lineterminator="\n")
    for row in rows:
        writer.writerow([without_formula(one_line(cell)) for cell in row])
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def markdown_text(value: object) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", one_line(value))


def aligned(header: Sequence[str], rows: Iterable[Sequence[object]], widest: int = 60) -> list[str]:
    """A heading, a rule, and a line for each row. Nothing is cut: a wider cell pushes the rest."""
    table = [list(header), *([one_line(cell) for cell in row] for row in rows)]
    widths = [min(widest, max(map(_width, column))) for column in zip(*table, strict=True)]
    table.insert(1, ["-" * width for width in widths])
    return [
        "  ".join(
            cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in table
    ]


def _width(cell: str) -> int:
    if cell.isascii():
        return len(cell)
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in cell
    )
