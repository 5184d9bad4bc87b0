"""What is picking up: more common in the latest papers than in those just before them."""

from dataclasses import replace

import numpy as np

from kg.graph.arrays import Mask
from kg.graph.periods import Timeline
from kg.trends.corpus import Corpus
from kg.trends.findings.contrast import Contrast, find_contrast
from kg.trends.options import Options
from kg.trends.selection import Selection
from kg.trends.sides import Side, sides_since

_BASELINE = 300  # papers at least, where there are so many
_LIKELY = 0.25  # a q. A few weeks' papers seldom make anything sure


def picking_up(
    corpus: Corpus, since: str | int | None = None, options: Options | None = None
) -> Contrast | None:
    """Returns what the latest papers name more often, or None if there is nothing to compare.

    They are those since a date or of the last build; by default, the last tenth or so. The sure
    differences come first, and have `more_in`. Of all together, a quarter at most may be chance.
    """
    selection = Selection(corpus, options or Options())
    dates = corpus.dates.of(selection.papers)
    if since is None:
        timeline = Timeline.of(dates, selection.options.by)
        if len(timeline) < 2:
            return None
        since = timeline.labels[list(timeline.ends.values())[-1].start]
    return rises(selection, *sides_since(corpus, since))


def rises(selection: Selection, earlier: Side, recent: Side) -> Contrast | None:
    """Returns what the recent papers name more often than the latest of the earlier ones."""
    corpus = selection.corpus
    before, after = earlier.papers[selection.papers], recent.papers[selection.papers]
    if not before.any() or not after.any():
        return None
    days = np.sort(corpus.dates.last[selection.papers[before]])
    day = days[-max(int(after.sum()), _BASELINE) :][0]
    just_before: Mask = earlier.papers & (corpus.dates.last >= day)
    found = find_contrast(selection, Side("just before", just_before), recent)
    rising = [each for each in found.differences if each.difference > 0 and each.q <= _LIKELY]
    return replace(found, differences=rising)
