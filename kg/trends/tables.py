"""Findings as tables of short texts, which the terminal and the report both show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from kg.export.table import Table
from kg.trends.corpus import Corpus
from kg.trends.findings.bursts import Burst
from kg.trends.findings.contrast import Contrast, Difference
from kg.trends.findings.landscape import Landscape
from kg.trends.findings.newcomers import Newcomer
from kg.trends.findings.news import FirstSeen, News
from kg.trends.findings.pairs import Pair
from kg.trends.findings.peaks import Peak
from kg.trends.findings.shares import Trend
from kg.trends.findings.succession import Succession
from kg.trends.findings.themes import ThemeTrend
from kg.trends.quotes import quote
from kg.trends.series import Group, Series
from kg.trends.sparkline import sparkline
from kg.trends.wording import percent, points, q_text

Finding = TypeVar("Finding")


@dataclass(frozen=True, eq=False)
class Line:
    group: Group
    cells: dict[str, str]  # by heading
    direction: str = ""


@dataclass(frozen=True, eq=False)
class Findings:
    title: str
    findings: Sequence[object]
    line: Callable[[int], Line]  # of the finding at this place; few are ever shown

    def lines(self, limit: int | None) -> list[Line]:
        """Returns the first lines, without the columns that are empty in all of them."""
        lines = [self.line(place) for place in range(len(self.findings))[:limit]]
        filled = {name for line in lines for name, cell in line.cells.items() if cell}
        return [
            replace(line, cells={name: cell for name, cell in line.cells.items() if name in filled})
            for line in lines
        ]

    def table(self, limit: int | None) -> Table:
        """Returns the first lines as text alone. The report draws their groups itself."""
        rows = []
        for line in self.lines(limit):
            group = line.group
            row = {"name": group.label, "type": group.type, "papers": f"{len(group.papers):,}"}
            if isinstance(group, Series) and len(group.timeline) > 1:
                row["trend"] = sparkline(group)
            rows.append(row | line.cells)
        return Table.of(rows, self.title)


def _table(title: str, findings: Sequence[Finding], line: Callable[[Finding], Line]) -> Findings:
    return Findings(title, findings, lambda place: line(findings[place]))


def trend_table(title: str, trends: Sequence[Trend]) -> Findings:
    return _table(title, trends, trend_line)


def trend_tables(trends: Sequence[Trend]) -> list[Findings]:
    return [
        _table(way.capitalize(), [t for t in trends if t.direction == way], _unjudged_line)
        for way in ("rising", "fading")
    ]


def trend_line(trend: Trend) -> Line:
    line = _unjudged_line(trend)
    verdict = trend.direction if trend.tested else "not tested"
    return replace(line, cells=line.cells | {"verdict": verdict})


def _unjudged_line(trend: Trend) -> Line:
    series, ends = trend.series, trend.series.ends
    cells = {name: "" if share is None else percent(share) for name, share in ends.shares.items()}
    cells["change"] = points(trend.change) if trend.tested else ""
    cells["q"] = q_text(trend.q) if trend.tested else ""
    cells["shares"] = "adjusted" * ends.adjusted
    return Line(series, cells, trend.direction)


def theme_table(themes: Sequence[ThemeTrend]) -> Findings:
    return trend_table("Themes", [theme.trend for theme in themes])


def succession_table(group: Succession) -> Findings:
    kind = "Versions of" if group.kind == "family" else "Baselines and models for"
    return trend_table(f"{kind} {group.label}", group.members)


def replacement_table(groups: Sequence[Succession]) -> Findings:
    """Returns the members that move, of several groups. Their periods differ, so it has none."""

    def line(found: tuple[str, Trend]) -> Line:
        within, trend = found
        cells = {"within": within, "change": points(trend.change), "q": q_text(trend.q)}
        return Line(trend.series, cells, trend.direction)

    moving = [(group.label, trend) for group in groups for trend in group.members if trend.moves]
    return _table("In other families and tasks", moving, line)


def newcomer_table(newcomers: Sequence[Newcomer]) -> Findings:
    def line(new: Newcomer) -> Line:
        first = new.series.timeline.labels[new.first]
        cells = {"first": first, "taken up by": f"{new.uptake:,}"}
        return Line(new.series, cells | {"introduced by": new.origin or ""}, "rising")

    return _table("New, and taken up", newcomers, line)


def burst_table(bursts: Sequence[Burst]) -> Findings:
    def line(burst: Burst) -> Line:
        labels = burst.series.timeline.labels
        cells = {
            "start": labels[burst.first],
            "end": "ongoing" if burst.ongoing else labels[burst.last],
            "during": f"{burst.papers:,}",
            "expected": f"{burst.expected:,.1f}",
            "q": q_text(burst.q),
        }
        return Line(burst.series, cells)

    return _table("Bursts", bursts, line)


def peak_table(peaks: Sequence[Peak]) -> Findings:
    def line(peak: Peak) -> Line:
        cells = {"peak": peak.series.timeline.labels[peak.period], "since then": points(-peak.fall)}
        return Line(peak.series, cells | {"q": q_text(peak.q)}, "fading")

    return _table("Peaked and declined", peaks, line)


def pair_table(pairs: Sequence[Pair]) -> Findings:
    def line(pair: Pair) -> Line:
        cells = {
            "since": pair.series.timeline.labels[pair.since],
            "before": f"{pair.before:,}",
            "expected": f"{pair.expected:,.1f}",
            "q": q_text(pair.q),
        }
        return Line(pair.series, cells, "rising")

    return _table("Newly together", pairs, line)


def landscape_tables(landscape: Landscape, corpus: Corpus) -> list[Findings]:
    def share(group: Group) -> Line:
        return Line(group, {"share": percent(len(group.papers) / landscape.papers)})

    def introduction(group: Group) -> Line:
        paper = corpus.snapshot.paper(int(group.papers[0]))
        return Line(group, {"in its paper's words": quote(paper, group) or paper.label})

    return [
        _table("Themes", landscape.themes, share),
        _table("Shared entities", landscape.shared, share),
        _table("Introduced", landscape.introduced, introduction),
        _table("Kinds of claim", landscape.claims, share),
    ]


def difference_table(title: str, contrast: Contrast, differences: Sequence[Difference]) -> Findings:
    def line(found: Difference) -> Line:
        sides = zip(contrast.names, found.counts, found.totals, strict=True)
        cells = {name: percent(count / total) for name, count, total in sides}
        cells |= {"difference": points(found.difference), "q": q_text(found.q)}
        return Line(found.group, cells)

    return _table(title, differences, line)


def contrast_tables(contrast: Contrast, titles: Sequence[str]) -> list[Findings]:
    """Returns what is commoner on the first side and on the second, under these titles."""
    return [
        difference_table(title, contrast, [d for d in contrast.differences if d.more_in == name])
        for title, name in zip(titles, contrast.names, strict=True)
    ]


def news_tables(news: News) -> list[Findings]:
    def line(new: FirstSeen) -> Line:
        return Line(new.group, {"introduced by": new.origin or ""})

    titles = ("Less common than before", "More common than before")
    changed = contrast_tables(news.contrast, titles)[::-1] if news.contrast else []
    return [_table("First seen", news.first_seen, line), *changed]


def period_table(series: Series) -> Table:
    rows = [
        {
            "period": point["period"],
            "papers": f"{point['papers']:,}",
            "of": f"{point['total']:,}",
            "share": percent(point["share"]),
            "95% interval": f"{percent(point['low'])} to {percent(point['high'])}",
            "adjusted": "" if point["adjusted"] is None else percent(point["adjusted"]),
            "note": ", ".join(mark for mark in ("thin", "unfinished") if point[mark]),
        }
        for point in series.points()
    ]
    return Table.of(rows, series.label)
