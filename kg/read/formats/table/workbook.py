"""Excel workbooks: every visible sheet that holds a table of papers."""

import io
import logging
import warnings
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import chain, islice
from typing import IO, Any
from zipfile import ZipFile

from kg.read import limits
from kg.read.formats import labelled, office, own_output
from kg.read.formats.table import header
from kg.read.formats.table.header import Row
from kg.read.named import text_of
from kg.read.pieces import Context, Fault, OwnOutputError, Piece, UnreadableError

XLSX, XLS = NAMES = "xlsx", "xls"
_LAST_ROW = 1_048_576
_LAST_DAY = 2_900_000  # near the year 9999

Sheet = tuple[str, Iterable[tuple[int, list[str]]]]  # its name and its numbered rows

log = logging.getLogger(__name__)


def split(file: IO[bytes], context: Context, label: str) -> Iterator[Piece | Fault]:
    with office.explaining_damage("workbook"):
        office.check(ZipFile(file))
        yield from tables_of(_sheets(file), XLSX, context, label)


def split_xls(file: IO[bytes], context: Context, label: str) -> Iterator[Piece | Fault]:
    """Yields the rows of a workbook of Excel 97 to 2003, whose container Word uses too."""
    import xlrd

    contents = file.read(limits.OFFICE_BYTES + 1)
    if len(contents) > limits.OFFICE_BYTES:
        raise UnreadableError(office.TOO_LARGE)
    with office.explaining_damage("workbook"):
        try:
            book = xlrd.open_workbook(
                file_contents=contents,
                logfile=io.StringIO(),
                ragged_rows=True,
                formatting_info=True,
            )
        except xlrd.XLRDError:
            raise UnreadableError(
                "it is an old Word file, or an encrypted or damaged Office file. "
                "Save it as docx or xlsx, without a password"
            ) from None
        sheets = [(each.name, _xls_rows(each)) for each in book.sheets() if not each.visibility]
        yield from tables_of(sheets, XLS, context, label)


def _sheets(file: IO[bytes]) -> list[Sheet]:
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):  # about styles and extensions
        book = load_workbook(file, read_only=True, keep_links=False, rich_text=True)
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return [(sheet.title, _xlsx_rows(sheet)) for sheet in visible]


def tables_of(
    sheets: Sequence[Sheet], format: str, context: Context, label: str
) -> Iterator[Piece | Fault]:
    """Yields the rows of every sheet that holds papers."""
    tables = []
    for title, values in sheets:
        rows = _rows(values, f"sheet {title}, " if len(sheets) > 1 else "")
        if top := list(islice(rows, header.ROWS_ABOVE_HEADER)):
            index = header.header_index([cells for _, cells in top], context)
            tables.append((title, index, top, rows))
    if tables and all(index is None for _, index, _, _ in tables):
        title, _, top, rows = max(tables, key=lambda t: sum(len("".join(c)) for _, c in t[2]))
        widths = [sum(map(bool, cells)) for _, cells in top]
        index = next(i for i, width in enumerate(widths) if width >= min(2, max(widths)))
        if not header.could_be_header(top[index][1]):
            raise UnreadableError("its table has no header. Add a first row that names the columns")
        tables = [(title, index, top, rows)]
    own = {
        t
        for t, index, top, _ in tables
        if index is not None and own_output.is_header(top[index][1])
    }
    if own and all(index is None or title in own for title, index, _, _ in tables):
        raise OwnOutputError
    for title, index, top, rows in tables:
        if index is None:
            log.info("%s: the sheet '%s' has no column of titles or abstracts.", label, title)
        elif title in own:
            log.info("%s", OwnOutputError(f"{label}: the sheet '{title}'").note)
        elif labelled.has_a_field_a_row((cells for _, cells in top), context):
            numbered = ((int(place.split()[-1]), cells) for place, cells in chain(top, rows))
            yield from labelled.records(labelled.row_entries(numbered), context, label)
        else:
            yield from header.records(chain(top[index:], rows), format, context, label)


def _rows(rows: Iterable[tuple[int, list[str]]], prefix: str) -> Iterator[Row]:
    return ((f"{prefix}row {n}", cells) for n, cells in rows if any(map(str.strip, cells)))


def _xls_rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    import xlrd

    def text(cell: Any, runs: list[tuple[int, int]]) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE and 0 < cell.value < _LAST_DAY:
            return _text(xlrd.xldate_as_datetime(cell.value, sheet.book.datemode))
        value = "" if cell.ctype == xlrd.XL_CELL_ERROR else _text(cell.value)
        end = len(value)
        for start, font in reversed(runs):  # each is where another font begins
            if tag := {1: "sup", 2: "sub"}.get(sheet.book.font_list[font].escapement):
                value = f"{value[:start]}<{tag}>{value[start:end]}</{tag}>{value[end:]}"
            end = start
        return value

    runs_at = sheet.rich_text_runlist_map
    for row, cells in enumerate(sheet.get_rows()):
        yield row + 1, [text(cell, runs_at.get((row, at), [])) for at, cell in enumerate(cells)]


def _xlsx_rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    """Yields the rows from openpyxl's parser, as `iter_rows` drops a cell's own superscripts."""
    from openpyxl.worksheet._reader import WorkSheetParser

    book = sheet.parent
    with sheet._get_source() as source:
        parser = WorkSheetParser(
            source,
            sheet._shared_strings,
            data_only=True,
            epoch=book.epoch,
            date_formats=book._date_formats,
            rich_text=True,
        )
        for number, row in islice(parser.parse(), _LAST_ROW):
            texts = {cell["column"]: _text(cell["value"]) for cell in row}
            if any(text.strip() for text in texts.values()):
                cells = [texts.get(column, "") for column in range(1, max(texts) + 1)]
                yield number, cells


def _text(value: Any) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, list | tuple):  # runs of text, each in its own font
        value = "".join(map(_marked_up, value))
    return text_of(value).replace("_x000D_", "")  # how Excel writes a carriage return


def _marked_up(run: Any) -> str:
    position = "" if isinstance(run, str) else run.font.vertAlign
    tag = {"superscript": "sup", "subscript": "sub"}.get(position)
    return f"<{tag}>{run}</{tag}>" if tag else str(run)
