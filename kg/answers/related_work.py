"""The related-work table of a survey: a row for each paper on a topic."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from kg.graph.evidence import result_sentence
from kg.graph.lookup import family_papers
from kg.graph.records import LinkedPaper, Node
from kg.graph.snapshot import Snapshot
from kg.records import CLAIM_KINDS, Paper, Sentence, SentenceKind

HEADINGS = ("Method", "Builds on", "Datasets", "Baselines", "Results claimed in the abstract")
CAVEAT = (
    "Read from the abstracts by a model. Numbers are as each abstract claims them,"
    " and are not comparable between papers."
)
_SHORTEST_TELLING = 45  # characters: more than "We make two main contributions."
_GENERATIONS = ("Jr.", "Jr", "Sr.", "II", "III", "IV")
_ORGANISATIONS = ("Team", "Group", "Lab", "Research", "Consortium", "Collaboration", "AI", "Inc.")


@dataclass(frozen=True, slots=True)
class Entry:
    paper: Paper
    label: str
    cells: tuple[str, ...]  # under `HEADINGS`

    @property
    def byline(self) -> str:
        """Such as "Hu et al. (2021)". As much of that as is known, which may be nothing."""
        names = [_surname(author) for author in self.paper.authors]
        who = f"{names[0]} et al." if len(names) > 2 else " and ".join(names)
        year = self.paper.year
        return f"{who} ({year})" if who and year else who or str(year or "")


def related_work(snapshot: Snapshot, topic: Node | None) -> list[Entry]:
    """Oldest first. Leaves out papers that name the topic only as background."""
    papers: Iterable[LinkedPaper] = snapshot.papers()
    if topic:
        family = {member.id for member in snapshot.family(topic.id)}
        papers = map(snapshot.paper, sorted(family_papers(snapshot, topic)))
        papers = (paper for paper in papers if _works_on(paper, family))
    node = cache(snapshot.node)
    entries = [
        Entry(p.paper, p.label, _cells(p, dict(enumerate(map(node, p.nodes))))) for p in papers
    ]
    return sorted(entries, key=lambda e: (e.paper.year is None, e.paper.year, e.paper.date))


def _works_on(paper: LinkedPaper, family: set[str]) -> bool:
    named = zip(paper.nodes, paper.extraction.entities, strict=True)
    return any(node in family and entity.role != "mentions" for node, entity in named)


def _cells(paper: LinkedPaper, nodes: Mapping[int, Node]) -> tuple[str, ...]:
    found = paper.extraction

    def labels(indexes: Iterable[int]) -> str:
        return ", ".join(dict.fromkeys(nodes[index].label for index in indexes))

    def having(*roles: str) -> list[int]:
        return [index for index, entity in enumerate(found.entities) if entity.role in roles]

    new = having("introduces")
    methods = [index for index in new if nodes[index].type in ("Method", "Model")]

    def tails(kind: str) -> list[int]:
        ends = (r.tail for r in found.relations if r.type == kind and r.head in new)
        return [tail for tail in ends if tail not in new]

    datasets = [
        f"{nodes[index].label} (new)" if index in new else nodes[index].label
        for index in having("introduces", "uses")
        if nodes[index].type == "Dataset"
    ]
    return (
        labels(methods) or _surest(paper, "contribution"),
        labels(tails("buildsOn")),
        ", ".join(datasets),
        labels([*having("comparesWith"), *tails("outperforms")]),
        _results(paper),
    )


def _results(paper: LinkedPaper) -> str:
    """Quoted: in fewer words, half would lose an "up to" or go to the wrong system or metric."""
    found = paper.extraction
    places = dict.fromkeys(result_sentence(found, result) for result in found.results)
    sentences = (found.sentences[place] for place in places if place is not None)
    numbered = " ".join(_quoted(paper, each) for each in sentences if each.kind in CLAIM_KINDS)
    return numbered or _surest(paper, "result") or _surest(paper, "finding")


def _surest(paper: LinkedPaper, kind: SentenceKind) -> str:
    """For a paper that gives its method no name, or its result no number."""
    telling = [
        sentence
        for sentence in paper.extraction.sentences
        if sentence.kind == kind and sentence.end - sentence.start >= _SHORTEST_TELLING
    ]
    return _quoted(paper, max(telling, key=lambda each: each.confidence)) if telling else ""


def _quoted(paper: LinkedPaper, sentence: Sentence) -> str:
    return f"“{paper.paper.abstract[sentence.start : sentence.end]}”"


def _surname(author: str) -> str:
    family, comma, _ = author.partition(",")
    words = author.split() or [""]
    if comma or words[-1] in _ORGANISATIONS:
        return family.strip()
    if len(words) > 1 and words[-1] in _GENERATIONS:
        words.pop()
    # Particles, as in "Aaron van den Oord", are the words in lower case.
    start = next((n for n, word in enumerate(words) if n and word.islower()), len(words) - 1)
    return " ".join(words[start:])
