"""The papers and entities that the filters let through."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from functools import cached_property

import numpy as np
from scipy.sparse import csc_array

from kg.errors import KgError
from kg.graph.arrays import Ints, Mask
from kg.graph.lookup import resolve
from kg.trends.corpus import Corpus
from kg.trends.options import Options
from kg.trends.strata import venue_key
from kg.words import counted


class Selection:
    def __init__(self, corpus: Corpus, options: Options) -> None:
        self.corpus = corpus
        self.options = options
        self.notes: list[str] = []
        self._topics = [corpus.number(resolve(corpus.snapshot, name)) for name in options.within]

        kept = np.ones(len(corpus), dtype=bool)
        if options.venues:
            kept &= _any(in_venue, corpus, options.venues, "venue", corpus.papers.venue)
        if options.categories:
            known = [name for names in corpus.papers.categories for name in names]
            kept &= _any(in_category, corpus, options.categories, "category", known)
        if self._topics:
            kept &= corpus.named(families=True)[:, self._topics].sum(axis=1) > 0
        if options.dates:
            self.note(kept & (corpus.dates.first == 0), "undated")
            self.note(kept & corpus.dates.straddling(*options.dates), "dated too coarsely to place")
            kept &= corpus.dates.within(*options.dates)
        if len(corpus) and not kept.any():
            raise KgError("No paper passes all the filters. Drop or widen one of them.")
        self.note(kept & ~corpus.was_read, "without an abstract that could be read")
        self.papers: Ints = np.flatnonzero(kept & corpus.was_read)

    def note(self, left_out: Mask, why: str) -> None:
        if left_out.any():
            self.notes.append(f"Left out: {counted(int(left_out.sum()), 'paper')} {why}.")

    def named(self, papers: Ints) -> csc_array:
        """Returns these papers by all nodes, in the roles that were asked for."""
        return self.corpus.named(self.options.roles, self.options.families)[papers].tocsc()

    @cached_property
    def listed(self) -> Mask:
        """Marks the nodes that a listing may hold. A topic is no finding about its own papers."""
        listed = self.corpus.of_type(*self.options.types)
        listed[self._topics] = False
        return listed & (self.corpus.parent < 0) if self.options.families else listed


def in_venue(corpus: Corpus, name: str) -> Mask:
    """Marks a venue's papers. ICML matches every edition, and a name with a number only itself."""
    plain = (lambda text: text.casefold().strip()) if any(map(str.isdigit, name)) else venue_key
    venues = {venue for venue in set(corpus.papers.venue) if venue and plain(venue) == plain(name)}
    return np.array([venue in venues for venue in corpus.papers.venue], dtype=bool)


def in_category(corpus: Corpus, name: str) -> Mask:
    wanted = name.casefold().strip()
    found = (wanted in map(str.casefold, names) for names in corpus.papers.categories)
    return np.fromiter(found, dtype=bool, count=len(corpus))


def on_offer(name: str, known: Iterable[str]) -> str:
    """Returns the values nearest to a name, then the commonest, for an error message."""
    counts = Counter(value for value in known if value)
    near = get_close_matches(name, counts, n=3)
    values = list(dict.fromkeys([*near, *(value for value, _ in counts.most_common(8))]))
    if not values:
        return "none"
    return ", ".join(values) + (" and more" if len(counts) > len(values) else "")


def _any(
    matches: Callable[[Corpus, str], Mask],
    corpus: Corpus,
    names: Sequence[str],
    what: str,
    known: Iterable[str],
) -> Mask:
    kept = np.zeros(len(corpus), dtype=bool)
    for name in names:
        if not (found := matches(corpus, name)).any():
            raise KgError(
                f'No paper has the {what} "{name}". The graph has {on_offer(name, known)}.'
            )
        kept |= found
    return kept
