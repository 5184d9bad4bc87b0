"""What shapes a graph besides its papers and corrections, and the bounds of such options."""

import re
from dataclasses import dataclass

from kg.errors import KgError

DEFAULT_BASE = "https://w3id.org/abstract-kg/id/"
SHIPPED_MODEL = "shipped"  # what --model takes to forget a folder
DEFAULT_FLOORS = "default"  # what --min-confidence takes to forget a number
FIRST_YEAR, LAST_YEAR = 1000, 2999
MOST_DEPTH = 6  # of a view around some names


@dataclass(frozen=True, slots=True)
class Settings:
    """`library.db` remembers these."""

    base: str = DEFAULT_BASE  # instance IRIs begin with this
    min_confidence: float | None = None  # None for the default floors
    model: str = ""  # a model's folder; empty for the shipped one
    model_id: str = ""  # the digest of that model and of the code that decodes it


def checked_base(base: str) -> str:
    """Returns the base with a separator at its end, so that an id does not run into it."""
    from pyoxigraph import NamedNode

    base = base.strip()
    if not re.search("[/#:]$", base):
        base += "/"
    try:
        NamedNode(base + "paper/id")
    except ValueError as error:
        raise KgError(
            f"{base!r} cannot begin an IRI: {error}. Give one such as https://example.org/kg/"
        ) from None
    return base
