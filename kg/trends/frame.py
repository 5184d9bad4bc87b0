"""Trends as a data frame."""

import logging
from inspect import signature
from typing import Any

import pandas

from kg.errors import OptionError
from kg.graph.filters import GivenFilters
from kg.graph.snapshot import Snapshot
from kg.trends.answers import answer
from kg.trends.corpus import Corpus
from kg.trends.options import Options

log = logging.getLogger(__name__)


def trends_frame(
    snapshot: Snapshot,
    *names: str,
    base: str = "",
    show: str = "trends",
    since: str | int | None = None,
    limit: int | None = None,
    **options: Any,
) -> pandas.DataFrame:
    """Returns the rows of `kg trends --format csv`. Caveats are logged, and in `attrs["notes"]`."""
    *own, _ = signature(Options.given).parameters
    known = [*own, *GivenFilters.__annotations__, "show", "since", "limit"]
    if unknown := sorted(options.keys() - known):
        raise OptionError(f".trends() has no option {unknown[0]}. It takes {', '.join(known)}.")
    if limit is not None and limit < 0:
        raise OptionError(f"The limit must be 0, for all rows, or more, not {limit}.")
    found = answer(Corpus(snapshot, base), Options.given(**options), names, show, since)
    for note in found.notes:
        log.warning("%s", note)
    frame = pandas.DataFrame(found.rows[: limit or None], columns=list(found.columns))
    frame.attrs |= {"summary": found.summary, "notes": found.notes}
    return frame
