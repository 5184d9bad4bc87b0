"""Where the papers of each period come from."""

from collections import Counter

import numpy as np

from kg.graph.arrays import indicator
from kg.graph.filters import venue_key
from kg.trends.series import Series
from kg.trends.sources import site_of
from kg.trends.study import Study

_SHOWN = 6


def venues_over_time(study: Study) -> tuple[str, list[Series]]:
    """Returns the largest venues and the rest or, of one venue, the largest first categories."""
    columns, papers = study.corpus.papers, study.papers.tolist()
    venues = [columns.venue[paper] or site_of(columns.url[paper]) for paper in papers]
    what, sources = "venue", _without_editions(venues)
    if len(set(sources)) == 1 and any(columns.categories[paper] for paper in papers):
        what, sources = "category", ["".join(columns.categories[paper][:1]) for paper in papers]
    place = {name: min(n, _SHOWN) for n, (name, _) in enumerate(Counter(sources).most_common())}
    labels = [name or f"no {what}" for name in place][:_SHOWN] + ["others"] * (len(place) > _SHOWN)
    places = np.array([place[source] for source in sources], dtype=np.int64)
    member = indicator(places, len(labels)).tocsc()
    names = [(f"{what}-{n}", label, what.capitalize()) for n, label in enumerate(labels)]
    return what, study.series_of(member, names)


def _without_editions(venues: list[str]) -> list[str]:
    """Returns for each venue the name that its editions share, or its own if it has only one."""
    keys = {venue: venue_key(venue) for venue in set(venues)}
    spellings = Counter(keys.values())
    return [venue if spellings[keys[venue]] == 1 else keys[venue].upper() for venue in venues]
