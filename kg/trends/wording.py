"""How shares, changes and a study's extent are put into words."""

from collections import Counter
from collections.abc import Sequence

from kg.trends.findings.shares import Trend
from kg.trends.study import Study
from kg.words import counted


def percent(share: float) -> str:
    return f"{share:.2%}" if 0 < share < 0.001 else f"{share:.1%}"


def points(change: float) -> str:
    """Writes a difference of two shares in percentage points."""
    return f"{100 * change:+z.2f}"


def q_text(q: float) -> str:
    return "<0.001" if q < 0.001 else f"{q:.3f}"


def tally(trends: Sequence[Trend], min_papers: int) -> str:
    if not trends:
        return f"No entity has the {min_papers} papers that a test for trend needs."
    tested, ways = counted(len(trends), "entity", "entities"), Counter(t.direction for t in trends)
    rest = f"{ways['steady']:,} steady, {ways['unclear']:,} unclear"
    if not any(trend.moves for trend in trends):
        return f"{tested} tested: none rises or fades beyond what chance explains ({rest})."
    return f"{tested} tested: {ways['rising']:,} rising, {ways['fading']:,} fading, {rest}."


def extent(study: Study) -> str:
    labels = study.timeline.labels
    if len(labels) < 2:
        return counted(len(study.selection.papers), "paper")
    papers = counted(len(study.papers), "paper")
    return f"{papers}, {labels[0]} to {labels[-1]}, by {study.timeline.unit}"
