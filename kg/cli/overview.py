"""The lines in which `kg build`, `kg remove` and `kg info` describe a graph."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from kg.cli.render.table import table_text
from kg.export.table import Table
from kg.folder import GraphFolder
from kg.publish.summary import Summary
from kg.words import counted, file_size, near_path, one_line, printable, shell_word

if TYPE_CHECKING:  # `kg info` need not load the readers
    from kg.library.accounts import Account

MOST_FILES = 50  # rows of a table; a folder may hold a file for each paper


def show(*paragraphs: Iterable[str]) -> None:
    texts = ("\n".join(lines) for lines in paragraphs)
    print(printable("\n\n".join(text for text in texts if text)))


def accounts_table(accounts: Sequence["Account"]) -> list[str]:
    header = ["file", "format", "added", "already known", "merged", "no abstract", "broken"]
    rows: list[tuple[str | int, ...]] = [
        (near_path(a.file), ", ".join(a.formats), a.added, a.known, a.merged, a.without_abstract,
         a.broken)
        for a in accounts
    ]  # fmt: skip
    if any(account.left_out for account in accounts):
        header += ("left out",)
        rows = [(*row, account.left_out) for row, account in zip(rows, accounts, strict=True)]
    if any(account.unmatched for account in accounts):
        header += ("did not match",)
        rows = [(*row, account.unmatched) for row, account in zip(rows, accounts, strict=True)]
    guesses = [
        f"{near_path(a.file)} was read as {a.guessed_encoding}, which is a guess."
        for a in accounts
        if a.guessed_encoding
    ]
    return files_table(header, rows, text_columns=2) + guesses


def files_table(
    header: Sequence[str], rows: Sequence[Sequence[str | int]], text_columns: int
) -> list[str]:
    """Returns a table with a row of totals for all but its first `text_columns`."""

    def summed(label: str, part: Sequence[Sequence[str | int]]) -> list[str | int]:
        totals = [
            sum(int(row[column]) for row in part) for column in range(text_columns, len(header))
        ]
        return [label, *[""] * (text_columns - 1), *totals]

    shown = list(rows[:MOST_FILES])
    if rest := rows[MOST_FILES:]:
        shown.append(summed(counted(len(rest), "more file"), rest))
    if len(rows) > 1:
        shown.append(summed("total", rows))
    cells = [[f"{cell:,}" if isinstance(cell, int) else cell for cell in row] for row in shown]
    return [table_text(Table(header, cells))] if rows else []


def contents(summary: Summary) -> Iterator[str]:
    years = " to ".join(map(str, dict.fromkeys(summary.years)))
    papers = counted(summary.papers, "paper") + (f" of {years}" if years else "")
    if summary.without_abstract:
        papers += f", {summary.without_abstract:,} without an abstract"
    yield f"The graph holds {papers}."
    if summary.entities:
        kinds = ", ".join(counted(n, kind.lower()) for kind, n in summary.entities.items())
        yield f"  {counted(sum(summary.entities.values()), 'entity', 'entities')}: {kinds}"
        counts = {
            "claim": summary.claims,
            "relation": summary.relations,
            "result": summary.results,
            "triple": summary.triples,
        }
        yield "  " + ", ".join(counted(n, name) for name, n in counts.items())
        commonest = (f"{one_line(label)} ({n:,})" for label, n in summary.commonest.items())
        yield f"  in the most papers: {', '.join(commonest)}"


def files(folder: GraphFolder) -> Iterator[str]:
    purposes = {
        folder.explorer: "the explorer; open it in a browser",
        folder.trends: "what is rising and fading",
        folder.turtle: "the RDF",
        folder.report: "what became of each record",
        folder.library: "the papers and extractions; back this up",
        folder.corrections: "your corrections; back this up",
    }
    width = max(len(str(path)) for path in purposes)
    yield "Files"
    for path, purpose in purposes.items():
        if path.is_file():
            yield f"  {path!s:{width}}  {file_size(path.stat().st_size):>7}  {purpose}"


def next_steps(folder: GraphFolder, summary: Summary) -> Iterator[str]:
    if name := next(iter(summary.commonest), None):
        yield "Try next"
        for command in (
            f"show {shell_word(one_line(name))}",
            "ask",
            "trends",
            'query "SELECT ?name { ?paper kg:introduces/rdfs:label ?name } LIMIT 10"',
        ):
            yield f"  kg {command}{folder.as_option()}"
