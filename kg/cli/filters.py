"""The options by which commands choose their papers, and trends what to study."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Unpack, get_args

import typer

from kg.errors import OptionError
from kg.folder import GraphFolder
from kg.graph.filters import GivenFilters, PaperFilter
from kg.graph.topics.subject import Subject
from kg.records import ENTITY_TYPES, ROLES
from kg.trends.options import Adjust as Adjustment

if TYPE_CHECKING:
    from kg.trends.corpus import Corpus

TABLE_ROWS = 15


def _several(name: str, metavar: str, help: str, choices: Sequence[str] = ()) -> object:
    return typer.Option(name, metavar=metavar, help=help, autocompletion=lambda: choices)


Many = list[str] | None
Types = Annotated[
    Many, _several("--type", "TYPE", f"One of {', '.join(ENTITY_TYPES)}.", ENTITY_TYPES)
]
Roles = Annotated[
    Many,
    _several("--role", "ROLE", "introduces, uses, comparesWith (or baseline) or mentions.", ROLES),
]
Venues = Annotated[Many, _several("--venue", "V", "Only the papers of this venue.")]
Categories = Annotated[Many, _several("--category", "C", "Only the papers of this category.")]
Authors = Annotated[Many, _several("--author", "NAME", "Only the papers of this author.")]
Within = Annotated[Many, _several("--within", "TOPIC", "Only the papers on this topic.")]
Topics = Annotated[
    Many,
    typer.Argument(
        metavar="[TOPIC...]",
        help="Names or any words; quote a phrase. Several are their union.",
        show_default="all papers",
    ),
]
Exact = Annotated[
    bool, typer.Option("--exact", help="Only the papers that name the very node, none under it.")
]
Start = Annotated[
    str | None, typer.Option("--from", metavar="DATE", help="As 2019, 2019-Q2 or 2019-06.")
]
End = Annotated[str | None, typer.Option("--to", metavar="DATE", help="Up to and including it.")]
Families = Annotated[
    bool, typer.Option("--families", help="Count versions and sizes for their family.")
]
Adjust = Annotated[
    str,
    typer.Option(
        metavar="all|venue|none",
        help="Adjust for venue and category, or less.",
        autocompletion=lambda: get_args(Adjustment),
    ),
]
MinPapers = Annotated[int, typer.Option(metavar="N", help="The papers that a test needs.")]
Limit = Annotated[
    int | None,
    typer.Option(
        "--limit",
        "-n",
        min=0,
        metavar="N",
        help="The most rows; 0 for all.",
        show_default=f"{TABLE_ROWS} in each table, all in csv and json",
    ),
]


def subject_of(words: Many, exact: bool = False, **given: Unpack[GivenFilters]) -> Subject:
    with wrong_options_refused():
        return Subject(words or (), exact, PaperFilter.given(**given))


@contextmanager
def corpus_of(dir: Path) -> Iterator["Corpus"]:
    from kg.graph.snapshot import Snapshot
    from kg.trends.corpus import Corpus

    generation = GraphFolder(dir).current()
    with Snapshot(generation.snapshot) as snapshot:
        yield Corpus(snapshot, generation.settings.base)


@contextmanager
def wrong_options_refused() -> Iterator[None]:
    try:
        yield
    except OptionError as error:
        raise typer.BadParameter(str(error)) from None
