from typing import Annotated

import typer

from kg.cli import filters
from kg.cli.options import DEFAULT_DIR, Dir, Limit, ReportFormat, ReportFormatOption
from kg.cli.terminal import print_json
from kg.folder import GraphFolder


def show(
    name: Annotated[
        list[str],
        typer.Argument(
            metavar="NAME",
            help="Any spelling of an entity; a paper's title, id, DOI or key; or an author.",
        ),
    ],
    limit: Limit = 5,
    all: Annotated[bool, typer.Option("--all", help="The same as --limit 0.")] = False,
    format: ReportFormatOption = ReportFormat.table,
    start: filters.Start = None,
    end: filters.End = None,
    venue: filters.Venues = None,
    category: filters.Categories = None,
    author: filters.Authors = None,
    dir: Dir = DEFAULT_DIR,
) -> None:
    """Show one entity, paper or author, with the sentences.

    For an entity: which spellings were merged and why, its family, its papers by role, its
    relations and the claims about it. For a paper: what it introduces, uses and claims, and the
    papers most like it. For an author: their papers, subjects and co-authors.

    \b
    Examples:
      kg show LoRA
      kg show "reinforcement learning" --limit 0
      kg show "Devlin, Jacob"
      kg show 2106.09685 --format json
    """
    from kg.answers.show import show
    from kg.cli.render.facts import print_pages

    subject = filters.subject_of(
        name, start=start, end=end, venue=venue, category=category, author=author
    )
    print_found = print_json if format == ReportFormat.json else print_pages
    print_found(
        show(GraphFolder(dir).current(), " ".join(name), 0 if all else limit, subject.filter)
    )
