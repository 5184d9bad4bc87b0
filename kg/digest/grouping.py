"""The recent papers by topic: the watched topics first, then the headings of an outline."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from kg.answers.outline import first_level
from kg.errors import KgError
from kg.graph.dates import Dates
from kg.graph.spelling import name_key
from kg.graph.topics.meaning import Topic
from kg.graph.topics.selection import Selected

_CONTEXT = 300  # papers; a week's alone are too few to choose headings by


class Group(NamedTuple):
    label: str
    papers: list[int]
    watched: bool = False


def grouped(
    selected: Selected,
    dates: Dates,
    papers: Sequence[int],
    watched: Sequence[str],
    notes: list[str],
) -> list[Group]:
    """Returns every paper in a group. Only the topics that the user names share papers."""
    finder = selected.finder

    def on(topic: Topic, exact: bool = False) -> list[int]:
        members = finder.members(topic, exact)
        return [paper for paper in papers if paper in members]

    groups, shown = list[Group](), set[str]()
    for text in watched if papers else ():
        try:
            topic = finder.names.topic(text)
        except KgError as error:  # new papers can make a name ambiguous
            notes.append(f'The watched topic "{text}" is left out. {error}')
            continue
        # In a digest of another topic, to say that it has no new paper might be untrue.
        if (own := on(topic)) or not selected.topics:
            groups.append(Group(text, own, watched=True))
            shown.add(name_key(topic.label))
    for topic in selected.topics if papers and len(selected.topics) > 1 else ():
        if name_key(topic.label) not in shown:
            groups.append(Group(topic.label, on(topic, selected.exact)))

    taken = {paper for group in groups for paper in group.papers}
    rest = [paper for paper in papers if paper not in taken]
    headings, by_heading = _headings(selected, dates, rest) if rest else {}, defaultdict(list)
    for paper in rest:
        heading = headings.get(paper, "")
        by_heading["" if name_key(heading) in shown else heading].append(paper)
    others = by_heading.pop("", [])
    for heading in sorted(by_heading, key=lambda label: (-len(by_heading[label]), label)):
        groups.append(Group(heading, by_heading[heading]))
    return groups + [Group("Other papers" if groups else "Papers", others)] * bool(others)


def _headings(selected: Selected, dates: Dates, papers: Sequence[int]) -> dict[int, str]:
    """Returns their main headings, in an outline of these papers and the latest others."""
    latest = sorted(selected.members, key=lambda paper: (-dates.first[paper], paper))[:_CONTEXT]
    outlined = copy(selected)
    outlined.members = {paper: selected.members[paper] for paper in (*papers, *latest)}
    return {paper: label for label, own in first_level(outlined).items() for paper in own}
