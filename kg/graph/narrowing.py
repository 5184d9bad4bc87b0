"""The papers that a filter lets through."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches

import numpy as np

from kg.errors import KgError
from kg.graph.arrays import Mask
from kg.graph.author_lookup import authors_meant
from kg.graph.columns import PaperColumns
from kg.graph.dates import Dates
from kg.graph.filters import PaperFilter, venue_key
from kg.graph.snapshot import Snapshot
from kg.words import counted


def narrowed(
    snapshot: Snapshot, papers: PaperColumns, wanted: PaperFilter, among: Mask | None = None
) -> tuple[Mask, list[str]]:
    """Marks the papers that pass, and returns notes on those whose date or author is in doubt."""
    kept = np.ones(len(papers.id), dtype=bool) if among is None else among.copy()
    if wanted.venues:
        kept &= _any(in_venue, papers, wanted.venues, "venue", papers.venue)
    if wanted.categories:
        known = [name for names in papers.categories for name in names]
        kept &= _any(in_category, papers, wanted.categories, "category", known)
    notes: list[str] = []
    if wanted.authors:
        written = np.zeros_like(kept)
        for name in wanted.authors:
            authors, doubts = authors_meant(snapshot, name)
            written[[paper for author in authors for paper in author.papers]] = True
            notes += doubts
        kept &= written
    if not wanted.dates:
        return kept, notes
    dates = Dates.read(papers.year, papers.date)
    unplaced = {
        "undated": int((kept & (dates.first == 0)).sum()),
        "dated too coarsely to place": int((kept & dates.straddling(*wanted.dates)).sum()),
    }
    notes += [f"Left out: {counted(n, 'paper')} {why}." for why, n in unplaced.items() if n]
    return kept & dates.within(*wanted.dates), notes


def in_venue(papers: PaperColumns, name: str) -> Mask:
    """Marks a venue's papers. ICML matches every edition, and a name with a number only itself."""
    plain = (lambda text: text.casefold().strip()) if any(map(str.isdigit, name)) else venue_key
    venues = {venue for venue in set(papers.venue) if venue and plain(venue) == plain(name)}
    return np.array([venue in venues for venue in papers.venue], dtype=bool)


def in_category(papers: PaperColumns, name: str) -> Mask:
    wanted = name.casefold().strip()
    found = (wanted in map(str.casefold, names) for names in papers.categories)
    return np.fromiter(found, dtype=bool, count=len(papers.id))


def on_offer(name: str, known: Iterable[str]) -> str:
    """Returns the values nearest to a name, then the commonest, for an error message."""
    counts = Counter(value for value in known if value)
    near = get_close_matches(name, counts, n=3)
    values = list(dict.fromkeys([*near, *(value for value, _ in counts.most_common(8))]))
    if not values:
        return "none"
    return ", ".join(values) + (" and more" if len(counts) > len(values) else "")


def _any(
    matches: Callable[[PaperColumns, str], Mask],
    papers: PaperColumns,
    names: Sequence[str],
    what: str,
    known: Iterable[str],
) -> Mask:
    kept = np.zeros(len(papers.id), dtype=bool)
    for name in names:
        if not (found := matches(papers, name)).any():
            raise KgError(
                f'No paper has the {what} "{name}". The graph has {on_offer(name, known)}.'
            )
        kept |= found
    return kept
