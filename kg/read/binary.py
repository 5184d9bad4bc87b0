"""The formats that are no text, and whose libraries need a file that they can seek in."""

import io
import re
from collections.abc import Callable, Iterator
from typing import IO
from zipfile import ZipFile

from kg.read import formats
from kg.read.formats import word
from kg.read.formats.pdf import document as pdf
from kg.read.formats.table import parquet, workbook
from kg.read.pieces import Context, Fault, Piece
from kg.read.stream import TextStream

Splitter = Callable[[IO[bytes], Context, str], Iterator[Piece | Fault]]

# Other bytes may precede a PDF's header, or have spoilt it. An archive's would include a zero.
_PDF = re.compile(rb"(?:\xef\xbb\xbf)?\s*%PDF-|[^\0]*?[\r\n]\d+ 0 obj\s*<<")


def reader_of(start: bytes) -> Splitter | None:
    """Returns the reader of a file that begins with these bytes."""
    if _PDF.match(start):
        return pdf.split
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        return _checked(workbook.split_xls)
    return _checked(parquet.split) if start.startswith(b"PAR1\x15") else None


def reader_of_zip(archive: ZipFile) -> Splitter | None:
    """Returns the reader of a zip that is one document."""
    if "xl/workbook.xml" in archive.NameToInfo:
        return _checked(workbook.split)
    return _word if any(map(word.is_body, archive.NameToInfo)) else None


def _checked(split: Splitter) -> Splitter:
    return lambda file, context, label: formats.checked(split(file, context, label), label)


def _word(file: IO[bytes], context: Context, label: str) -> Iterator[Piece | Fault]:
    """Returns the rows of the document's tables of papers, or else what its text gives."""
    blocks = word.blocks_of(file)
    if word.has_table_of_papers(blocks, context):
        return formats.checked(word.split_tables(blocks, context, label), label)
    text = io.BytesIO(word.as_text(blocks).encode())
    return formats.split(TextStream(text.read, "utf-8"), context, label)
