"""Groups of papers that are alike in venue and category. Shares are compared only within them."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from kg.graph.arrays import Ints
from kg.graph.filters import venue_key
from kg.trends.options import Adjust

# The least size of a stratum at each level: a venue, its first category, all its categories.
_LEAST = (5, 10, 30)
_DEPTH: dict[Adjust, int] = {"none": 0, "venue": 1, "all": 3}


@dataclass(frozen=True, eq=False)
class VenueGroups:
    """Each paper's venue, then that with its first category, then that with all its categories."""

    levels: tuple[Ints, ...]

    @classmethod
    def read(cls, venues: Sequence[str], categories: Sequence[Sequence[str]]) -> Self:
        keys = {venue: venue_key(venue) for venue in set(venues)}
        sources = list(zip(venues, map(tuple, categories), strict=True))
        distinct = [
            (keys[venue], names[:1], frozenset(names)) for venue, names in dict.fromkeys(sources)
        ]
        source = _numbered(sources)
        return cls(tuple(_numbered(key[:depth] for key in distinct)[source] for depth in (1, 2, 3)))

    def strata(self, papers: Ints, adjust: Adjust, apart: Ints | None = None) -> Ints:
        """Returns each paper's finest group that is large enough. The rest of a level is pooled.

        Papers with different values of `apart` never share a stratum.
        """
        strata = np.zeros(len(papers), dtype=np.int64) if apart is None else apart
        for level, least in zip(self.levels[: _DEPTH[adjust]], _LEAST, strict=False):
            groups = crossed(strata, level[papers])
            strata = crossed(strata, np.where(np.bincount(groups)[groups] >= least, groups + 1, 0))
        return strata

    def pooled(self, papers: Ints) -> int:
        """Returns how many of the papers are of venues too small to be a stratum."""
        sizes = np.bincount(self.levels[0][papers])
        return int(sizes[sizes < _LEAST[0]].sum())


def crossed(first: Ints, second: Ints) -> Ints:
    """Returns a number for each combination of two groupings."""
    codes = first * (second.max(initial=0) + 1) + second
    return np.unique(codes, return_inverse=True)[1].astype(np.int64)


def _numbered(keys: Iterable[Hashable]) -> Ints:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.int64)
