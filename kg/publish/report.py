"""`build-report.csv`: every record that the library was given, with its place and its fate."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from kg.export.table import csv_lines
from kg.graph.iris import paper_id
from kg.library.database import Library
from kg.library.entries import Entry
from kg.library.removed import left_out_records
from kg.library.stored import broken_records
from kg.read.paths import STANDARD_INPUT
from kg.reuse import Memo, digest

HEADER = ("outcome", "file", "place", "reason", "title", "abstract-kg id", "arrived", "record")


def write_build_report(
    path: Path,
    papers: Sequence[Entry],
    skipped: Mapping[str, str | None],
    library: Library,
    memo: Memo,
) -> None:
    """Writes the report. `skipped` says by a paper's id why its text was not read, if it wasn't."""
    rows: list[tuple[str, ...]] = [
        ("broken", each.file, each.place, each.reason, "", "", "", "")
        for each in broken_records(library)
    ]
    for each in left_out_records(library):
        reason = f"its paper was removed; `kg remove --undo {each.removal}` brings it back"
        rows.append(("left out", each.file, each.place, reason, "", "", "", ""))
    unread = {id: why for id, why in skipped.items() if why}
    made_from = digest([(paper.identity, paper.rows) for paper in papers], sorted(unread.items()))
    held = memo.result(made_from, _held, papers, unread)
    # With a byte-order mark, Excel reads UTF-8.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        file.writelines([*csv_lines([HEADER, *rows]), held])


def _held(papers: Sequence[Entry], unread: Mapping[str, str]) -> str:
    rows = (row for paper in papers for row in _rows(paper, unread.get(paper_id(paper.identity))))
    return "".join(csv_lines(row for _, row in sorted(rows)))


def _rows(paper: Entry, skipped: str | None) -> Iterator[tuple[tuple[bool, int], tuple[str, ...]]]:
    """Yields rows, each with a key that sorts those with a reason first, then by arrival."""
    first = ""
    for record in paper.listings:
        reasons = [
            first and f"the same paper as {first}",
            not record.has_abstract and "without an abstract",
            skipped and f"text not read: {skipped}",
            record.warning,
            record.is_gone and record.file != STANDARD_INPUT and "no longer in this file",
        ]
        reason = "; ".join(reason for reason in reasons if reason)
        row = (record.fate, record.file, record.place, reason, record.heading, paper.identity)
        yield (not reason, record.row), (*row, record.arrived[:19], record.name)
        first = first or f"{record.file}, {record.place}"
