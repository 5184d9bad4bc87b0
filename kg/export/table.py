"""The one record of a table, and its formats. In each, a cell stays text and is never markup."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from io import StringIO
from typing import NamedTuple

from kg.export.formulas import without_formula
from kg.words import one_line

_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~$&@]")
_PANDOC_KEY = re.compile(r"\w+(?:[:./+&?-]\w+)*")
_ODD_START = re.compile(r"\|[^\w|/]")
_NUMBER = re.compile(r"[-+<]?[\d,.]*%?")


class Citation(NamedTuple):
    """A cell that cites a paper by a key that Markdown and LaTeX can take as it stands."""

    key: str
    text: str
    short_text: str  # for where the citation leads to the title


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]  # None is an empty cell
    title: str = ""
    sections: Sequence[tuple[int, str]] = ()  # in a document, headings with the row under each

    @classmethod
    def of(cls, records: Sequence[dict[str, str]], title: str = "") -> "Table":
        """Returns a table of records that have the same keys, without its empty columns."""
        columns = [
            name for name in (records[0] if records else ()) if any(r[name] for r in records)
        ]
        return cls(columns, [[record[name] for name in columns] for record in records], title)


def are_numbers(cells: Iterable[str]) -> bool:
    """Returns whether a column holds only numbers, which are aligned to the right."""
    return all(map(_NUMBER.fullmatch, cells))


def csv_lines(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Yields a line of CSV for each row, with no cell that a spreadsheet takes for a formula."""
    line = StringIO()
    writer = csv.writer(line, lineterminator="\n")
    for row in rows:
        cells = ["" if cell is None else str(cell) for cell in row]
        writer.writerow(cells if _are_plain(cells) else map(_csv_cell, cells))
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def _are_plain(cells: Sequence[str]) -> bool:
    """Says, for a whole row at once, that `_csv_cell` would change nothing. Most rows are so."""
    row = f"|{'|'.join(cells)}|"
    is_one_line = row.isprintable() and "  " not in row and " |" not in row
    return is_one_line and ";" not in row and not _ODD_START.search(row)


@lru_cache(maxsize=4096)  # neighbouring rows repeat their paper, its sentences and its entities
def _csv_cell(text: str) -> str:
    return without_formula(one_line(text))


def markdown_lines(table: Table) -> Iterator[str]:
    """Yields a pipe table with its caption and citations as Pandoc reads them."""
    sections = dict(table.sections)
    for number, row in enumerate((table.columns, ["---"] * len(table.columns), *table.rows), -2):
        if number in sections:
            yield f"| **{markdown_text(sections[number])}** |{' |' * (len(row) - 1)}\n"
        yield f"| {' | '.join(map(markdown_text, row))} |\n"
    yield f"\nTable: {markdown_text(table.title)}\n"


def markdown_text(cell: object) -> str:
    if isinstance(cell, Citation):
        key = cell.key if _PANDOC_KEY.fullmatch(cell.key) else f"{{{cell.key}}}"
        return f"{markdown_text(cell.text)} [@{key}]"
    return _MARKDOWN.sub(lambda sign: "\\" + sign[0], one_line(cell))
