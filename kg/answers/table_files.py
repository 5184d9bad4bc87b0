"""The related-work table in each of its formats."""

import re
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from kg.answers.related_work import CAVEAT, HEADINGS, Entry
from kg.export.cells import csv_lines, markdown_text
from kg.export.latex import latex_table, latex_text
from kg.export.workbook import write_workbook

_CITABLE = re.compile(r"[\w:./+@*&!?'()-]+")  # what \cite takes as it stands
_PANDOC_KEY = re.compile(r"\w+(?:[:./+&?-]\w+)*")


def write_table(entries: Sequence[Entry], title: str, format: str, out: BinaryIO) -> None:
    if format == "xlsx":
        return write_workbook(_records(entries), f"{title}. {CAVEAT}", out)
    if format == "csv":
        lines = csv_lines(_records(entries))
    elif format == "latex":
        rows = [[_latex_paper(entry), *map(latex_text, entry.cells)] for entry in entries]
        lines = latex_table(f"{title}. {CAVEAT}", ("Paper", *HEADINGS), rows)
    else:
        lines = _markdown(entries, title)
    return out.writelines(line.encode(errors="replace") for line in lines)


def _records(entries: Sequence[Entry]) -> list[Sequence[object]]:
    rows: list[Sequence[object]] = [("Key", "Paper", "Authors", "Year", *HEADINGS, "Link")]
    for entry in entries:
        paper = entry.paper
        link = f"https://doi.org/{paper.doi}" if paper.doi else paper.url
        rows.append(
            (paper.key, entry.label, "; ".join(paper.authors), paper.year, *entry.cells, link)
        )
    return rows


def _latex_paper(entry: Entry) -> str:
    """A paper that can be cited needs no title."""
    if _CITABLE.fullmatch(entry.paper.key):
        name = entry.byline if entry.paper.authors else entry.label
        return rf"{latex_text(name)}~\cite{{{entry.paper.key}}}"
    return latex_text(_titled(entry))


def _markdown(entries: Sequence[Entry], title: str) -> Iterator[str]:
    yield f"| Paper | {' | '.join(HEADINGS)} |\n"
    yield "| --- " * (len(HEADINGS) + 1) + "|\n"
    for entry in entries:
        paper, key = markdown_text(_titled(entry)), entry.paper.key
        if _CITABLE.fullmatch(key):
            paper += f" [@{key}]" if _PANDOC_KEY.fullmatch(key) else f" [@{{{key}}}]"
        yield f"| {' | '.join([paper, *map(markdown_text, entry.cells)])} |\n"
    yield f"\nTable: {markdown_text(title)}. {CAVEAT}\n"


def _titled(entry: Entry) -> str:
    return f"{entry.byline}: {entry.label}" if entry.byline else entry.label
