"""A table in HTML, which CNKI and other databases export under the name of an Excel file."""

import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from itertools import dropwhile, islice

from kg.read import limits
from kg.read.formats.table import header
from kg.read.formats.table.header import Row
from kg.read.pieces import Context, Fault, Piece, UnreadableError
from kg.read.stream import TextStream

NAME = "HTML table"
_OPENING = re.compile(r"\s*<(?:!doctype html|html|meta|table|head|body|style)\b", re.IGNORECASE)


def recognises(head: str, context: Context) -> bool:
    """Returns whether the text is HTML with a table whose header names fields of papers."""
    if not _OPENING.match(head):
        return False
    top = islice(_rows([head]), header.ROWS_ABOVE_HEADER)
    return any(header.known_fields(cells, context) > 1 for _, cells in top)


def split(stream: TextStream, context: Context, label: str) -> Iterator[Piece | Fault]:
    rows = dropwhile(lambda row: header.known_fields(row[1], context) < 2, _rows(stream.chunks()))
    return header.records(rows, NAME, context, label)


def _rows(chunks: Iterable[str]) -> Iterator[Row]:
    parser, number = _Parser(), 0
    for chunk in chunks:
        parser.feed(chunk)
        if parser.size + len(parser.rawdata) > limits.RECORD_CHARACTERS:
            raise UnreadableError(limits.TOO_LARGE)
        for cells in parser.rows:
            yield f"row {(number := number + 1)}", cells
        parser.rows.clear()
    if any(parser.cells):
        raise UnreadableError("the file ends inside a row, so it is cut short. Export it again")


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self.cells: list[str] = []
        self.size = 0
        self._is_in_cell = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("td", "th"):
            self.cells.append("")
            self._is_in_cell = True
        elif tag == "tr":
            self.handle_endtag(tag)
        elif tag in ("br", "p", "div", "sup", "sub"):
            self.handle_data(f"<{tag}>" if tag.startswith("su") else " ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("sup", "sub"):
            self.handle_data(f"</{tag}>")
        elif tag in ("td", "th", "tr", "table"):
            self._is_in_cell = False
        if tag in ("tr", "table"):
            if any(cells := [" ".join(cell.split()) for cell in self.cells]):
                self.rows.append(cells)
            self.cells, self.size = [], 0

    def handle_data(self, data: str) -> None:
        if self._is_in_cell:
            self.cells[-1] += data
            self.size += len(data)
