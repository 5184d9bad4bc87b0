"""The two sets of papers that a comparison sets against each other."""

from dataclasses import dataclass

import numpy as np

from kg.errors import KgError
from kg.graph.arrays import Mask
from kg.graph.filters import DateRange, venue_key
from kg.graph.narrowing import in_category, in_venue, on_offer
from kg.trends.corpus import Corpus
from kg.trends.options import LAST_BUILD


@dataclass(frozen=True, eq=False)
class Side:
    name: str
    papers: Mask  # over the corpus
    venue: str = ""  # the venue or category that it is limited to
    date_range: DateRange | None = None


def side_named(corpus: Corpus, name: str) -> Side:
    """Returns the papers of a period or range, of a venue or category, or of both."""
    name = " ".join(name.split())
    words = name.split(" ")
    for cut in range(len(words) + 1):
        venue, dates = " ".join(words[:cut]), " ".join(words[cut:])
        date_range = DateRange.parse(dates) if dates else None
        if dates and not date_range:
            continue
        papers = (
            corpus.dates.within(*date_range) if date_range else np.ones(len(corpus), dtype=bool)
        )
        if venue:
            papers &= in_venue(corpus.papers, venue) | in_category(corpus.papers, venue)
        if name and papers.any():
            return Side(name, papers, venue_key(venue), date_range)
    categories = (category for names in corpus.papers.categories for category in names)
    years = sorted({year for year in corpus.papers.year if year})
    dated = f"its papers are of {years[0]} to {years[-1]}" if years else "its papers have no dates"
    raise KgError(
        f'No paper is of "{name}". Name a venue or category (the graph has '
        f"{on_offer(name, [*corpus.papers.venue, *categories])}), or a period such as 2019, "
        f"2019-Q2 or 2015..2019 ({dated})."
    )


def is_last_build(since: str | int) -> bool:
    return str(since).casefold().replace(" ", "-").replace("_", "-") == LAST_BUILD


def sides_since(corpus: Corpus, since: str | int) -> tuple[Side, Side]:
    """Returns the papers before and since a date, or the last build that added any."""
    if is_last_build(since):
        last = max(corpus.papers.arrival, default="")
        recent = np.array([arrival == last for arrival in corpus.papers.arrival], dtype=bool)
        return Side("in earlier builds", ~recent), Side("in the last build", recent)
    start, dates = DateRange.period(since).first, corpus.dates
    earlier = (dates.first > 0) & (dates.last < start)
    return Side(f"before {since}", earlier), Side(f"since {since}", dates.first >= start)
