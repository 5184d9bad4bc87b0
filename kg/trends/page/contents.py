"""Which findings the report shows, in what order, and what it says of each kind."""

from collections.abc import Sequence

from kg.trends import tables
from kg.trends.findings.bursts import Burst, find_bursts
from kg.trends.findings.coverage import venues_over_time
from kg.trends.findings.landscape import find_landscape
from kg.trends.findings.newcomers import Newcomer, find_newcomers
from kg.trends.findings.pairs import Pair, find_pairs
from kg.trends.findings.peaks import Peak, find_peaks
from kg.trends.findings.shares import Trend, find_trends
from kg.trends.findings.succession import Succession, find_successions
from kg.trends.findings.themes import ThemeTrend, theme_trends
from kg.trends.findings.topics import MOST_TOPICS, topic_trends
from kg.trends.page.headlines import landscape_headlines, trend_headlines
from kg.trends.page.parts import Chart, Contents, Panel, Section
from kg.trends.study import Study
from kg.trends.wording import extent, tally
from kg.words import counted

_LINES = 5  # in one chart
_BARS = 10
_SUCCESSIONS = 4
_FEW_INTRODUCED = 40  # so many are all shown at once


def trend_contents(study: Study) -> Contents:
    trends, newcomers = find_trends(study), find_newcomers(study)
    bursts, peaks, successions = find_bursts(study), find_peaks(study), find_successions(study)
    pairs, topics, themes = find_pairs(study), topic_trends(study), theme_trends(study)
    others = [tables.trend_line(trend) for trend in (*topics, *(each.trend for each in themes))]
    others += [tables.Line(pair.series, {"verdict": "newly together"}) for pair in pairs]
    sections = [
        _only("topics", tables.trend_table("Topics", topics), _lines(topics)),
        _section("trends", "Rising and fading", *map(Panel, tables.trend_tables(trends))),
        _section("succession", "What replaces what", *_successions(successions)),
        _only("new", tables.newcomer_table(newcomers), _lines(newcomers)),
        _only("bursts", tables.burst_table(bursts), _spans(bursts)),
        _only("peaks", tables.peak_table(peaks), _lines(peaks)),
        _only("pairs", tables.pair_table(pairs), _lines(pairs)),
    ]
    sections = [section for section in sections if section.panels]
    verdicts = tally(trends, study.options.min_papers)
    headlines = trend_headlines(trends, newcomers, successions, peaks, bursts)
    if study.timeline.sparse or not any(trend.moves for trend in trends):
        # The few findings that there are follow the landscape, which says more.
        still = landscape_contents(study, verdicts)
        moving = [headline for headline in headlines if headline.kind in ("Rising", "Fading")]
        sections = [*still.sections, *sections, _coverage(study)]
        headlines = [*moving[:3], *still.headlines]
        return Contents(still.title, still.lead, headlines, sections, trends, others)
    sections += [_only("themes", tables.theme_table(themes), _themes(themes))] * bool(themes)
    return Contents(
        f"Trends in {extent(study)}",
        f"{verdicts} Shares are compared within venues and categories, and 5% at most "
        "of these verdicts are expected to be chance.",
        headlines,
        [*sections, _coverage(study)],
        trends,
        others,
    )


def landscape_contents(study: Study, reason: str) -> Contents:
    landscape = find_landscape(study.selection)
    themes, shared, introduced, claims = tables.landscape_tables(landscape, study.corpus)
    common = (
        Panel(themes, Chart("bars", landscape.themes[:_BARS])),
        Panel(shared, Chart("bars", landscape.shared[: _BARS + 4])),
        Panel(claims, Chart("bars", landscape.claims)),
    )
    rows = _FEW_INTRODUCED if len(landscape.introduced) <= _FEW_INTRODUCED else Panel.rows
    sections = [
        _section("common", "What they have in common", *common),
        _section("introduced", "Introduced", Panel(introduced, titled=False, rows=rows)),
    ]
    return Contents(
        f"The landscape of {counted(landscape.papers, 'paper')}",
        reason + (" Here is what the papers are about." if landscape.papers else ""),
        list(landscape_headlines(landscape)),
        [section for section in sections if section.panels],
    )


_ABOUT = {
    "topics": f"Your own topics and the {MOST_TOPICS} largest, those that move first. A topic "
    "holds the papers on a name, on anything under it, or on the same in other words.",
    "trends": "The largest changes first. The change is from the first share to the second, in "
    "percentage points. Adjusted shares are at a constant mix of venues and categories.",
    "succession": "Each share is of the papers that name any member of the group.",
    "new": "Introduced by a paper here, or absent at first for too long to be chance; and then "
    "named by other papers.",
    "bursts": "Runs of periods with far more papers than the entity's overall share would give.",
    "peaks": "A significant rise, then a significant fall. A straight line can miss both.",
    "pairs": "Pairs that seldom met at first, though each was common enough to. Expected is how "
    "often they would have.",
    "themes": "Groups of papers on one subject, as on the explorer's map. They are found without "
    "regard to dates, and a paper is in one at most.",
    "common": "A theme is a group of papers on one subject, as on the explorer's map, and a paper "
    "is in one at most. A paper can make several kinds of claim.",
    "introduced": "What the papers present as their own. The surest and most named come first.",
}


def _section(name: str, title: str, *panels: Panel) -> Section:
    show = "landscape" if name in ("common", "introduced") else name
    command = "kg trends" if show == "trends" else f"kg trends --show {show}"
    filled = [panel for panel in panels if panel.table and panel.table.findings]
    return Section(name, title, _ABOUT[name], command, filled)


def _only(name: str, table: tables.Findings, chart: Chart | None = None) -> Section:
    return _section(name, table.title, Panel(table, chart, titled=False))


def _lines(findings: Sequence[Trend | Newcomer | Peak | Pair]) -> Chart | None:
    """Returns a chart of shares, or None where the periods are so thin that it would be noise."""
    series = [finding.series for finding in findings[:_LINES]]
    return Chart("shares", series) if series and not series[0].timeline.sparse else None


def _successions(groups: Sequence[Succession]) -> list[Panel]:
    """Returns a chart and a table for each of the first groups, and one table for the rest."""
    panels = [
        Panel(tables.succession_table(group), _lines(group.members), rows=5)
        for group in groups[:_SUCCESSIONS]
    ]
    return [*panels, Panel(tables.replacement_table(groups[_SUCCESSIONS:]))]


def _themes(themes: Sequence[ThemeTrend]) -> Chart | None:
    return _lines([theme.trend for theme in themes])


def _spans(bursts: Sequence[Burst]) -> Chart:
    shown = sorted(bursts[:_BARS], key=lambda burst: (burst.first, burst.last))
    spans = [(burst.first, burst.last) for burst in shown]
    return Chart("spans", [burst.series for burst in shown], spans)


def _coverage(study: Study) -> Section:
    what, series = venues_over_time(study)
    about = f"The papers of each period, by {what}. Every share above is a share of these."
    return Section("coverage", "Coverage", about, "", [Panel(None, Chart("stack", series))])
