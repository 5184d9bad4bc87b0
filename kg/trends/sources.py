"""A change of source among papers without a venue, as when preprints join conference papers.

To test every entity within sources would discard all that lies between one source's years and the
other's, and so hide what arrived in between. To test none would call the new source a trend.
"""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csc_array
from scipy.special import ndtri

from kg.graph.arrays import Floats, Ints, Mask
from kg.trends.corpus import Corpus
from kg.trends.statistics.cells import Cells
from kg.trends.statistics.trend import fit_trends
from kg.trends.strata import crossed

_SITE = re.compile(r"https?://(?:www\.)?([\w.-]+)")
_FAR = 0.2  # a move in a site's share of the papers
_DIFFERS = float(ndtri(0.95))
_CONFIRMS = float(ndtri(0.975))  # either of two sides may, so 5% in all


def site_of(url: str) -> str:
    found = _SITE.match(url.casefold())
    return found[1] if found else ""


@dataclass(frozen=True, eq=False)
class SourceShift:
    """The site whose share of the papers moves most, set against all other papers."""

    site: str
    shares: tuple[float, float]  # then and now
    later: Mask  # the papers of the side that gains

    @classmethod
    def find(cls, corpus: Corpus, papers: Ints, then: Mask, now: Mask) -> Self | None:
        """Returns the shift between two sets of the papers, or None if no site moves far."""
        venues, urls = corpus.papers.venue, corpus.papers.url
        names = np.array(["" if venues[n] else site_of(urls[n]) for n in papers.tolist()], object)
        early, late = Counter(names[then]), Counter(names[now])
        shares = {s: (early[s] / early.total(), late[s] / late.total()) for s in early + late if s}
        site = max(sorted(shares), key=lambda s: abs(shares[s][1] - shares[s][0]), default="")
        before, after = shares.get(site, (0, 0))
        if abs(after - before) < _FAR:
            return None
        return cls(site, (before, after), (names == site) == (after > before))

    def count(self, named: csc_array, strata: Ints, period: Ints, periods: int) -> Cells:
        """Returns the strata's cells, split by side for the entities whose trend the shift makes
        or hides. That takes papers of one period in which the sides differ."""
        side = self.later.astype(np.int64)
        pooled = Cells.count(named, strata, period, periods)
        apart = Cells.count(named, crossed(strata, side), period, periods)
        sway = fit_trends(Cells.count(named, crossed(strata, period), side, 2)).z
        rows = np.flatnonzero(np.abs(sway) > _DIFFERS)

        def alone(own: Mask) -> Floats:
            return fit_trends(Cells.count(named[:, rows][own], strata[own], period[own], periods)).z

        across, within = fit_trends(pooled.of(rows)).z, fit_trends(apart.of(rows)).z
        way = np.sign(across)
        confirmed = np.maximum(way * alone(self.later), way * alone(~self.later)) > _CONFIRMS
        made = (way * sway[rows] > 0) & ~confirmed
        chosen = np.zeros(len(pooled), dtype=bool)
        chosen[rows] = made | (np.abs(within) > np.abs(across))
        return pooled.or_else(apart, chosen)
