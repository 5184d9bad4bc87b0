"""The names that could head a part of an outline, each with the papers that it is true of."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from kg.graph.spelling import joined, name_key, name_words
from kg.graph.topics.meaning import is_common_noun
from kg.graph.topics.selection import Selected
from kg.records import ROLES

TITLED, WORKED_ON, MENTIONED = 1.0, 0.6, 0.2  # how surely a paper is about a heading
_LONGEST_NAME = 5  # words
_NO_HEADING = ("Dataset", "Metric")
_SURVEY = re.compile(r"\b(survey|(systematic|literature|comprehensive) review|review of)\b", re.I)
# The last word of many names may head a part, as "defense" does. These say nothing of a subject.
_EMPTY_HEADS = frozenset(
    "algorithm analysis application approach architecture behavior capability data design "
    "framework generation learning mechanism method model modeling module network paradigm "
    "performance pipeline problem process scheme setting space strategy study system task "
    "technique training understanding".split()
)
_LEAST_NAMES = 4  # that end in a word, for it to count as a noun of the field


class Heading(NamedTuple):
    label: str
    papers: dict[int, float]  # by number
    above: frozenset[str] = frozenset()  # the labels of the headings that hold all of it


def headings(selected: Selected) -> list[Heading]:
    """Returns the concepts that the papers name, those above them, and their titles' nouns."""
    finder = selected.finder
    nodes, roles = finder.nodes, finder.snapshot.role_columns()
    concepts = finder.names.thesaurus.concepts

    @cache
    def lineage(node: int) -> frozenset[int]:
        return frozenset({node}.union(*map(lineage, nodes.broader[node])))

    direct: dict[int, dict[int, float]] = defaultdict(dict)  # by node, then by paper
    introduced: dict[int, set[str]] = defaultdict(set)
    for paper, node, role in zip(roles.paper, roles.node, roles.role, strict=True):
        if paper in selected.members:
            direct[node][paper] = (
                MENTIONED if ROLES[role] in ("mentions", "comparesWith") else WORKED_ON
            )
            if nodes.introduced_by[node] == paper:
                introduced[paper].add(nodes.type[node])

    def is_fit(node: int) -> bool:
        is_known = nodes.id[node] in concepts
        is_subject = is_known or (
            nodes.introduced_by[node] < 0 and is_common_noun(nodes.label[node])
        )
        is_one_model = nodes.type[node] == "Model" and not is_common_noun(nodes.label[node])
        return is_subject and not is_one_model and nodes.type[node] not in _NO_HEADING

    fit = {above for node in direct for above in lineage(node) if is_fit(above)}
    by_key = {
        name_key(nodes.label[node]): node for node in sorted(fit, key=lambda n: len(direct[n]))
    }
    for node in sorted(fit):
        if concept := concepts.get(nodes.id[node]):
            by_key |= {name_key(name): node for name in concept.names}
    heads = Counter(name_words(nodes.label[node])[-1] for node in fit if " " in nodes.label[node])
    nouns = {word for word, names in heads.items() if names >= _LEAST_NAMES} - _EMPTY_HEADS
    with_noun: dict[str, dict[int, float]] = defaultdict(dict)
    for paper in selected.members:
        for key in _runs(name_words(finder.titles[paper])):
            if key in by_key:
                direct[by_key[key]][paper] = TITLED
            elif key in nouns:
                with_noun[key][paper] = TITLED

    rolled_up: dict[int, dict[int, float]] = defaultdict(dict)
    for node, papers in direct.items():
        for above in lineage(node) & fit:
            for paper, weight in papers.items():
                rolled_up[above][paper] = max(rolled_up[above].get(paper, 0), weight)
    datasets = [paper for paper, types in introduced.items() if types == {"Dataset"}]
    surveys = [paper for paper in selected.members if _SURVEY.search(finder.titles[paper])]
    return [
        *(
            Heading(nodes.label[node], papers, frozenset(nodes.label[n] for n in lineage(node)))
            for node, papers in sorted(rolled_up.items())
        ),
        *(Heading(noun, papers) for noun, papers in sorted(with_noun.items())),
        Heading("benchmarks and datasets", dict.fromkeys(datasets, TITLED)),
        Heading("surveys", dict.fromkeys(surveys, TITLED)),
    ]


def _runs(words: Sequence[str]) -> Iterator[str]:
    """Yields the key of each run of words that is short enough to be a name."""
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1):
            yield joined(tuple(words[start:end]))
