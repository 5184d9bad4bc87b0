"""The options by which `kg trends` and `kg compare` choose what to study."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, get_args

import typer

from kg.errors import OptionError
from kg.folder import GraphFolder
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
Within = Annotated[Many, _several("--within", "NAME", "Only the papers that name this.")]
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
