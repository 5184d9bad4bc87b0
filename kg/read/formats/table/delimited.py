"""CSV, TSV and Markdown tables, with any delimiter and any rows above the header."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from kg.read import limits
from kg.read.formats import labelled
from kg.read.formats.leftovers import above_header
from kg.read.formats.table import header
from kg.read.formats.table.header import Row
from kg.read.pieces import Context, Fault, NumberedLines, Piece, UnreadableError
from kg.words import counted

NAMES = {"\t": "TSV", ",": "CSV", ";": "CSV", "|": "Markdown table"}
_MOST_LINES_IN_A_ROW = 100_000
_TAB_AFTER_MARK = re.compile(
    r"\s*(?:\w+[:：]|[(\[]?\d+[.)\]]|[•·*-])\t[^\t]+$"
)  # as Word types lists
_LABELLED_CELL = re.compile(r"[:：]\s*\S+ |^#+ |^[A-Z]\w  - ")
_MARKDOWN_RULE = re.compile(r"[\s|:-]+")

csv.field_size_limit(max(csv.field_size_limit(), 2 * limits.RECORD_CHARACTERS))


@dataclass(frozen=True, slots=True)
class Table:
    delimiter: str
    header_line: int
    label: str  # names the file in warnings
    has_a_field_a_row: bool = False

    def split(self, lines: NumberedLines, context: Context) -> Iterator[Piece | Fault]:
        if self.has_a_field_a_row:
            entries = labelled.row_entries(_ragged_rows(lines, self.delimiter))
            yield from labelled.records(entries, context, self.label)
            return
        yield from above_header("\n".join(line for _, line in islice(lines, self.header_line)))
        rows = _Rows(lines, self.delimiter)
        yield from header.records(rows, NAMES[self.delimiter], context, self.label)


def _ragged_rows(lines: NumberedLines, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader((line + "\n" for _, line in lines), delimiter=delimiter, strict=True)
    try:
        yield from ((reader.line_num, cells) for cells in reader)
    except csv.Error:
        cause = f'by line {reader.line_num}, a quote (") is not closed, or not doubled. Mend it'
        raise UnreadableError(cause) from None


def with_known_names(top: list[str], context: Context, label: str) -> Table | None:
    """Returns the table whose header is among these lines and names several fields, if any."""
    found = [
        (known, Table(delimiter, index, label))
        for known, delimiter, index in _headers(top, context)
        if known > 1
        if not any(_LABELLED_CELL.search(cell) for cell in _cells(top[index][:20_000], delimiter))
    ]
    return max(found, key=lambda each: each[0])[1] if found else None


def recognise(head: str, context: Context, label: str) -> Table | None:
    """Returns the table that the text's shape shows, where its header says little."""
    lines = head.split("\n", 300)[:300]
    if _TAB_AFTER_MARK.match(next((line for line in lines if "\t" in line), "")):
        return None
    for delimiter in ",;\t":
        if labelled.has_a_field_a_row(
            (_cells(line[:20_000], delimiter) for line in lines), context
        ):
            return Table(delimiter, 0, label, has_a_field_a_row=True)
    for _, delimiter, index in sorted(_headers(lines, context), key=lambda each: -each[0]):
        if _is_regular(lines[index:], delimiter):
            return Table(delimiter, index, label)
    return _with_unknown_names(lines, label) or _with_one_column(lines, context, label)


def _headers(lines: list[str], context: Context) -> Iterator[tuple[int, str, int]]:
    """Yields for each delimiter the most fields that a line names, the delimiter and that line."""
    for delimiter in NAMES:
        rows = [_cells(line[:20_000], delimiter) for line in lines[: header.ROWS_ABOVE_HEADER]]
        index = header.header_index([row if len(row) > 1 else [] for row in rows], context)
        if index is not None:
            yield header.known_fields(rows[index], context), delimiter, index


def _with_unknown_names(lines: list[str], label: str) -> Table | None:
    starts = [index for index, line in enumerate(lines[:20]) if line.strip(" \t,;")][:4]
    for index in starts:
        for delimiter in NAMES:
            cells = _cells(lines[index], delimiter)
            if sum(map(bool, cells)) > 1 and _is_regular(lines[index:], delimiter):
                if header.could_be_header(cells):
                    return Table(delimiter, index, label)
                if index == starts[0] and not (len(cells) == 2 and cells[0].isdigit()):
                    raise UnreadableError(
                        "it is a table without a header. Add a first row such as: title,abstract"
                    )
    return None


def _with_one_column(lines: list[str], context: Context, label: str) -> Table | None:
    """Returns a table of one quoted column. Without quotes, its rows read as well as plain text."""
    filled = [(index, line.strip()) for index, line in enumerate(lines) if line.strip()]
    for position, (index, line) in enumerate(filled[:5]):
        is_name = len(line) < 40 and header.known_fields([line.strip('"')], context)
        if is_name and not re.search(r"[:：#*]", line):
            quoted = (text for _, text in filled[position + 1 :] if text[0] == '"')
            is_csv = any(text[-1] == '"' or text.count('"') % 2 for text in quoted)
            return Table(",", index, label) if is_csv else None
    return None


def _is_regular(lines: list[str], delimiter: str) -> bool:
    """Returns whether rows are as wide as the first. Prose is told by a space after its commas."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(row for row in islice(csv.reader(lines, delimiter=delimiter), 30) if any(row))
    if len(rows) < 2:
        return False
    if delimiter == "|" and _MARKDOWN_RULE.fullmatch(lines[1]):
        return True
    regular = sum(
        len(row) == len(rows[0]) and bool(row[0] or delimiter != "\t" or len(row) > 2)
        for row in rows[1:]
        if delimiter == "\t" or not any(cell.startswith(" ") for cell in row[1:2])
    )
    return regular > 0.6 * (len(rows) - 1)


def _cells(line: str, delimiter: str) -> list[str]:
    """Returns the cells of one line, forgiving stray quotes."""
    if delimiter == "|" and line.lstrip().startswith("|"):
        cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))
        return [cell.strip().replace("\\|", "|") for cell in cells]
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=delimiter != "\t"), [])


class _Rows:
    """A quote that is never closed swallows the rows after it, so those are read again."""

    def __init__(self, lines: NumberedLines, delimiter: str) -> None:
        self._lines, self._delimiter = lines, delimiter
        self._again: deque[tuple[int, str]] = deque()
        self._searched_to = 0  # no quote closes a row before this line, so none is sought twice

    def __iter__(self) -> Iterator[Row | Fault]:
        number, line = next(self._lines)
        names = _cells(line, self._delimiter)
        yield f"line {number}", names
        is_markdown = line.lstrip().startswith("|")
        in_broken_row = False
        row: Row | Fault | None = None
        while first := self._next_line():
            number, line = first
            place = f"line {number}"
            if len(line) > limits.RECORD_CHARACTERS:
                yield Fault(place, limits.TOO_LARGE)
                continue
            if is_markdown:
                is_row = "|" in line and not _MARKDOWN_RULE.fullmatch(line)
                cells: list[str] | None = _cells(line, "|") if is_row else []
            else:
                cells = self._row(first, len(names))
            if cells is None:
                if not in_broken_row or line.count(self._delimiter) >= len(names) - 1 > 1:
                    yield Fault(place, 'a quote (") in this row is not closed, or not doubled')
                in_broken_row = True
            elif any(cell.strip() for cell in cells):
                names = cells if header.is_another_header(cells) else names
                if len(cells) == len(names):
                    in_broken_row = False
                if not in_broken_row:
                    row = _checked(place, cells, len(names), after_fault=isinstance(row, Fault))
                    yield row

    def _next_line(self) -> tuple[int, str] | None:
        return self._again.popleft() if self._again else next(self._lines, None)

    def _row(self, first: tuple[int, str], width: int) -> list[str] | None:
        line, delimiter = first[1], self._delimiter
        if '"' not in line:
            return line.split(delimiter)
        taken: list[tuple[int, str]] = []

        def lines() -> Iterator[str]:
            size = len(line)
            yield line + "\n"
            while first[0] >= self._searched_to and (following := self._next_line()):
                taken.append(following)
                size += len(following[1]) + 1
                if size > limits.RECORD_CHARACTERS or len(taken) > _MOST_LINES_IN_A_ROW:
                    return
                yield following[1] + "\n"

        spaced = delimiter != "\t"
        with suppress(csv.Error):
            cells = next(
                csv.reader(lines(), delimiter=delimiter, skipinitialspace=spaced, strict=True)
            )
            if not taken or not any(cells[width:]):
                return cells
        self._again.extendleft(reversed(taken))
        self._searched_to = taken[-1][0] if taken else self._searched_to
        if delimiter == "\t":  # Web of Science quotes nothing, so its quotes are text
            cells = line.split("\t")
            return cells if abs(len(cells) - width) <= 1 < len(cells) else None
        cells = _cells(line, delimiter)
        return cells if len(cells) == width and line.count('"') % 2 == 0 else None


def _checked(place: str, cells: list[str], width: int, after_fault: bool) -> Row | Fault:
    """Returns the row or its fault. A short row is forgiven, unless it follows a fault."""
    if any(cell.strip() for cell in cells[width:]):
        cause = f"it has {len(cells)} cells under {width} names; put quotes around its text"
        return Fault(place, cause)
    if (len(cells) == 1 and width > 2) or (after_fault and len(cells) < width - 1):
        return Fault(place, f"it has {counted(len(cells), 'cell')} under {width} names")
    return place, cells
