"""The graph's themes among the selected papers, and their shares over time."""

from dataclasses import dataclass

import numpy as np

from kg.trends.findings import shares
from kg.trends.findings.shares import Trend
from kg.trends.selection import Selection
from kg.trends.series import Group, Row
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
    found = map(ThemeTrend, themes, shares.group_trends(study, themes))
    return sorted(found, key=lambda item: item.trend.rank())
