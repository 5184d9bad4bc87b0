"""The graph's themes among the selected papers, and their shares over time."""

from dataclasses import dataclass

import numpy as np

from kg.graph.arrays import ones_at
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


def selected_themes(selection: Selection) -> list[Theme]:
    """Returns the graph's themes, each with the selected papers that it holds, the largest first.

    Themes are found without regard to dates, so testing them for a trend is not circular.
    """
    corpus, stored = selection.corpus, selection.corpus.snapshot.themes()
    places = np.array(stored.of_paper, dtype=np.int64)[selection.papers]
    themes = [
        Theme(
            f"theme-{place + 1}",
            theme.label,
            "Theme",
            selection.papers[places == place],
            [corpus.nodes.label[node] for node in theme.entities[:_ENTITIES_SHOWN]],
        )
        for place, theme in enumerate(stored.themes)
        if place in places
    ]
    return sorted(themes, key=lambda theme: -len(theme.papers))


def theme_trends(study: Study) -> list[ThemeTrend]:
    themes = selected_themes(study.selection)
    papers = np.concatenate([study.papers[:0], *(theme.papers for theme in themes)])
    places = np.repeat(np.arange(len(themes)), [len(theme.papers) for theme in themes])
    member = ones_at(papers, places, (len(study.corpus), len(themes)))[study.papers].tocsc()
    # The themes are too few to show the period variance, so that of the entities stands in.
    verdict = judge(study.count(member), study.options.min_papers, study.verdict.period_variance)
    names = [(theme.id, theme.label, theme.type) for theme in themes]
    found = [
        ThemeTrend(theme, Trend.of(series, verdict, n))
        for n, (theme, series) in enumerate(
            zip(themes, study.series_of(member, names), strict=True)
        )
    ]
    return sorted(found, key=lambda item: item.trend.rank())
