"""The shape of a series, small enough for a cell of a table."""

import numpy as np

from kg.graph.arrays import Floats
from kg.trends.series import Group, Series

_BLOCKS = "▁▂▃▄▅▆▇█"
_LONGEST = 48
_PRIOR = 2  # papers' pull to the plain share, lest one paper where few are expected dwarf the rest


def heights(series: Series) -> Floats:
    """Returns the adjusted shares, scaled to end at 1. Neighbouring periods of a long series are
    pooled.

    NaN stands for a period that says nothing: a stray one, or one without the entity's venues.
    """
    starts = np.arange(0, len(series.counts), -(-len(series.counts) // _LONGEST))
    counts, expected, totals = (
        np.add.reduceat(each, starts) for each in (series.counts, series.expected, series.totals)
    )
    shown = (expected > 0) & ~np.logical_and.reduceat(series.timeline.stray, starts)
    plain = counts / np.maximum(totals, 1) * totals.sum() / max(counts.sum(), 1)
    levels = np.where(shown, (counts + _PRIOR * plain) / (expected + _PRIOR), 0)
    return np.where(shown, levels / (levels.max() or 1), np.nan).round(6)


def sparkline(series: Series) -> str:
    """Returns a block for each period. Only a period with no paper gets the lowest."""
    steps = np.ceil(heights(series) * (len(_BLOCKS) - 1))
    return "".join("·" if np.isnan(step) else _BLOCKS[int(step)] for step in steps)


def spark_path(group: Group) -> str:
    """Returns an SVG path of bars, 100 wide and 20 high; empty for a group without periods."""
    if not isinstance(group, Series) or len(group.timeline) < 2:
        return ""
    bars = heights(group)
    width = 100 / len(bars)
    return "".join(
        f"M{n * width:.1f} 20v-{1 + 19 * bars[n]:.1f}h{0.8 * width:.1f}V20z"
        for n in np.flatnonzero(~np.isnan(bars)).tolist()
    )
