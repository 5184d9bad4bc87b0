"""From the rows of any table to records: finding the header, and the column of abstracts."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice

from kg.read.columns import chosen_columns, known_field, match_columns
from kg.read.formats import unread
from kg.read.pieces import Context, Fault, Piece

Row = tuple[str, list[str]]  # its place and its cells

ROWS_ABOVE_HEADER = 50
_SAMPLE_ROWS = 500


def could_be_header(cells: Sequence[str]) -> bool:
    return any(cells) and all(len(cell) <= 120 for cell in cells)


def known_fields(cells: Sequence[str], context: Context) -> int:
    """Returns how many fields a row names, if a title or an abstract is among them."""
    if not could_be_header(cells):
        return 0
    columns = match_columns(tuple(cells), chosen_columns(context))
    return len(columns) if "abstract" in columns or "title" in columns else 0


def header_index(rows: Sequence[Sequence[str]], context: Context) -> int | None:
    """Returns the row that names most fields. A title such as "Abstracts" may name one too."""
    scores = [
        (known, sum(map(bool, cells)) > 1)
        if (known := known_fields(cells, context))
        else (0, False)
        for cells in rows[:ROWS_ABOVE_HEADER]
    ]
    for index, cells in enumerate(rows[:ROWS_ABOVE_HEADER]):  # the first of two joined tables
        if scores[index][0] >= max(2, len(cells) / 2) and is_another_header(cells):
            return index
    best = max(scores, default=(0, False))
    return scores.index(best) if best[0] else None


def is_another_header(cells: Sequence[str]) -> bool:
    """Returns whether a row further down is the header of a table that was joined to the first."""
    if not could_be_header(cells):
        return False
    fields = set(map(known_field, cells)) - {None}
    return len(fields) > 1 and bool(fields & {"title", "abstract"})


def records(
    rows: Iterable[Row | Fault], format: str, context: Context, label: str
) -> Iterator[Piece | Fault]:
    """Yields a piece for each row after the first, which is the header."""
    header: list[str] = []

    def header_of(row: Row | Fault) -> list[str]:
        nonlocal header
        if not isinstance(row, Fault) and (not header or is_another_header(row[1])):
            header = [name.strip() for name in row[1]]
        return header

    for names, table in groupby(rows, header_of):
        yield from _under(names, table, format, context, label)


def _under(
    header: list[str], rows: Iterator[Row | Fault], format: str, context: Context, label: str
) -> Iterator[Piece | Fault]:
    top = list(islice(rows, _SAMPLE_ROWS))
    sample = [_by_name(header, row[1]) for row in top[1:] if not isinstance(row, Fault)]
    context = unread.settled(header, sample, context, label)
    meaningful = set(chain(*match_columns(tuple(header), chosen_columns(context)).values()))
    empty = dict.fromkeys((name for name in header if name in meaningful), "")
    for row in chain(top, rows):
        if isinstance(row, Fault):
            yield row
        elif [cell.strip() for cell in row[1][: len(header)]] != header:
            values = empty | _by_name(header, row[1])
            yield Piece(format, json.dumps(values, ensure_ascii=False), row[0], context)


def _by_name(header: list[str], cells: list[str]) -> dict[str, str]:
    values: dict[str, str] = {}
    for name, cell in zip(header, cells, strict=False):
        if cell:
            values.setdefault(name, cell)
    return values
