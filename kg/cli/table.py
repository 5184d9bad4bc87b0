import logging
import sys
from enum import StrEnum
from typing import Annotated

import typer

from kg.cli.options import DEFAULT_DIR, Dir, Output

log = logging.getLogger(__name__)


class Format(StrEnum):
    markdown = "markdown"
    csv = "csv"
    xlsx = "xlsx"
    latex = "latex"

    @classmethod
    def _missing_(cls, value: object) -> "Format | None":
        return {"md": cls.markdown, "tex": cls.latex}.get(str(value))


def _format(name: str) -> Format:
    try:
        return Format(name.lower())
    except ValueError:
        raise typer.BadParameter(
            f"{name!r} is not one of {', '.join(Format)}.", param_hint="--format"
        ) from None


def table(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TOPIC]", help="Any name in the graph.", show_default="all papers"),
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(
            "--format",
            "-f",
            metavar="|".join(Format),
            help="What to write.",
            autocompletion=lambda: list(Format),
            show_default="by the ending of FILE, or markdown",
        ),
    ] = None,
    output: Output = None,
    dir: Dir = DEFAULT_DIR,
) -> None:
    """Write the related-work table of a survey.

    A row for each paper on the topic: its method, what that builds on, its datasets, baselines and
    claimed results. Papers are cited by the keys of your own bibliography.

    \b
    Examples:
      kg table "machine translation"
      kg table LoRA -o related.tex
      kg table -o everything.xlsx
    """
    from kg.answers.related_work import related_work
    from kg.answers.table_files import write_table
    from kg.errors import KgError
    from kg.export.destination import destination
    from kg.folder import GraphFolder
    from kg.graph.lookup import resolve
    from kg.graph.snapshot import Snapshot
    from kg.words import counted

    chosen = _format(format or (output and output.suffix[1:]) or Format.markdown)
    if chosen == Format.xlsx and output is None and sys.stdout.isatty():
        raise typer.BadParameter("a workbook needs a file, as in -o table.xlsx.", param_hint="-o")
    with Snapshot(GraphFolder(dir).current().snapshot) as snapshot:
        topic = resolve(snapshot, " ".join(words)) if words else None
        entries = related_work(snapshot, topic)
    if topic and not entries:
        raise KgError(f'Papers here name "{topic.label}" only as background. Try another topic.')
    with destination(output, f"{chosen} table", GraphFolder(dir)) as out:
        write_table(entries, f"Work on {topic.label}" if topic else "Related work", chosen, out)
        out.flush()
    log.info("%s%s.", counted(len(entries), "paper"), f" in {output}" if output else "")
