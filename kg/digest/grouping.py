"""The recent papers by topic: the watched topics first, then those that the papers have."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from kg.errors import KgError
from kg.graph.topics.membership import TopicFinder


class Group(NamedTuple):
    label: str
    papers: list[int]
    watched: bool = False


def grouped(
    finder: TopicFinder, papers: Sequence[int], watched: Sequence[str], notes: list[str]
) -> list[Group]:
    """Returns every paper in a group. Only watched topics share papers, or may have none."""
    groups = []
    for text in watched if papers else ():
        try:
            members = finder.members(finder.names.topic(text))
        except KgError as error:  # new papers can make a name ambiguous
            notes.append(f'The watched topic "{text}" is left out. {error}')
        else:
            groups.append(Group(text, [paper for paper in papers if paper in members], True))
    taken = {paper for group in groups for paper in group.papers}
    return groups + _by_subject(finder, [paper for paper in papers if paper not in taken])


def _by_subject(finder: TopicFinder, papers: Sequence[int]) -> list[Group]:
    themes = finder.snapshot.themes()
    by_theme = defaultdict(list)
    for paper in papers:
        by_theme[themes.of_paper[paper]].append(paper)
    rest = by_theme.pop(-1, [])
    groups = [Group(themes.themes[theme].label, members) for theme, members in by_theme.items()]
    groups.sort(key=lambda group: (-len(group.papers), group.label))
    return groups + [Group("Other papers", rest)] * bool(rest)
