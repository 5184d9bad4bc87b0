"""What sets two sets of papers apart: the test for trend, with two sides for its periods."""

from dataclasses import dataclass

import numpy as np

from kg.errors import KgError
from kg.graph.arrays import Ints, column
from kg.graph.periods import THIN, best_unit
from kg.trends.selection import Selection
from kg.trends.series import HEAD, Group, Row, rounded
from kg.trends.sides import Side
from kg.trends.sources import SourceShift
from kg.trends.statistics.cells import Cells
from kg.trends.statistics.inference import FALSE_DISCOVERY_RATE
from kg.trends.statistics.verdict import judge
from kg.words import counted

_COUNTS = ("papers_a", "total_a", "papers_b", "total_b")
COLUMNS = (*HEAD, "more_in", "q", "difference", *_COUNTS)


@dataclass(frozen=True, eq=False)
class Difference:
    group: Group
    more_in: str | None  # the name of a side, where the test passes
    q: float
    difference: float  # in share, within strata: the second side's less the first's
    counts: tuple[int, int]
    totals: tuple[int, int]

    def rank(self) -> tuple[float, float, str]:
        return (0 if self.more_in else self.q, -abs(self.difference), self.group.id)

    def row(self) -> Row:
        counts = (self.counts[0], self.totals[0], self.counts[1], self.totals[1])
        return self.group.row(
            more_in=self.more_in,
            q=self.q,
            difference=self.difference,
            **dict(zip(_COUNTS, counts, strict=True)),
        )


@dataclass(frozen=True, eq=False)
class Contrast:
    names: tuple[str, str]
    totals: tuple[int, int]
    differences: list[Difference]  # one for each tested entity, strongest first
    notes: list[str]


def find_contrast(selection: Selection, first: Side, second: Side) -> Contrast:
    corpus, papers, notes = selection.corpus, selection.papers, []
    in_first, in_second = first.papers[papers], second.papers[papers]
    for side, own in ((first, in_first), (second, in_second)):
        if not own.any():
            raise KgError(f'"{side.name}" has no paper that passes the filters and could be read.')
        if not (own & (in_first != in_second)).any():
            raise KgError(
                f'Every paper of "{side.name}" is on both sides. Choose sides that differ.'
            )
    if both := int((in_first & in_second).sum()):
        notes.append(f"Left out: {counted(both, 'paper')} on both sides.")
    papers = papers[in_first != in_second]
    sides = second.papers[papers].astype(np.int64)

    strata, alike_in = _strata(selection, papers, first, second)
    matched = np.isin(strata, np.intersect1d(strata[sides == 0], strata[sides == 1]))
    enough = np.minimum(THIN, np.bincount(sides) / 2)
    if not alike_in or (np.bincount(sides[matched], minlength=2) < enough).any():
        strata = np.zeros_like(strata)
        cause = f"few papers of the two sides share a {alike_in}, so " if alike_in else ""
        notes.append(f"Not adjusted: {cause}a difference may be one of time, venue or category.")
    elif not matched.all():
        lone = counted(int((~matched).sum()), "paper")
        notes.append(f"Left out of the comparison: {lone} whose {alike_in} only one side has.")
        papers, sides, strata = papers[matched], sides[matched], strata[matched]

    if shift := SourceShift.find(corpus, papers, sides == 0, sides == 1):
        shares = "{:.0%} of one side and {:.0%} of the other".format(*shift.shares)
        notes.append(f"A difference may be one of source: {shift.site} has {shares}.")

    named, least = selection.named(papers), selection.options.min_papers
    nodes = np.flatnonzero(selection.listed & (np.diff(named.indptr) >= least))
    cells = Cells.count(named[:, nodes], strata, sides, 2)
    verdict = judge(cells, least)
    # Mantel and Haenszel's difference: the strata's own, weighted by n0 * n1 / n.
    weight = ((1 - sides) * np.bincount(strata, sides)[strata] / np.bincount(strata)[strata]).sum()
    gap = (cells.observed - cells.expected)[:, 1] / weight
    names, totals = (first.name, second.name), (int((sides == 0).sum()), int(sides.sum()))
    differences = [
        Difference(
            Group(*corpus.describe(nodes[row]), papers[column(named, nodes[row])]),
            names[int(verdict.z[row] > 0)] if verdict.q[row] <= FALSE_DISCOVERY_RATE else None,
            rounded(verdict.q[row]),
            round(float(gap[row]), 6) + 0.0,
            tuple(cells.observed[row].tolist()),
            totals,
        )
        for row in np.flatnonzero(verdict.tested)
    ]
    return Contrast(names, totals, sorted(differences, key=Difference.rank), notes)


def _strata(selection: Selection, papers: Ints, first: Side, second: Side) -> tuple[Ints, str]:
    """Returns strata in which two periods share a venue, or two venues a period, and their name."""
    corpus, adjust = selection.corpus, selection.options.adjust
    if adjust != "none" and first.venue == second.venue:
        return corpus.venue_groups.strata(papers, adjust), "venue or category"
    if adjust != "none" and first.date_range == second.date_range:
        dates = corpus.dates.of(papers)
        unit = best_unit(dates)
        return dates.periods(unit) + 1, unit
    return np.zeros(len(papers), dtype=np.int64), ""
