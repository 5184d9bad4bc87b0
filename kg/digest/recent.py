"""Which papers are recent: those since a date, those that were added since one, or the latest."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta

import numpy as np

from kg.errors import OptionError
from kg.graph.arrays import Mask
from kg.graph.filters import DateRange
from kg.graph.matrix import GraphArrays
from kg.trends.corpus import Corpus
from kg.trends.sides import is_last_build, sides_since
from kg.words import counted

_LATEST = 10  # papers at least, so that a few which are dated ahead do not make the period
_SAME_WEEK = timedelta(days=6)


@dataclass(frozen=True, eq=False)
class Recent:
    papers: Mask
    earlier: Mask
    when: str  # follows "12 papers"
    notes: list[str] = field(default_factory=list)
    unplaced: Mask | None = None  # those whose date cannot tell


def recent_papers(
    corpus: Corpus, since: str, added_since: str, last_check: str, dir_option: str
) -> Recent:
    """Returns the papers that the options ask for. With neither, they are the last build's."""
    if since and added_since:
        raise OptionError("Give --since, for the papers' own dates, or --added-since, not both.")
    if since and not is_last_build(since):
        return published_since(corpus, since)
    arrivals = np.array(corpus.papers.arrival, dtype=str)
    if added_since:
        added = arrivals >= _time(added_since)
        return Recent(added, ~added, f"added since {added_since}")
    return _of_last_build(arrivals, last_check, dir_option)


def published_since(corpus: Corpus, since: str) -> Recent:
    earlier, recent = (side.papers for side in sides_since(corpus, since))
    return Recent(recent, earlier, f"dated since {since}", unplaced=~(recent | earlier))


def latest_period(graph: GraphArrays) -> str | None:
    """Returns the week, month or year in which the latest papers begin, if any came before it."""
    first, last = graph.dates.first, graph.dates.last
    if not len(dated := np.flatnonzero(first)):
        return None
    paper = dated[np.lexsort((-last[dated], first[dated]))][-_LATEST:][0]
    year, month, day = first[paper] // 10_000, first[paper] // 100 % 100, first[paper] % 100
    if first[paper] == last[paper]:
        exact = date(year, month, 1) + timedelta(days=int(day) - 1)
        period = (exact - timedelta(days=exact.weekday())).isoformat()
    else:
        period = f"{year}-{month:02}" if last[paper] - first[paper] < 100 else str(year)
    return period if (last[dated] < DateRange.period(period).first).any() else None


def _of_last_build(arrivals: np.ndarray, last_check: str, dir_option: str) -> Recent:
    times: list[str] = np.unique(arrivals).tolist()
    if not any(times):
        return Recent(arrivals != "", arrivals == "", "added by the last fetch or build")

    def command(time: str) -> str:
        """Returns the digest from this arrival on, by as little of its time as tells it apart."""
        before = max((other for other in times if other < time), default="")
        start = next((time[:n] for n in (10, 16, 19) if before < time[:n]), time[:26])
        return f"`kg digest --added-since {start}{dir_option}`"

    latest, notes = times[-1], []
    added = arrivals == latest
    if last_check > latest:
        note = (
            f"The graph last grew on {latest[:10]}, by {counted(int(added.sum()), 'paper')}. "
            f"For that digest, run {command(latest)}."
        )
        when = f"added by the last fetch or build, on {last_check[:10]}"
        return Recent(np.zeros_like(added), np.ones_like(added), when, [note])
    week = (datetime.fromisoformat(latest) - _SAME_WEEK).isoformat()
    if len(times) == 1:
        notes.append(
            "These are all the graph's papers, as they were added at once. "
            f"`kg digest --since DATE{dir_option}` goes by their own dates."
        )
    elif others := [time for time in times[1:-1] if time > week]:
        more = counted(int(np.isin(arrivals, others).sum()), "more paper")
        notes.append(f"That week, earlier runs added {more}. For all, run {command(others[0])}.")
    return Recent(added, ~added, f"added on {latest[:10]}", notes)


def _time(text: str) -> str:
    """Returns the start of a period, or a time, in a form that sorts among arrivals."""
    try:
        time = datetime.fromisoformat(text.strip())
    except ValueError:
        first = DateRange.period(text).first
        return f"{first // 10_000:04}-{first // 100 % 100:02}-{first % 100:02}"
    return (time.astimezone(UTC) if time.tzinfo else time).isoformat(timespec="microseconds")
