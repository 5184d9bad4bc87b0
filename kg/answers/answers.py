"""An answer to a ready-made question: its rows, and how they read in a terminal."""

import re
import textwrap
from collections.abc import Iterator

from kg.export.cells import aligned, one_line
from kg.folder import Generation
from kg.rdf.query import run_query
from kg.rdf.rows import Row, Rows

SEPARATOR = " | "
_JOINED = re.compile(rf'separator="{re.escape(SEPARATOR)}"\) AS \?(\w+)')
_CITATIONS = (("paper", "title", "sentence"), ("otherPaper", "otherTitle", "otherSentence"))
_WIDEST_COLUMN = 50
_MOST_ITEMS = 5


def answer(generation: Generation, sparql: str) -> Rows:
    rows = run_query(generation, sparql)
    assert isinstance(rows, Rows)
    return with_lists(rows, sparql)


def with_lists(rows: Rows, sparql: str) -> Rows:
    """Splits what GROUP_CONCAT joined, and sorts it, as SPARQL leaves that order open."""
    for column in _JOINED.findall(sparql):
        for row in rows:
            row[column] = sorted(filter(None, (row[column] or "").split(SEPARATOR)))
    return rows


def readable(rows: Rows, width: int | None) -> Iterator[str]:
    """A table of the short columns. Under each row stand its long ones, and what it cites."""
    cited = {column for citation in _CITATIONS for column in citation}
    first, *others = (column for column in rows.columns if column not in cited)
    long = [column for column in others if any(_is_long(row[column]) for row in rows)]
    short = [first, *(column for column in others if column not in long)]
    heading, rule, *lines = aligned(
        [_in_words(column) for column in short], ([row[column] for column in short] for row in rows)
    )
    yield from (heading, rule)
    for row, line in zip(rows, lines, strict=True):
        yield line
        for note in map(one_line, _notes(row, long)):
            yield from textwrap.wrap(
                note,
                max(width, 40) if width else len(note) + 4,
                initial_indent=" " * 4,
                subsequent_indent=" " * 6,
                break_long_words=False,
                break_on_hyphens=False,
            )
        yield ""


def _notes(row: Row, columns: list[str]) -> Iterator[str]:
    for column in columns:
        if value := row[column]:
            items = value if isinstance(value, list) else [value]
            more = f"; and {len(items) - _MOST_ITEMS} more" if items[_MOST_ITEMS:] else ""
            yield f"{_in_words(column)}: {'; '.join(items[:_MOST_ITEMS])}{more}"
    for _, title, sentence in _CITATIONS:
        if row.get(title):
            quoted = "(in the title)" if row[sentence] == row[title] else f"“{row[sentence]}”"
            yield f"{quoted} — {row[title]}"


def _is_long(value: object) -> bool:
    return isinstance(value, list) or len(one_line(value)) > _WIDEST_COLUMN


def _in_words(column: str) -> str:
    return re.sub("(?=[A-Z])", " ", column).lower()
