"""What a reader must know before trusting a study's figures."""

from collections import Counter

import numpy as np

from kg.graph.periods import THIN
from kg.trends.study import Study
from kg.words import counted

_MOST_LISTED = 6
_ENOUGH_NAMES = 200  # at each end, for the ratio below to be more than noise
_LONGER_ABSTRACTS = 1.2  # a ratio of entities per paper that is worth a warning


def why_no_trend(study: Study) -> str | None:
    labels = study.timeline.labels
    if not len(study.selection.papers):
        return "There is no paper with an abstract that could be read, so there is no trend."
    if not labels:
        return "No paper has a date, so no trend can be measured. `kg build --year` gives one."
    if len(labels) == 1:
        return f"The papers cover one period only, {labels[0]}, so no trend can be measured."
    if not study.comparable.any():
        return (
            "No venue or category has papers in more than one period, so a trend cannot be told "
            "from a change of venue, and none is reported. `kg trends --adjust none` ignores that."
        )
    return None


def caveats(study: Study) -> list[str]:
    notes = [*study.selection.notes, *_names(study)]
    if len(study.timeline) > 1:
        notes += _periods(study)
    if study.comparable.any():
        notes += [*_mix(study), *_drift(study)]
    return notes


def _names(study: Study) -> list[str]:
    corpus, notes = study.corpus, []
    for node in study.asked:
        if not study.options.families and (variants := int((corpus.parent == node).sum())):
            label, them = corpus.nodes.label[node], counted(variants, "variant")
            notes.append(f'"{label}" is counted without its {them}. --families counts them in.')
    return notes


def _periods(study: Study) -> list[str]:
    timeline, notes = study.timeline, []
    thin = [label for label, is_thin, _ in timeline.periods if is_thin]
    if len(thin) == len(timeline):
        notes.append(
            f"Every period is thin, with under {THIN} papers: only a large change can show."
        )
    elif thin:
        which = (
            ", ".join(thin)
            if len(thin) <= _MOST_LISTED
            else f"{len(thin)} of {len(timeline)} periods"
        )
        note = f"Thin, with too few papers for a steady share: {which}."
        notes.append(note + " Charts leave out the very thinnest." * bool(timeline.stray.any()))
    if timeline.unfinished:
        notes.append(f"{timeline.labels[-1]} looks unfinished: more papers may yet change it.")
    return notes


def _mix(study: Study) -> list[str]:
    corpus, papers = study.corpus, study.papers
    if study.options.adjust == "none":
        return ["Not adjusted: a change in the mix of venues or categories can pass for a trend."]
    notes = []
    if lone := int((~study.comparable).sum()):
        venues = Counter(
            corpus.papers.venue[paper] or "no venue" for paper in papers[~study.comparable].tolist()
        )
        which = ", ".join(name for name, _ in venues.most_common(3)) + ", …" * (len(venues) > 3)
        notes.append(
            f"In the shares but not in the tests: {counted(lone, 'paper')} of venues or categories "
            f"that occur in one period only ({which})."
        )
    blank = sum(
        not (corpus.papers.venue[p] or corpus.papers.categories[p]) for p in papers.tolist()
    )
    unknown = max(blank, min(blank + corpus.venue_groups.pooled(papers), len(papers)))
    if shift := study.shift:
        ends = zip(shift.shares, study.timeline.ends, strict=True)
        notes.append(
            f"The source changes: of the papers, {shift.site} has "
            f"{' and '.join(f'{share:.0%} in {name}' for share, name in ends)}. That "
            "is allowed for where papers of one period show it to matter. Elsewhere it can pass "
            "for a trend, unless the papers are given their venues."
        )
    elif unknown > len(papers) / 5:
        notes.append(
            f"A change of mix cannot be adjusted for among {counted(unknown, 'paper')} that have "
            "no venue, or one with very few papers."
        )
    return notes


def _drift(study: Study) -> list[str]:
    timeline = study.timeline
    names = np.bincount(study.period, study.named.sum(axis=1))
    if timeline.sparse or min(names[part].sum() for part in timeline.ends.values()) < _ENOUGH_NAMES:
        return []
    then, now = timeline.ends
    early, late = (
        names[part].sum() / timeline.totals[part].sum() for part in timeline.ends.values()
    )
    if max(early, late) <= _LONGER_ABSTRACTS * min(early, late):
        return []
    return [
        f"A paper names {early:.2f} entities in {then} and {late:.2f} in {now}. That alone "
        f"multiplies a share by {late / early:.2f}, so weigh smaller changes with care."
    ]
