"""What a set of papers is about, with no regard to time."""

from dataclasses import dataclass

import numpy as np

from kg.graph.arrays import column
from kg.records import CLAIM_KINDS, SENTENCE_KINDS
from kg.trends.findings.themes import Theme, selected_themes
from kg.trends.selection import Selection
from kg.trends.series import HEAD, Group, Row

COLUMNS = ("section", *HEAD)
CLAIM = "Claim"  # the type of a group of papers that make one kind of claim


@dataclass(frozen=True, eq=False)
class Landscape:
    """Groups of papers. In each list the largest comes first, but doubtful introductions last."""

    papers: int
    themes: list[Theme]
    shared: list[Group]
    introduced: list[Group]  # with the paper that introduces it before those that take it up
    claims: list[Group]

    def rows(self) -> list[Row]:
        sections = ("themes", "shared", "introduced", "claims")
        return [{"section": name} | item.row() for name in sections for item in getattr(self, name)]


def find_landscape(selection: Selection) -> Landscape:
    corpus, papers = selection.corpus, selection.papers
    named = selection.named(papers)
    counts = np.diff(named.indptr)
    commonest = np.argsort(-counts, kind="stable")
    commonest = commonest[selection.listed[commonest]]
    shared = [
        Group(*corpus.describe(node), papers[column(named, node)])
        for node in commonest[counts[commonest] > 1].tolist()
    ]

    origin = corpus.origin
    introduced, nodes = [], commonest[np.isin(origin[commonest], papers)]
    artefact = corpus.of_type("Method", "Model", "Dataset")[nodes]
    confidence = corpus.origin_confidence[nodes]
    uptake = np.where(corpus.sure_origin[nodes] >= 0, counts[nodes], 0)
    for node in nodes[np.lexsort((-confidence, ~artefact, -uptake))].tolist():
        others = papers[column(named, node)]
        origin_first = np.concatenate([[origin[node]], others[others != origin[node]]])
        introduced.append(Group(*corpus.describe(node), origin_first))

    kinds = np.array(corpus.papers.sentence_kinds, dtype=np.int64)[papers]
    claims = [
        Group(f"claim-{kind}", kind, CLAIM, making)
        for bit, kind in enumerate(SENTENCE_KINDS)
        if kind in CLAIM_KINDS and len(making := papers[kinds >> bit & 1 == 1])
    ]
    claims.sort(key=lambda group: -len(group.papers))
    return Landscape(len(papers), selected_themes(selection), shared, introduced, claims)
