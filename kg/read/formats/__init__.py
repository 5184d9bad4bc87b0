"""The formats, told apart by content. Each cuts a file into pieces, and reads one piece alone."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from kg.read.dates import day_month_order
from kg.read.formats import (
    bibtex,
    labelled,
    mixed,
    own_output,
    replies,
    tagged,
    unread,
    word,
    xml_exports,
    xml_records,
)
from kg.read.formats.json import document, services, values
from kg.read.formats.pdf import document as pdf
from kg.read.formats.table import delimited, html, parquet, workbook
from kg.read.formats.text import papers, unknown_exports
from kg.read.named import named_fields
from kg.read.pieces import Context, Fault, Fields, OwnOutputError, Piece, UnreadableError
from kg.read.stream import TextStream

_SAMPLE_PIECES = 50


def split(stream: TextStream, context: Context, label: str) -> Iterator[Piece | Fault]:
    """Returns the pieces of a file. `label` names it in warnings."""
    head = stream.head
    if not head.strip():
        raise UnreadableError("it is empty. Export the papers again")
    if head.lstrip().startswith("{\\rtf"):
        raise UnreadableError("it is rich text (RTF). Save it as plain text")
    if reason := replies.in_text(head):
        raise UnreadableError(reason)
    if own_output.is_text(head):
        raise OwnOutputError
    if document.recognises(head):
        order = day_month_order(re.findall(r'"(\d\d?[/-]\d\d?[/-]\d{4})', head))
        pieces = document.split(stream, {**context, "order": order} if order else context)
    elif export := xml_exports.recognise(head):
        pieces = export.split(stream, context)
    elif html.recognises(head, context):
        pieces = html.split(stream, context, label)
    elif xml_records.recognises(head):
        pieces = xml_records.split(stream, context)
    else:
        first, is_table = _first_format(head, context, label)
        pieces = mixed.split(stream.lines(), context, first, has_quotes=is_table)
    return checked(pieces, label)


def checked(pieces: Iterator[Piece | Fault], label: str) -> Iterator[Piece | Fault]:
    """Yields the pieces, with a warning for each field that the first ones hold but do not give."""
    sample, read, context = [], [], dict[str, str]()
    for piece in islice(pieces, _SAMPLE_PIECES):
        if isinstance(piece, Piece) and piece.format in _NAMED:
            with suppress(UnreadableError):
                read.append(parse(piece))
                sample.append(_NAMED[piece.format](piece.raw))
                context |= piece.context
        yield piece
    if sample:
        unread.warn_of_missed(sample, read, context, label)
    yield from pieces


def parse(piece: Piece) -> Fields:
    """Returns the fields of one piece, before any cleaning."""
    if piece.decoded is not None:
        return services.fields_of(piece.decoded, piece.context)
    if piece.format in _PARSERS:
        return _PARSERS[piece.format](piece.raw, piece.context)
    if piece.format in _NAMED:
        return named_fields(_NAMED[piece.format](piece.raw), piece.context)
    raise UnreadableError(f"its format, {piece.format}, is unknown to this version of kg")


def _first_format(head: str, context: Context, label: str) -> tuple[mixed.Splitter, bool]:
    """Returns the reader for the start of a file of lines, and whether that is a table.

    The order matters: a cell may quote BibTeX or labels, and anything is text.
    """
    starts: list[tuple[int | None, mixed.Splitter]] = [(bibtex.start_in(head), bibtex.split)]
    starts += [(each.start_in(head), each.split) for each in tagged.FORMATS]
    found = [(line, splitter) for line, splitter in starts if line is not None]
    start, known = min(found, key=lambda each: each[0], default=(len(head), None))
    table = delimited.with_known_names(head.split("\n", 50)[: min(start, 50)], context, label)
    if table:
        return table.split, True
    if known:
        return known, False
    unknown_exports.refuse_by_mark(head)
    if export := labelled.recognise(head, context, label):
        return export.split, False
    if table := delimited.recognise(head, context, label):
        return table.split, True
    return papers.reader_of(head), False


def _from_json(raw: str, context: Context) -> Fields:
    return services.fields_of(values.DECODER.decode(raw), context)


def _from_text(raw: str, context: Context) -> Fields:
    return named_fields(values.DECODER.decode(raw), context)


# Libraries store these names with each record, so a name is never changed or dropped.
_PARSERS: dict[str, Callable[[str, Context], Fields]] = {
    bibtex.NAME: bibtex.parse,
    **{each.name: each.parse for each in tagged.FORMATS},
    **dict.fromkeys(xml_records.NAMES, xml_records.parse),
    **{each.name: each.parse for each in xml_exports.EXPORTS},
    pdf.NAME: pdf.parse,
    parquet.NAME: _from_json,
    **dict.fromkeys((document.JSON, document.JSON_LINES, *services.SERVICES), _from_json),
    **dict.fromkeys((papers.TEXT, papers.MARKDOWN), _from_text),
}
# These hold values under names that are the user's or a database's own.
_NAMED: dict[str, Callable[[str], dict[str, Any]]] = {
    **dict.fromkeys((document.JSON, document.JSON_LINES, parquet.NAME), values.DECODER.decode),
    **dict.fromkeys((*delimited.NAMES.values(), *workbook.NAMES), values.DECODER.decode),
    **dict.fromkeys((html.NAME, word.NAME), values.DECODER.decode),
    labelled.NAME: labelled.values_of,
}
