"""Entities that used to occur apart and have begun to occur together."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array, csr_array

from kg.graph.arrays import Floats, Ints, ones_at
from kg.trends.series import HEAD, Row, Series, rounded
from kg.trends.statistics.cells import Cells
from kg.trends.statistics.inference import FALSE_DISCOVERY_RATE, at_least, q_values
from kg.trends.statistics.strips import Strips
from kg.trends.study import Study

COLUMNS = (*HEAD, "first", "second", "since", "before", "expected", "q")

_MOST_PAIRS = 20_000  # the commonest are tested
_BY_MEMBERS = 0.1  # the most chance that the members' own rise leaves so few early papers
_RARE_BEFORE = 0.1  # the most of a pair's papers that may come before it is said to begin


@dataclass(frozen=True, eq=False)
class Pair:
    series: Series
    labels: tuple[str, str]
    since: int
    before: int  # joint papers until then
    expected: float  # joint papers until then, had the two always gone together as they do overall
    q: float

    def row(self) -> Row:
        return self.series.row(
            first=self.labels[0],
            second=self.labels[1],
            since=self.series.timeline.labels[self.since],
            before=self.before,
            expected=round(self.expected, 1),
            q=self.q,
        )


def find_pairs(study: Study) -> list[Pair]:
    """Returns the pairs whose papers come too late for chance. So that a pair is not new merely
    because a member is, the two must also have missed earlier chances to meet."""
    if study.cells.periods < 2:
        return []
    left, right, together = _joint_papers(study)
    # A pair and its members must be counted in the same cells, so sources play no part.
    joint, single = (
        Cells.count(named, study.strata, study.period, len(study.timeline))
        for named in (together, study.named[:, study.nodes])
    )

    # Column c sets the periods up to c against those after.
    papers = joint.observed.sum(axis=1, keepdims=True)
    before, if_steady, due = (
        np.cumsum(values, axis=1)[:, :-1]
        for values in (joint.observed, joint.expected, _by_members(joint, single, left, right))
    )
    begun = before <= _RARE_BEFORE * papers
    begun &= at_least(papers - before, papers, papers - due) <= _BY_MEMBERS
    p = np.where(begun, at_least(papers - before, papers, papers - if_steady), 1)
    cut = p.argmin(axis=1)
    q = q_values(np.minimum(p.min(axis=1) * p.shape[1], 1))

    ends = study.nodes[left], study.nodes[right]
    rows = np.intersect1d(np.flatnonzero(q <= FALSE_DISCOVERY_RATE), study.wanted(*ends))
    members = [tuple(study.corpus.describe(end[row]) for end in ends) for row in rows]
    names = [(f"{a[0]} {b[0]}", f"{a[1]} + {b[1]}", "Pair") for a, b in members]
    pairs = []
    for row, (a, b), series in zip(
        rows, members, study.series_of(together[:, rows], names), strict=True
    ):
        since = int(cut[row] + 1 + (series.counts[cut[row] + 1 :] > 0).argmax())
        earlier = int(series.counts[:since].sum()), float(due[row, since - 1])
        pairs.append(Pair(series, (a[1], b[1]), since, *earlier, rounded(q[row])))
    return sorted(pairs, key=lambda pair: (pair.before - pair.expected, pair.series.id))


def _joint_papers(study: Study) -> tuple[Ints, Ints, csc_array]:
    """Returns the two members of each pair, as places in `study.nodes`, and papers by pairs."""
    # That a new model is scored by accuracy is no meeting of ideas.
    eligible = ~study.corpus.of_type("Metric")[study.nodes] | bool(study.options.types)
    eligible |= np.isin(study.nodes, study.asked)
    named = csr_array(study.named[:, study.nodes].multiply(eligible))
    named.eliminate_zeros()
    named.sort_indices()
    width, entries = max(len(study.nodes), 1), named.tocoo()
    paper, node = entries.row, entries.col.astype(np.int64)
    papers, codes = [paper[:0]], [node[:0]]
    at, gap = np.arange(len(paper)), 1
    while len(at := at[at + gap < named.indptr[paper[at] + 1]]):
        papers.append(paper[at])
        codes.append(node[at] * width + node[at + gap])
        gap += 1
    paper, code = np.concatenate(papers), np.concatenate(codes)

    pairs, counts = np.unique(code, return_counts=True)
    common = np.argsort(-counts, kind="stable")[:_MOST_PAIRS]
    pairs = np.sort(pairs[common[counts[common] >= study.options.min_papers]])
    lineage = study.corpus.lineage[study.nodes]
    pairs = pairs[lineage[pairs // width].multiply(lineage[pairs % width]).sum(axis=1) == 0]
    kept = np.isin(code, pairs)
    together = ones_at(
        paper[kept], np.searchsorted(pairs, code[kept]), (named.shape[0], len(pairs))
    )
    return pairs // width, pairs % width, together.tocsc()


def _by_members(joint: Cells, single: Cells, left: Ints, right: Ints) -> Floats:
    """Returns each pair's papers spread, within each stratum, over the periods in proportion to the
    chance that its members meet there."""
    strips = Strips.of(joint)
    chance = 1 / strips.total
    if len(chance):
        for member in (left, right):
            chance *= single.counts[np.repeat(member[strips.entity], strips.length), strips.cell]
    expected = chance * strips.spread(strips.sum(strips.count) / strips.sum(chance))
    return strips.by_period(expected, joint.periods)
