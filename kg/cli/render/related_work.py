"""The entries of `kg table` for a document, a spreadsheet or a program."""

import json
import re
from collections.abc import Iterable
from typing import BinaryIO

from kg.answers.papers import Reference
from kg.answers.records import Claim, Entity
from kg.answers.related_work import Entry, RelatedWork
from kg.export.latex import latex_lines
from kg.export.table import Citation, Table, csv_lines, markdown_lines
from kg.export.workbook import write_workbook

HEADINGS = ("Method", "Builds on", "Datasets", "Baselines", "Results claimed in the abstract")
CAVEAT = (
    "Read from the abstracts by a model. Numbers are as each abstract claims them,"
    " and are not comparable between papers."
)
_CITABLE = re.compile(r"[\w:./+@*&!?'()-]+")  # what \cite takes as it stands
_GENERATIONS = ("Jr.", "Jr", "Sr.", "II", "III", "IV")
_ORGANISATIONS = ("Team", "Group", "Lab", "Research", "Consortium", "Collaboration", "AI", "Inc.")


def write_related_work(work: RelatedWork, format: str, out: BinaryIO) -> None:
    lines: Iterable[str]
    if format == "json":  # a paper a line
        lines = "[", ",\n ".join(json.dumps(entry, ensure_ascii=False) for entry in work), "]\n"
    elif format == "xlsx":
        return write_workbook(_table(work, format), out)
    elif format == "csv":
        table = _table(work, format)
        lines = csv_lines([table.columns, *table.rows])
    else:
        lines = (latex_lines if format == "latex" else markdown_lines)(_table(work, format))
    return out.writelines(line.encode(errors="replace") for line in lines)


def _table(work: RelatedWork, format: str) -> Table:
    """Returns the table with the columns that suit the format. LaTeX is the one for print."""
    title = f"Work on {work.about}" if work.about else "Related work"
    rows: list[list[object]]
    if format in ("csv", "xlsx"):
        columns = ["Key", "Paper", "Authors", "Year", *HEADINGS, "Link"]
        rows = [
            [e["key"], e["title"], "; ".join(e["authors"]), e["year"], *_cells(e), e["url"]]
            for e in work
        ]
    else:
        columns, rows = ["Paper", *HEADINGS], [[cited(entry), *_cells(entry)] for entry in work]
    if format != "latex":
        columns.append("Confidence")
        for row, entry in zip(rows, work, strict=True):
            stated = (*entry["builds_on"], *entry["outperforms"])
            row.append(", ".join(f"{r['tail']['label']} {r['confidence']:.0%}" for r in stated))
    return Table(columns, rows, f"{title}. {CAVEAT}")


def _cells(entry: Entry) -> list[str]:
    """Returns the cells under `HEADINGS`. Results are quoted, as their parts are often misread."""
    datasets = (
        role["entity"]["label"] + " (new)" * (role["type"] == "introduces")
        for role in entry["datasets"]
    )
    beaten = (relation["tail"] for relation in entry["outperforms"])
    return [
        _labels(role["entity"] for role in entry["methods"]) or _quoted(entry["contribution"]),
        _labels(relation["tail"] for relation in entry["builds_on"]),
        ", ".join(datasets),
        _labels([*(role["entity"] for role in entry["baselines"]), *beaten]),
        " ".join(map(_quoted, entry["claims"])),
    ]


def _labels(entities: Iterable[Entity]) -> str:
    return ", ".join(dict.fromkeys(entity["label"] for entity in entities))


def _quoted(claim: Claim | None) -> str:
    return f"“{claim['sentence']}”" if claim else ""


def cited(entry: Entry | Reference) -> Citation | str:
    """Returns a paper's byline and title, as a citation if its key is safe to cite by."""
    by = byline(entry["authors"], entry["year"])
    text = f"{by}: {entry['title']}" if by else entry["title"]
    short_text = by if entry["authors"] else entry["title"]
    return Citation(entry["key"], text, short_text) if _CITABLE.fullmatch(entry["key"]) else text


def byline(authors: list[str], year: int | None) -> str:
    """Returns as much of "Hu et al. (2021)" as is known, which may be nothing."""
    names = [_surname(author) for author in authors[:3]]
    who = f"{names[0]} et al." if len(names) > 2 else " and ".join(names)
    return f"{who} ({year})" if who and year else who or str(year or "")


def _surname(author: str) -> str:
    family, comma, _ = author.partition(",")
    words = author.split() or [""]
    if comma or words[-1] in _ORGANISATIONS:
        return family.strip()
    if len(words) > 1 and words[-1] in _GENERATIONS:
        words.pop()
    # Particles, as in "Aaron van den Oord", are the words in lower case.
    start = next((n for n, word in enumerate(words) if n and word.islower()), len(words) - 1)
    return " ".join(words[start:])
