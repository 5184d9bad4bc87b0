"""A question about trends, answered once for the terminal, for files and for data frames."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import get_args

from kg.errors import OptionError
from kg.trends import tables
from kg.trends.caveats import caveats, why_no_trend
from kg.trends.corpus import Corpus
from kg.trends.findings import (
    bursts,
    contrast,
    landscape,
    newcomers,
    news,
    pairs,
    peaks,
    shares,
    succession,
    themes,
    topics,
)
from kg.trends.options import Options, Show, one_of
from kg.trends.selection import Selection
from kg.trends.series import POINT, Row, Series
from kg.trends.sides import side_named, sides_since
from kg.trends.study import Study
from kg.trends.tables import Findings
from kg.trends.wording import extent, tally
from kg.words import counted

PLOTTED = 5  # lines in a figure, unless entities are named
_PAPER = ("label", "period", "paper", "title", "venue", "url")


@dataclass(frozen=True, eq=False)
class Answer:
    columns: tuple[str, ...]
    rows: list[Row]  # may hold a `Series` besides the columns
    tables: list[Findings] = field(default_factory=list)  # with none, the rows are the table
    detail: list[Series] = field(default_factory=list)  # to be shown period by period
    summary: str = ""
    notes: list[str] = field(default_factory=list)

    def figure(self, most: int) -> tuple[list[Series], str]:
        """Returns the series to draw, and what they are shares of; of a succession, the first."""
        rows = [row for row in self.rows if "series" in row]
        if rows and "within" in rows[0]:
            group = rows[0]["within"], rows[0]["kind"]
            members = [row["series"] for row in rows if (row["within"], row["kind"]) == group]
            return members[: max(most, PLOTTED)], f"papers on {group[0]}"
        return (self.detail or [row["series"] for row in rows])[:most], "papers"


def answer(
    corpus: Corpus,
    options: Options,
    names: Sequence[str] = (),
    show: str = "trends",
    since: str | int | None = None,
) -> Answer:
    kind: Show = one_of(show, get_args(Show), "kind of finding")
    if since is not None:
        if names or kind not in ("trends", "new"):
            raise OptionError("What is new since then takes filters, but no names and no --show.")
        return _news(Selection(corpus, options), since)
    if kind == "papers" and not names:
        raise OptionError("Name the entities whose papers you want.")
    if kind == "landscape" and names:
        raise OptionError("The landscape takes no names. For the papers on a topic, use --within.")
    if kind == "landscape":
        selection = Selection(corpus, options)
        summary = f"{counted(len(selection.papers), 'paper')}."
        return replace(_landscape(selection), summary=summary, notes=selection.notes)

    if names and kind in ("trends", "series", "papers"):
        study = Study(corpus, options, *topics.entities_and_topics(corpus, options, names))
    else:
        study = Study(corpus, options, names)
    found, reason = _ANSWERS[kind](study), why_no_trend(study)
    summary = f"{extent(study)}. {'' if reason else found.summary}".strip()
    return replace(found, summary=summary, notes=([reason] if reason else []) + caveats(study))


def comparison(corpus: Corpus, options: Options, first: str, second: str) -> Answer:
    selection = Selection(corpus, options)
    found = contrast.find_contrast(selection, side_named(corpus, first), side_named(corpus, second))
    sizes = zip(found.names, found.totals, strict=True)
    tested = counted(len(found.differences), "entity", "entities")
    differing = sum(bool(difference.more_in) for difference in found.differences)
    shown = tables.contrast_tables(found, [f"More in {name}" for name in found.names])
    if not differing:
        shown = [tables.difference_table("Nearest to a difference", found, found.differences)]
    verdicts = f"{differing:,} with a difference" if differing else "none differs beyond chance"
    return Answer(
        contrast.COLUMNS,
        [difference.row() for difference in found.differences],
        shown,
        summary=" against ".join(f"{name} ({counted(size, 'paper')})" for name, size in sizes)
        + f". {tested} tested: {verdicts}.",
        notes=selection.notes + found.notes,
    )


def _trends(study: Study) -> Answer:
    trends = shares.find_trends(study)
    rows = [trend.row() for trend in trends]
    if study.asked or study.topics:
        table = tables.trend_table("Trends", trends)
        return Answer(shares.COLUMNS, rows, [table], [trend.series for trend in trends])
    shown = tables.trend_tables(trends)
    if not trends:
        shown = _landscape(study.selection).tables
    elif not trends[0].moves:
        shown = [tables.trend_table("Nearest to a trend", trends)]
    return Answer(shares.COLUMNS, rows, shown, summary=tally(trends, study.options.min_papers))


def _series(study: Study) -> Answer:
    series = [trend.series for trend in shares.find_trends(study)]
    rows = [{"id": s.id, "label": s.label} | point for s in series for point in s.points()]
    return Answer(("id", "label", *POINT), rows, detail=series)


def _papers(study: Study) -> Answer:
    corpus, papers, rows = study.corpus, study.corpus.papers, []
    period = dict(zip(study.papers.tolist(), study.period.tolist(), strict=True))
    rolled_up = shares.group_trends(study, study.topics) if study.topics else []
    for series in (*study.series(study.asked), *(trend.series for trend in rolled_up)):
        for n in sorted(series.papers.tolist(), key=period.__getitem__):
            when, iri = study.timeline.labels[period[n]], corpus.base + papers.id[n]
            cells = (series.label, when, iri, papers.label[n], papers.venue[n], papers.url[n])
            rows.append(dict(zip(_PAPER, cells, strict=True)))
    return Answer(_PAPER, rows)


def _new(study: Study) -> Answer:
    found = newcomers.find_newcomers(study)
    return Answer(newcomers.COLUMNS, [new.row() for new in found], [tables.newcomer_table(found)])


def _bursts(study: Study) -> Answer:
    found = bursts.find_bursts(study)
    return Answer(bursts.COLUMNS, [burst.row() for burst in found], [tables.burst_table(found)])


def _peaks(study: Study) -> Answer:
    found = peaks.find_peaks(study)
    return Answer(peaks.COLUMNS, [peak.row() for peak in found], [tables.peak_table(found)])


def _pairs(study: Study) -> Answer:
    found = pairs.find_pairs(study)
    return Answer(pairs.COLUMNS, [pair.row() for pair in found], [tables.pair_table(found)])


def _succession(study: Study) -> Answer:
    found = succession.find_successions(study)
    rows = [row for group in found for row in group.rows()]
    summary = "Shares are of the papers that name any member of a group."
    shown = [tables.succession_table(group) for group in found]
    return Answer(succession.COLUMNS, rows, shown, summary=summary if found else "")


def _topics(study: Study) -> Answer:
    if study.asked:
        raise OptionError("For the trend of one topic, name it without --show.")
    found = topics.topic_trends(study)
    rows, table = [trend.row() for trend in found], tables.trend_table("Topics", found)
    return Answer(shares.COLUMNS, rows, [table])


def _themes(study: Study) -> Answer:
    if study.asked:
        raise OptionError("Themes take no names. For the papers on a topic, use --within.")
    found = themes.theme_trends(study)
    return Answer(themes.COLUMNS, [theme.row() for theme in found], [tables.theme_table(found)])


def _landscape(selection: Selection) -> Answer:
    found = landscape.find_landscape(selection)
    return Answer(landscape.COLUMNS, found.rows(), tables.landscape_tables(found, selection.corpus))


def _news(selection: Selection, since: str | int) -> Answer:
    earlier, recent = sides_since(selection.corpus, since)
    before, after = (side.papers[selection.papers] for side in (earlier, recent))
    selection.note(~before & ~after, "undated, or dated too coarsely to place")
    found = news.find_news(selection, earlier, recent)
    notes = selection.notes + (found.contrast.notes if found.contrast else [])
    if after.all() and after.any():
        notes.append(f"There is no paper {earlier.name}, so everything is new.")
    summary = f"{counted(after.sum(), 'paper')} {recent.name}, {before.sum():,} {earlier.name}."
    return Answer(news.COLUMNS, found.rows(), tables.news_tables(found), [], summary, notes)


_ANSWERS: dict[Show, Callable[[Study], Answer]] = {
    "trends": _trends,
    "series": _series,
    "papers": _papers,
    "new": _new,
    "bursts": _bursts,
    "peaks": _peaks,
    "pairs": _pairs,
    "succession": _succession,
    "topics": _topics,
    "themes": _themes,
}
