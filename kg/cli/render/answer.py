"""The answers of `kg ask`, in each of their formats."""

import re
import sys
from collections.abc import Iterator

from kg.answers.questions import Question
from kg.cli.options import Format
from kg.cli.render.page import Page, sure
from kg.cli.render.table import padded_lines, table_text
from kg.cli.terminal import print_json
from kg.export.table import Table, csv_lines
from kg.rdf.rows import Row, Rows
from kg.words import counted

_CITATIONS = (
    ("title", "sentence", "confidence"),
    ("otherTitle", "otherSentence", "otherConfidence"),
)
_EVIDENCE = re.compile(r"(other)?(paper|title|sentence)|.*confidence", re.IGNORECASE)
_WIDEST_COLUMN = 50
_MOST_ITEMS, _MOST_ALIKE = 5, 2


def print_questions(questions: list[Question], format: Format) -> None:
    if format == Format.table:
        print(table_text(Table(["kg ask", "answers"], [(q.usage, q.asks) for q in questions])))
    else:
        columns = ["name", "argument", "needs_name", "asks"]
        print_answer(
            Rows(columns, ({c: getattr(q, c) for c in columns} for q in questions)), format
        )


def print_answer(rows: Rows, format: Format, *, whole_lists: bool = False) -> None:
    if format == Format.json:
        print_json(rows)
    elif format == Format.csv:
        cells = ([row[column] for column in rows.columns] for row in rows)
        joined = (
            [" | ".join(map(_item, c)) if type(c) is list else c for c in row] for row in cells
        )
        sys.stdout.writelines(csv_lines([rows.columns, *joined]))
    elif "alike" in rows.columns:
        _print_groups(rows, None if whole_lists else _MOST_ALIKE)
    elif rows:
        _print_text(rows, None if whole_lists else _MOST_ITEMS)


def _item(item: str | Row) -> str:
    return item if isinstance(item, str) else _quoted(item)


def _quoted(row: Row) -> str:
    return f"“{row['sentence']}” — {row['title']}" + (f" ({row['year']})" if row["year"] else "")


def _print_groups(rows: Rows, most: int | None) -> None:
    """Prints each group's heading, and under it some of the sentences that say the same."""
    page = Page()
    for row in rows:
        count = counted(row["papers"], "paper")
        page.line(f"{row['kind'].capitalize()}, {count} {sure(row['confidence'])}: {_quoted(row)}")
        for other in row["alike"][:most]:
            page.line(_quoted(other), 2)
        if most and (rest := row["alike"][most:]):
            page.line(f"and {len(rest):,} more, which --limit 0 lists", 2)
        print()


def _print_text(rows: Rows, most: int | None) -> None:
    """Prints a table of the short columns. Under each row stand its long ones and its evidence."""
    first, *others = (column for column in rows.columns if not _EVIDENCE.fullmatch(column))
    long = [column for column in others if any(_is_long(row[column]) for row in rows)]
    short = [first, *(column for column in others if column not in long)]
    cells = [[row[column] for column in short] for row in rows]
    heading, rule, *lines = padded_lines(Table(list(map(_in_words, short)), cells))
    page = Page()
    print(heading, rule, sep="\n")
    for row, line in zip(rows, lines, strict=True):
        print(line)
        for note in _notes(row, long, most):
            page.line(note, 2)
        print()


def _notes(row: Row, columns: list[str], most: int | None) -> Iterator[str]:
    for column in filter(row.get, columns):
        items = row[column] if isinstance(row[column], list) else [row[column]]
        more = f"; and {len(items) - most:,} more" if most and items[most:] else ""
        listed = "; ".join(items[:most]) + more
        yield f"{_in_words(column)}: {listed} {sure(row.get(f'{column}Confidence'))}"
    for title, sentence, confidence in _CITATIONS:
        if row.get(title) and sentence not in row:
            yield f"latest: {row[title]}"
        elif row.get(title):
            quoted = "(in the title)" if row[sentence] == row[title] else f"“{row[sentence]}”"
            yield f"{sure(row.get(confidence))} {quoted} — {row[title]}"


def _is_long(value: object) -> bool:
    return isinstance(value, list) or len(str(value)) > _WIDEST_COLUMN


def _in_words(column: str) -> str:
    return re.sub("(?=[A-Z])", " ", column).lower()
