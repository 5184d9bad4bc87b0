"""Word documents: a table of papers, or paragraphs that are read as a file of text is."""

import re
from collections.abc import Iterator
from typing import IO, Any
from zipfile import ZipFile

from kg.read.formats import office
from kg.read.formats.table import header
from kg.read.pieces import Context, Fault, Piece

NAME = "docx"
_LEAST_WORDS = 25  # of a paragraph beside a table that could be an abstract
# python-docx's own list of runs leaves out those in tracked insertions, fields and formulas.
_RUNS = ".//w:r[not(ancestor::w:del|ancestor::w:moveFrom|ancestor::w:txbxContent)] | .//m:t"

Table = list[list[str]]
Block = str | Table


def is_body(part: str) -> bool:
    return bool(re.fullmatch(r"word/document\d?\.xml", part))


def blocks_of(file: IO[bytes]) -> list[Block]:
    """Returns the paragraphs and tables, with tracked changes accepted."""
    import docx

    with office.explaining_damage("Word file"):
        office.check(ZipFile(file))
        document = docx.Document(file)
        headings = {
            style.style_id
            for style in document.styles
            if re.fullmatch(r"Heading \d|Title", style.name or "")
        }
        outermost = "(.//w:p | .//w:tbl)[not(ancestor::w:tbl | ancestor::w:p)]"
        return [
            _table(block) if block.tag.endswith("}tbl") else _line(block, headings)
            for block in document.element.body.xpath(outermost)
        ]


def has_table_of_papers(blocks: list[Block], context: Context) -> bool:
    return any(_header_index(block, context) is not None for block in blocks)


def split_tables(blocks: list[Block], context: Context, label: str) -> Iterator[Piece | Fault]:
    """Yields the rows of each table of papers, and a fault for any prose outside them."""
    tables = 0
    for number, block in enumerate(blocks, 1):
        tables += isinstance(block, list)
        if isinstance(block, list) and (index := _header_index(block, context)) is not None:
            rows = [(f"table {tables}, row {at}", cells) for at, cells in enumerate(block, 1)]
            yield from header.records((r for r in rows[index:] if any(r[1])), NAME, context, label)
        elif len(as_text([block]).split()) >= _LEAST_WORDS:
            reason = "it is text beside a table of papers. Move it to a file of its own"
            yield Fault(f"paragraph {number}", reason)


def as_text(blocks: list[Block]) -> str:
    """Returns a line for each paragraph and cell. A row of two cells is a label and its value."""

    def row_text(cells: list[str]) -> str:
        is_labelled = len(cells) == 2 and 0 < len(cells[0]) < 20
        return f"{cells[0].rstrip(':')}: {cells[1]}" if is_labelled else "\n".join(cells)

    return "\n".join(
        block if isinstance(block, str) else "\n".join(map(row_text, block)) + "\n"
        for block in blocks
    )


def _header_index(block: Block, context: Context) -> int | None:
    if isinstance(block, str) or (index := header.header_index(block, context)) is None:
        return None
    return index if header.known_fields(block[index], context) > 1 else None


def _table(table: Any) -> Table:
    return [
        [
            text
            for cell in row.tc_lst
            for text in ["\n".join(map(_text, cell.xpath(".//w:p"))), *[""] * (cell.grid_span - 1)]
        ]
        for row in table.tr_lst
    ]


def _line(paragraph: Any, headings: set[str]) -> str:
    text = _text(paragraph)
    return f"# {text}" if paragraph.style in headings and text else text


def _text(paragraph: Any) -> str:
    text = ""
    for run in paragraph.xpath(_RUNS):
        level = run.xpath("w:rPr/w:vertAlign/@w:val") if run.tag.endswith("}r") else []
        tag = level[0][:3] if level and level[0] != "baseline" and run.text else ""
        text += f"<{tag}>{run.text}</{tag}>" if tag else run.text or ""
    return re.sub(r"</(su[bp])><\1>", "", text)
