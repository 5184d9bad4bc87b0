"""What first appears in the course of the papers, and is then taken up by others."""

from dataclasses import dataclass

import numpy as np

from kg.trends.series import HEAD, Row, Series, rounded
from kg.trends.statistics.inference import FALSE_DISCOVERY_RATE, at_least, q_values
from kg.trends.study import Study

COLUMNS = (*HEAD, "first", "introduced_by", "uptake", "q")

_UPTAKE = 2  # papers besides the first
_ABSENT = 0.1  # of all papers must come before one that no paper here introduces


@dataclass(frozen=True, eq=False)
class Newcomer:
    series: Series
    first: int
    origin: str | None  # the title of the paper that introduced it
    uptake: int  # papers besides the first
    q: float  # for its absence before then

    def row(self) -> Row:
        first = self.series.timeline.labels[self.first]
        return self.series.row(first=first, introduced_by=self.origin, uptake=self.uptake, q=self.q)


def find_newcomers(study: Study) -> list[Newcomer]:
    """Returns what a paper here introduces, or what is absent at first too long for chance."""
    if len(study.timeline) < 2:
        return []
    nodes = study.nodes_with(_UPTAKE)
    cells = study.count(study.named[:, nodes])
    papers, first = cells.observed.sum(axis=1), (cells.observed > 0).argmax(axis=1)
    since = np.arange(cells.periods) >= first[:, None]
    p = at_least(papers, papers, (cells.expected * since).sum(axis=1))
    q, tested = np.ones(len(nodes)), papers >= study.options.min_papers
    q[tested] = q_values(p[tested])

    period_of = np.full(len(study.corpus) + 1, -1)  # the extra place is that of "no paper", -1
    period_of[study.papers] = study.period
    origin = study.corpus.sure_origin[nodes]
    introduced = (period_of[origin] >= 0) & (period_of[origin] <= first)
    first = np.where(introduced, period_of[origin], first)

    totals = study.timeline.totals
    late = np.cumsum(totals) - totals >= _ABSENT * totals.sum()
    rows = np.flatnonzero(introduced | ((q <= FALSE_DISCOVERY_RATE) & late[first]))
    rows = np.intersect1d(rows, study.wanted(nodes))
    found = []
    for row, series in zip(rows, study.series(nodes[rows]), strict=True):
        title = study.corpus.papers.label[origin[row]] if introduced[row] else None
        uptake = int((series.papers != origin[row]).sum() if introduced[row] else papers[row] - 1)
        if uptake >= _UPTAKE:
            found.append(Newcomer(series, int(first[row]), title, uptake, rounded(q[row])))
    return sorted(found, key=lambda new: (-new.uptake, new.series.id))
