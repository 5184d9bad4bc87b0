"""Excel workbooks: every visible sheet that holds a table of papers."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import chain, islice
from typing import IO, Any
from xml.parsers import expat
from zipfile import ZipFile

from kg.read import limits
from kg.read.formats import labelled, own_output
from kg.read.formats.table import header
from kg.read.formats.table.header import Row
from kg.read.named import text_of
from kg.read.pieces import Context, Fault, OwnOutputError, Piece, UnreadableError

NAME = "xlsx"
_LAST_ROW = 1_048_576

log = logging.getLogger(__name__)


def recognises(archive: ZipFile) -> bool:
    return "xl/workbook.xml" in archive.NameToInfo


def split(file: IO[bytes], context: Context, label: str) -> Iterator[Piece | Fault]:
    try:
        _check(ZipFile(file))
        yield from _sheets(file, context, label)
    except (UnreadableError, OwnOutputError, MemoryError):
        raise
    except Exception as error:  # openpyxl lets out whatever a damaged part causes
        cause = str(error).partition("\n")[0][:100]
        raise UnreadableError(f"the workbook is damaged ({cause}). Save it again") from None


def _check(archive: ZipFile) -> None:
    for part in archive.infolist():
        is_streamed = part.filename.startswith(("xl/worksheets/", "xl/media/"))
        if not is_streamed and part.file_size > limits.WORKBOOK_STRINGS:
            raise UnreadableError(
                f"its text is past the limit of {limits.WORKBOOK_STRINGS // 10**6} MB for a "
                "workbook. Save it as CSV"
            )
        with archive.open(part) as content, suppress(StopIteration, expat.ExpatError):
            _parser_of_prolog().ParseFile(content)


def _parser_of_prolog() -> expat.XMLParserType:
    """Returns a parser that refuses a document type, whose entities openpyxl would expand."""

    def refuse(*_: object) -> None:
        raise UnreadableError("it declares XML entities, which are never expanded. Save it again")

    def stop(*_: object) -> None:
        raise StopIteration

    parser = expat.ParserCreate()
    parser.StartDoctypeDeclHandler, parser.StartElementHandler = refuse, stop
    return parser


def _sheets(file: IO[bytes], context: Context, label: str) -> Iterator[Piece | Fault]:
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):  # about styles and extensions
        book = load_workbook(file, read_only=True, keep_links=False, rich_text=True)
    tables = []
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            rows = _rows(sheet, f"sheet {sheet.title}, " if len(book.worksheets) > 1 else "")
            if top := list(islice(rows, header.ROWS_ABOVE_HEADER)):
                index = header.header_index([cells for _, cells in top], context)
                tables.append((sheet.title, index, top, rows))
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
            yield from header.records(chain(top[index:], rows), NAME, context, label)


def _rows(sheet: Any, prefix: str) -> Iterator[Row]:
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
                yield f"{prefix}row {number}", cells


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
