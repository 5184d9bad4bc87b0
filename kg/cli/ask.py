import json
import logging
import shutil
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from kg.cli.options import DEFAULT_DIR, Dir, Format, FormatOption

if TYPE_CHECKING:
    from kg.rdf.rows import Rows

log = logging.getLogger(__name__)


def _question_names() -> list[str]:
    from kg.answers.questions import questions

    return [question.name for question in questions()]


def ask(
    question: Annotated[
        str | None,
        typer.Argument(
            metavar="[QUESTION]",
            help="A name from the list that `kg ask` prints.",
            autocompletion=_question_names,
        ),
    ] = None,
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]", help="Any spelling. It covers the name's family."),
    ] = None,
    limit: Annotated[
        int,
        typer.Option(
            "--limit", "-n", min=1, max=10**6, metavar="N", help="Rows in each part of the answer."
        ),
    ] = 20,
    format: FormatOption = Format.table,
    sparql: Annotated[
        bool, typer.Option("--sparql", help="Print the query, and do not run it.")
    ] = False,
    dir: Dir = DEFAULT_DIR,
) -> None:
    """Answer a ready-made question, or list them.

    Each answer cites its paper and its sentence.

    \b
    Examples:
      kg ask
      kg ask methods "machine translation"
      kg ask outperforms BERT --format csv --limit 1000
      kg ask builds-on Transformer --sparql
    """
    from kg.answers.answers import answer
    from kg.answers.questions import question_named
    from kg.folder import GraphFolder
    from kg.graph.lookup import resolve
    from kg.graph.snapshot import Snapshot
    from kg.settings import DEFAULT_BASE
    from kg.words import counted, shell_word

    if question is None:
        return _list_questions(format)
    asked, folder, name = question_named(question), GraphFolder(dir), " ".join(words or ())
    if sparql and not name and not folder.current_if_any():
        return print(asked.sparql(DEFAULT_BASE, limit=limit), end="")
    if asked.needs_name and not name and not sparql:
        raise typer.BadParameter(f"give one, as in: kg ask {asked.usage}", param_hint="NAME")

    generation = folder.current()
    with Snapshot(generation.snapshot) as snapshot:
        topic = resolve(snapshot, name) if name else None
    query = asked.sparql(generation.settings.base, topic.id if topic else None, limit)
    if sparql:
        return print(query, end="")
    log.info("%s%s", asked.asks, f"  ({topic.label})" if topic else "")
    rows = answer(generation, query)
    _print_rows(rows, format)
    if len(rows) >= limit:
        log.info("%s. --limit may give more.", counted(len(rows), "row"))
    elif not rows:
        show = topic and f" See `kg show {shell_word(topic.label)}{folder.as_option()}`."
        log.info("The abstracts in this graph give no answer.%s", show or "")
    return None


def _list_questions(format: Format) -> None:
    from kg.answers.questions import questions
    from kg.export.cells import aligned
    from kg.rdf.rows import Rows

    if format == Format.table:
        print("\n".join(aligned(["kg ask", "answers"], ((q.usage, q.asks) for q in questions()))))
        return
    columns = ["name", "argument", "needs_name", "asks"]
    _print_rows(Rows(columns, ({c: getattr(q, c) for c in columns} for q in questions())), format)


def _print_rows(rows: "Rows", format: Format) -> None:
    from kg.answers.answers import SEPARATOR, readable
    from kg.export.cells import csv_lines

    if format == Format.json:
        print(json.dumps(rows, ensure_ascii=False, indent=2))
    elif format == Format.csv:
        cells = ([SEPARATOR.join(c) if type(c) is list else c for c in r.values()] for r in rows)
        sys.stdout.writelines(csv_lines([rows.columns, *cells]))
    elif rows:
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
        print("\n".join(readable(rows, width)))
    sys.stdout.flush()
