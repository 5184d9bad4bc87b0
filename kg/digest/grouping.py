"""The recent papers by topic: the watched topics first, then the headings of an outline."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from kg.answers.outline import first_level
from kg.errors import KgError
from kg.graph.dates import Dates
from kg.graph.topics.selection import Selected

_OTHER = "Other papers"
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
    """Returns every paper in a group. Only watched topics share papers, or may have none."""
    finder, groups = selected.finder, list[Group]()
    for text in watched if papers else ():
        try:
            members = finder.members(finder.names.topic(text))
        except KgError as error:  # new papers can make a name ambiguous
            notes.append(f'The watched topic "{text}" is left out. {error}')
        else:
            groups.append(Group(text, [paper for paper in papers if paper in members], True))
    taken = {paper for group in groups for paper in group.papers}
    groups += _by_outline(selected, dates, [paper for paper in papers if paper not in taken])
    return [groups[0]._replace(label="Papers")] if _is_undivided(groups) else groups


def _is_undivided(groups: Sequence[Group]) -> bool:
    return [(group.label, group.watched) for group in groups] == [(_OTHER, False)]


def _by_outline(selected: Selected, dates: Dates, papers: Sequence[int]) -> list[Group]:
    """Returns the papers under the main headings of an outline of them and the latest others."""
    if not papers:
        return []
    latest = sorted(selected.members, key=lambda paper: (-dates.first[paper], paper))[:_CONTEXT]
    outlined = copy(selected)
    outlined.members = {paper: selected.members[paper] for paper in (*papers, *latest)}
    heading = {paper: label for label, own in first_level(outlined).items() for paper in own}
    by_heading = defaultdict(list)
    for paper in papers:
        by_heading[heading.get(paper, "")].append(paper)
    rest = by_heading.pop("", [])
    groups = [Group(*each) for each in by_heading.items()]
    groups.sort(key=lambda group: (-len(group.papers), group.label))
    return groups + [Group(_OTHER, rest)] * bool(rest)
