"""A table in the terminal or in a pipe."""

import shutil
import sys
from collections.abc import Sequence

from kg.export.table import Table, are_numbers
from kg.words import one_line

_WIDEST_PADDING = 100  # a longer cell pushes the rest of its row
_MOST_WRAPPED_ROWS = 100
_NARROWEST_WRAPPED = 12


def terminal_width() -> int | None:
    """Returns None in a pipe, where a line stays whole for grep."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def table_text(table: Table) -> str:
    """Returns the table under its title. In a terminal that is too narrow, rich wraps its cells.

    Otherwise a row is one padded line: rich takes 50 ms to load, and 0.3 ms to draw each row.
    """
    lines, width = padded_lines(table), terminal_width()
    if width and len(table.rows) <= _MOST_WRAPPED_ROWS and max(map(_width, lines)) > width:
        lines = _wrapped_lines(table, width) or lines
    return "\n".join([one_line(table.title), *lines] if table.title else lines)


def padded_lines(table: Table) -> list[str]:
    """Returns a heading, a rule and a line for each row. No cell is cut."""
    columns = []
    for cells in _columns(table):
        widths = list(map(_width, cells))
        width = min(max(widths), _WIDEST_PADDING)
        pad = str.rjust if are_numbers(cells[1:]) else str.ljust
        padded = [
            pad(cell, width + len(cell) - own) for cell, own in zip(cells, widths, strict=True)
        ]
        columns.append([padded[0], "-" * width, *padded[1:]])
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)] or [""]


def _wrapped_lines(table: Table, width: int) -> list[str] | None:
    """Returns None if there are too many columns for the width, as rich would then drop text."""
    from rich import console, rule
    from rich import table as rich_table
    from rich.text import Text  # which is never read as markup

    columns = _columns(table)
    if sum(min(max(map(_width, cells)), _NARROWEST_WRAPPED) + 2 for cells in columns) - 2 > width:
        return None
    drawn = rich_table.Table(box=None, padding=(0, 2, 0, 0), pad_edge=False)
    for heading, *cells in columns:
        side: console.JustifyMethod = "right" if are_numbers(cells) else "left"
        drawn.add_column(Text(heading), justify=side, overflow="fold")
    drawn.add_row(*[rule.Rule(characters="-")] * len(columns))
    for row in list(zip(*columns, strict=True))[1:]:
        drawn.add_row(*map(Text, row))
    lines = console.Console(width=width).render_lines(drawn)
    return ["".join(piece.text for piece in line).rstrip() for line in lines]


def _columns(table: Table) -> Sequence[list[str]]:
    return [list(map(one_line, cells)) for cells in zip(table.columns, *table.rows, strict=True)]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
