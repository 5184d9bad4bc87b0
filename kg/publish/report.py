"""`build-report.csv`: every record that the library was given, with its place and its fate."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from kg.export.table import csv_lines
from kg.graph.iris import paper_id
from kg.graph.records import Graph
from kg.library.accounts import fates
from kg.library.duplicates import MergedPaper
from kg.library.stored import heading
from kg.read.records import Broken

HEADER = ("outcome", "file", "place", "reason", "title", "abstract-kg id", "arrived")


def write_report(
    path: Path, papers: Iterable[MergedPaper], broken: Iterable[Broken], graph: Graph
) -> None:
    skipped = {linked.id: linked.extraction.skipped for linked in graph.papers}
    rows = [("broken", each.file, each.place, each.reason, "", "", "") for each in broken]
    held = sorted(
        row for paper in papers for row in _rows(paper, skipped[paper_id(paper.identity)])
    )
    rows += [row for _, row in held]
    # With a byte-order mark, Excel reads UTF-8.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        file.writelines(csv_lines([HEADER, *rows]))


def _rows(
    paper: MergedPaper, skipped: str | None
) -> Iterator[tuple[tuple[bool, int], tuple[str, str, str, str, str, str, str]]]:
    """Each with a key that sorts those with something to say first, then by arrival."""
    first = ""
    for record, fate in fates(paper):
        reasons = [
            first and f"the same paper as {first}",
            not record.paper.abstract and "without an abstract",
            skipped and f"text not read: {skipped}",
            record.warning,
            record.is_gone and "no longer in this file",
        ]
        reason = "; ".join(reason for reason in reasons if reason)
        title = heading(record.paper)
        row = (fate, record.file, record.place, reason, title, paper.identity, record.arrived[:19])
        yield (not reason, record.row), row
        first = first or f"{record.file}, {record.place}"
