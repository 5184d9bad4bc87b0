"""What a user can ask of trends. The command line imports this, so it stays light."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, Self, Unpack, get_args

from kg.errors import OptionError
from kg.graph.filters import NO_FILTER, GivenFilters, PaperFilter, several
from kg.records import ENTITY_TYPES, ROLES, EntityType, Role, Unit

Adjust = Literal["all", "venue", "none"]
Show = Literal[
    "trends",
    "series",
    "papers",
    "new",
    "bursts",
    "peaks",
    "pairs",
    "succession",
    "topics",
    "themes",
    "landscape",
]
LAST_BUILD = "last-build"
MIN_PAPERS = 5


@dataclass(frozen=True, slots=True)
class Options:
    """The filters. Several values of one mean any of them; different filters must all hold."""

    by: Unit | None = None
    types: tuple[EntityType, ...] = ()
    roles: tuple[Role, ...] = ()
    papers: PaperFilter = NO_FILTER
    within: tuple[str, ...] = ()
    exact: bool = False
    families: bool = False
    adjust: Adjust = "all"
    min_papers: int = MIN_PAPERS

    @classmethod
    def given(
        cls,
        *,
        by: str | None = None,
        type: str | Iterable[str] | None = None,
        role: str | Iterable[str] | None = None,
        within: str | Iterable[str] | None = None,
        exact: bool = False,
        families: bool = False,
        adjust: str = "all",
        min_papers: int = MIN_PAPERS,
        **filters: Unpack[GivenFilters],
    ) -> Self:
        """Returns the options for values as people type them."""
        if min_papers < 2:
            raise OptionError("A test needs at least 2 papers. Raise the least number of papers.")
        roles = (
            "comparesWith" if r.casefold().rstrip("s") == "baseline" else r for r in several(role)
        )
        return cls(
            by=one_of(by, get_args(Unit), "period") if by else None,
            types=tuple(one_of(name, ENTITY_TYPES, "type") for name in several(type)),
            roles=tuple(one_of(name, ROLES, "role") for name in roles),
            papers=PaperFilter.given(**filters),
            within=several(within),
            exact=exact,
            families=families,
            adjust=one_of(adjust, get_args(Adjust), "adjustment"),
            min_papers=min_papers,
        )


def one_of(given: str, choices: tuple[str, ...], what: str) -> Any:
    """Returns the choice that was meant, whatever the case, the hyphens and a final s."""

    def plain(name: str) -> str:
        return re.sub(r"[-_ ]", "", name).casefold().removesuffix("s")

    for choice in choices:
        if plain(choice) == plain(given):
            return choice
    raise OptionError(f"There is no {what} {given!r}. Choose from {', '.join(choices)}.")
