"""One paper: its entities by role, relations, results, claims, and the papers most like it."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from kg.answers.describe.page import ROLE_HEADINGS, VERBS, Page, cited
from kg.graph.evidence import relation_sentence, result_sentence, role_sentence, sentence_text
from kg.graph.records import LinkedPaper
from kg.graph.similar import papers_like
from kg.graph.snapshot import Snapshot
from kg.records import CLAIM_KINDS, Result
from kg.words import counted

MOST_SIMILAR, _MOST_AUTHORS, _MOST_SHARED = 5, 8, 4


def describe_paper(
    snapshot: Snapshot, papers: Sequence[LinkedPaper], base: str, page: Page
) -> None:
    """The first of the papers that share a name, and a line on each of the others."""
    linked, *namesakes = papers
    page.limit = None  # one abstract holds little
    _heading(linked, base, page)
    for other in page.section("Other papers with this name", namesakes):
        page.line(cited(other), 1)
    found = linked.extraction
    nodes = [snapshot.node(node) for node in linked.nodes]
    labels = [node.label for node in nodes]
    for role, heading in ROLE_HEADINGS.items():
        having = [index for index, entity in enumerate(found.entities) if entity.role == role]
        for index in page.section(heading, having):
            node, names = nodes[index], found.entities[index].names
            here = "" if node.label.lower() in map(str.lower, names) else f', here "{names[0]}"'
            page.line(
                f"{node.label}{here}: {node.type}, in {counted(snapshot.count(node.id), 'paper')}",
                1,
            )
            if role in ("introduces", "comparesWith"):
                page.quote(sentence_text(linked, role_sentence(linked, index)))
    for relation in page.section("Relations", found.relations):
        page.line(f"{labels[relation.head]} {VERBS[relation.type]} {labels[relation.tail]}", 1)
        page.quote(sentence_text(linked, relation_sentence(linked, relation)))
    sentence_of = partial(result_sentence, found)
    for at, results in groupby(page.section("Results", found.results), sentence_of):
        for result in results:
            page.line(f"{_result(result, labels)} ({result.confidence:.0%} sure)", 1)
        page.quote(sentence_text(linked, at))
    claims = [n for n, sentence in enumerate(found.sentences) if sentence.kind in CLAIM_KINDS]
    for index in page.section("Claims", claims):
        page.line(f"{found.sentences[index].kind}: “{sentence_text(linked, index)}”", 1)
    for other, _, shared in page.section(
        "Most like it", papers_like(snapshot, linked, MOST_SIMILAR)
    ):
        page.line(cited(other), 1)
        page.line(f"shares {', '.join(shared[:_MOST_SHARED])}", 2)


def _heading(linked: LinkedPaper, base: str, page: Page) -> None:
    paper = linked.paper
    authors = ", ".join(paper.authors[:_MOST_AUTHORS]) + " et al." * (
        len(paper.authors) > _MOST_AUTHORS
    )
    where = " ".join(filter(None, (paper.venue, paper.date or str(paper.year or ""))))
    address = paper.url or (paper.doi and f"https://doi.org/{paper.doi}")
    code = [f"code: {link}" for link in paper.code]
    for line in filter(None, (linked.label, authors, where, base + linked.id, address, *code)):
        page.line(line)
    if reason := linked.extraction.skipped or (not paper.abstract and "there is none"):
        page.line(f"Its abstract was not read: {reason}.")


def _result(result: Result, labels: Sequence[str]) -> str:
    change = {"up": "up by ", "down": "down by ", None: "a change of "}[result.direction]
    unit = result.unit or ""
    value = f"{change * (result.kind == 'change')}{result.value}{' ' * (len(unit) > 1)}{unit}"
    system, metric, dataset = (
        "" if slot is None else labels[slot]
        for slot in (result.system, result.metric, result.dataset)
    )
    return (
        f"{system and f'{system}: '}{metric and f'{metric} '}{value}{dataset and f' on {dataset}'}"
    )
