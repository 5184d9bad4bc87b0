"""`kg outline`: a survey's skeleton of subtopics, the methods under them, and their papers."""

from collections.abc import Sequence

from kg.answers.outline.division import Part, divide
from kg.answers.outline.headings import Heading, headings
from kg.answers.outline.tree import Outline, OutlinePaper
from kg.answers.papers import reference
from kg.answers.records import Reader
from kg.folder import Generation
from kg.graph.evidence import contribution
from kg.graph.records import LinkedPaper
from kg.graph.search_index import SearchIndex
from kg.graph.spelling import name_key
from kg.graph.topics.meaning import is_common_noun
from kg.graph.topics.selection import Selected
from kg.graph.topics.subject import Subject
from kg.graph.word_vectors import Vectors

OTHER = "Other"
_MOST_BRANCHES = (10, 5, 4)  # at each depth
_LEAST_DIVIDED = (5, 35, 100)  # papers
_LEAST_SHARE = 0.025  # of the papers that are divided, in a branch


def outline(generation: Generation, subject: Subject) -> Outline:
    """Returns the tree in which each paper on the topics has one place."""
    with Reader(generation) as graph:
        return outline_of(graph, Selected(graph, subject).required())


def outline_of(graph: Reader, selected: Selected) -> Outline:
    vectors = SearchIndex(graph).vectors

    def branch(label: str, papers: list[int], left: Sequence[Heading], depth: int) -> Outline:
        parts = _parts(papers, vectors, left, depth)
        if len(parts) < 2:
            return _with_methods(graph, label, papers)
        beside = {part.heading.label for part in parts}
        children = [
            branch(_capitalised(heading.label), own, _without(left, heading, beside), depth + 1)
            for heading, own in parts
        ]
        rest = sorted(set(papers).difference(*(part.papers for part in parts)))
        if rest and not depth:
            children.append(branch(OTHER, rest, left, 1))
        found = _with_methods(graph, label, rest if depth else [])
        found["children"][:0] = children
        return found

    label = _capitalised(selected.label) or "All papers"
    return branch(label, sorted(selected.members), _subtopics(selected), 0)


def first_level(selected: Selected) -> dict[str, list[int]]:
    """Returns the papers under each main heading of their outline. Some are under none."""
    vectors = selected.finder.index.vectors
    parts = _parts(sorted(selected.members), vectors, _subtopics(selected), 0)
    return {_capitalised(heading.label): papers for heading, papers in parts}


def _parts(papers: list[int], vectors: Vectors, left: Sequence[Heading], depth: int) -> list[Part]:
    parts = []
    if depth < len(_MOST_BRANCHES) and len(papers) >= _LEAST_DIVIDED[depth]:
        most = min(2 + round(len(papers) ** 0.5 / 1.3), _MOST_BRANCHES[depth])
        least = max(5 if depth else 2 if len(papers) < 40 else 3, round(_LEAST_SHARE * len(papers)))
        parts = divide(papers, vectors, left, most, least)
    return parts


def _subtopics(selected: Selected) -> list[Heading]:
    found = headings(selected)
    for topic in selected.topics if len(selected.topics) == 1 else ():
        named = (each for each in found if each.label == topic.label)
        found = _without(found, next(named, Heading(topic.label, {})), set())
        same = set(map(name_key, topic.phrases))
        found = [each for each in found if name_key(each.label) not in same]
    return found


def _without(found: Sequence[Heading], parent: Heading, beside: set[str]) -> list[Heading]:
    """Returns the headings that may stand under one: none above it, beside it, or in its name."""
    return [each for each in found if each.label not in beside and not each.covers(parent)]


def _with_methods(graph: Reader, label: str, numbers: Sequence[int]) -> Outline:
    papers = sorted(
        map(graph.paper, numbers), key=lambda each: (each.paper.year or 9999, each.paper.date)
    )
    found: Outline = {"label": label, "papers": [], "children": []}
    for linked in papers:
        paper: OutlinePaper = {
            **reference(graph, linked),
            "method": _method(linked),
            "has_title": bool(linked.paper.title),
            "contribution": contribution(linked),
        }
        if paper["method"]:
            found["children"].append({"label": paper["method"], "papers": [paper], "children": []})
        else:
            found["papers"].append(paper)
    return found


def _method(linked: LinkedPaper) -> str | None:
    """Returns the short name of what the paper coins: that in its title, or else the surest."""
    coined = [
        (
            any(m.field == "title" for m in each.mentions),
            each.type != "Dataset",
            each.role_confidence,
            min(names, key=len),
        )
        for each in linked.extraction.entities
        if each.role == "introduces" and each.type in ("Method", "Model", "Dataset")
        if (
            names := [
                name for name in each.names if not is_common_noun(name) and _is_coined(name, linked)
            ]
        )
    ]
    return max(coined)[-1] if coined else None


def _is_coined(name: str, linked: LinkedPaper) -> bool:
    """A title's capitals make any phrase look like a name, so the abstract must have them too."""
    return name in linked.paper.abstract and not name.islower()


def _capitalised(label: str) -> str:
    first = label.partition(" ")[0]
    return label[:1].upper() + label[1:] if first.partition("-")[0].islower() else label
