import logging
import sys
from typing import Annotated

import typer

from kg.cli import filters
from kg.cli.options import DEFAULT_DIR, Dir, Output, chosen_format
from kg.folder import GraphFolder
from kg.words import counted

log = logging.getLogger(__name__)


FORMATS = ("markdown", "csv", "xlsx", "latex", "json")


def table(
    words: filters.Topics = None,
    format: Annotated[
        str | None,
        typer.Option(
            "--format",
            "-f",
            metavar="|".join(FORMATS),
            help="What to write.",
            autocompletion=lambda: FORMATS,
            show_default="by the ending of FILE, or markdown",
        ),
    ] = None,
    output: Output = None,
    exact: filters.Exact = False,
    start: filters.Start = None,
    end: filters.End = None,
    venue: filters.Venues = None,
    category: filters.Categories = None,
    author: filters.Authors = None,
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
    from kg.cli.render.related_work import write_related_work
    from kg.export.destination import destination

    chosen = chosen_format(format, output, FORMATS)
    if chosen == "xlsx" and output is None and sys.stdout.isatty():
        raise typer.BadParameter("a workbook needs a file, as in -o table.xlsx.", param_hint="-o")
    subject = filters.subject_of(
        words, exact, start=start, end=end, venue=venue, category=category, author=author
    )
    folder = GraphFolder(dir)
    work = related_work(folder.current(), subject)
    with destination(output, f"{chosen} table", folder) as out:
        write_related_work(work, chosen, out)
        out.flush()
    log.info("%s%s.", counted(len(work), "paper"), f" in {output}" if output else "")
    if work.left_out:
        log.info("Left out: %s with the topic only as background.", counted(work.left_out, "paper"))
