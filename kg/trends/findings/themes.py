"""Themes among the selected papers, and their shares over time."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from kg.graph.themes import find_themes
from kg.trends.corpus import ones_at
from kg.trends.findings import shares
from kg.trends.findings.shares import Trend
from kg.trends.selection import Selection
from kg.trends.series import Group, Row
from kg.trends.statistics.verdict import judge
from kg.trends.study import Study

COLUMNS = (*shares.COLUMNS, "entities")
_ENTITIES_SHOWN = 8


@dataclass(frozen=True, eq=False)
class Theme(Group):
    entities: list[str]  # the labels of its most distinctive ones


@dataclass(frozen=True, eq=False)
class ThemeTrend:
    theme: Theme
    trend: Trend

    def row(self) -> Row:
        return self.trend.row() | {"entities": self.theme.entities}


def themes_of(selection: Selection) -> list[Theme]:
    """The largest first. Dates play no part, so testing the themes for a trend is not circular."""
    corpus = selection.corpus
    ids, named = corpus.nodes.id, corpus.named()[selection.papers]
    # Among many papers, the rarest names are most of the work and can shape no theme.
    common = np.flatnonzero(named.sum(axis=0) > len(selection.papers) // 10_000).tolist()
    ids, named = [ids[node] for node in common], named[:, common]
    flat = [ids[node] for node in named.indices.tolist()]
    papers = [flat[start:end] for start, end in pairwise(named.indptr.tolist())]
    nodes = ((corpus.nodes.id[n], corpus.nodes.label[n], corpus.nodes.type[n]) for n in common)
    labels = {node: label for node, label, kind in nodes if kind != "Metric"}
    return [
        Theme(
            f"theme-{number}",
            theme.name,
            "Theme",
            selection.papers[list(theme.papers)],
            [labels[node] for node in theme.nodes if node in labels][:_ENTITIES_SHOWN],
        )
        for number, theme in enumerate(find_themes(papers, labels).themes, 1)
    ]


def theme_trends(study: Study) -> list[ThemeTrend]:
    themes = themes_of(study.selection)
    papers = np.concatenate([study.papers[:0], *(theme.papers for theme in themes)])
    places = np.repeat(np.arange(len(themes)), [len(theme.papers) for theme in themes])
    member = ones_at(papers, places, (len(study.corpus), len(themes)))[study.papers].tocsc()
    # Two dozen themes are too few to show the common wobble, so that of the entities stands in.
    least, span = study.options.min_papers, study.timeline.span
    verdict = judge(study.count(member), least, span, study.verdict.period_variance)
    names = [(theme.id, theme.label, theme.type) for theme in themes]
    found = [
        ThemeTrend(theme, Trend.of(series, verdict, n, study.comparable))
        for n, (theme, series) in enumerate(
            zip(themes, study.series_of(member, names), strict=True)
        )
    ]
    return sorted(found, key=lambda item: item.trend.rank())
