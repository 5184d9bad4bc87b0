from typing import Annotated

import typer

from kg.cli.options import (
    DEFAULT_DIR,
    Column,
    Dir,
    Encoding,
    Jobs,
    ModelName,
    OptionalInputs,
    Venue,
    Year,
    parsed_columns,
    workers_for,
)
from kg.errors import KgError
from kg.settings import DEFAULT_BASE, checked_base


def _usable_base(base: str | None) -> str | None:
    try:
        return None if base is None else checked_base(base)
    except KgError as error:
        raise typer.BadParameter(str(error)) from None


def build(
    context: typer.Context,
    inputs: OptionalInputs = None,
    dir: Dir = DEFAULT_DIR,
    year: Year = None,
    venue: Venue = None,
    column: Column = None,
    encoding: Encoding = None,
    match: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WORDS", help="Take only papers with all these words. Repeat it for either."
        ),
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Add nothing if any record is broken.")
    ] = False,
    min_confidence: Annotated[
        str | None,
        typer.Option(
            metavar="P",
            help="Leave out what is less sure: from 0, which keeps all, to 1; or `default`.",
            show_default="only sure relations and parts of results",
        ),
    ] = None,
    model: ModelName = None,
    base: Annotated[
        str | None,
        typer.Option(
            metavar="IRI",
            callback=_usable_base,
            help="What the IRIs of papers and entities begin with.",
            show_default=DEFAULT_BASE,
        ),
    ] = None,
    jobs: Jobs = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Extract on this Dask cluster.")
    ] = None,
) -> None:
    """Add papers to the graph, and bring it up to date.

    With no input, it only applies corrections and settings, and makes missing files again. The
    folder remembers --min-confidence, --model and --base. A build can be stopped at any moment,
    and the next goes on from there.

    \b
    Examples:
      kg build examples/
      kg build scopus.csv zotero.bib --dir survey
      kg build abstracts.txt --year 2026 --venue NeurIPS
      kg build arxiv.jsonl.gz --match "graph neural network"
      kg build --min-confidence 0.8
    """
    from kg import pipeline
    from kg.cli import overview
    from kg.cli.progress import is_quiet, terminal_progress
    from kg.folder import GraphFolder
    from kg.library.options import Inputs, NewSettings

    folder = GraphFolder(dir)
    built = pipeline.build(
        folder,
        Inputs(
            tuple(inputs or ()),
            year,
            venue,
            parsed_columns(column),
            strict,
            encoding,
            tuple(match or ()),
        ),
        NewSettings(base, min_confidence, model),
        workers_for(context, jobs, scheduler),
        terminal_progress(),
    )
    if not is_quiet():
        overview.show(
            overview.accounts_table(built.accounts),
            [] if built.changed else ["Nothing has changed."],
            overview.contents(built.summary),
            overview.files(folder),
            overview.next_steps(folder, built.summary),
        )
