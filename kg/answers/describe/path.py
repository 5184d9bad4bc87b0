"""`kg path`: each step between two entities, with the sentence that states it."""

from bisect import bisect_left

from kg.answers.describe.page import VERBS, Page, cited
from kg.errors import KgError
from kg.graph.columns import NodeColumns
from kg.graph.evidence import relation_sentence, role_sentence, sentence_text
from kg.graph.paths import Step, cheapest_path
from kg.graph.records import Node
from kg.graph.snapshot import Snapshot


def describe_path(snapshot: Snapshot, first: Node, last: Node) -> str:
    page = Page()
    if first == last:
        page.line(f"These are one node: {first.label}")
        return str(page)
    nodes = snapshot.node_columns()
    ends = [bisect_left(nodes.id, node.id) for node in (first, last)]
    steps = cheapest_path(nodes, snapshot.role_columns(), snapshot.relation_columns(), *ends)
    if steps is None:
        raise KgError(f'No chain of papers joins "{first.label}" to "{last.label}".')
    page.line(f"From {first.label} to {last.label}")
    for step in steps:
        _step(snapshot, nodes, step, page)
    return str(page)


def _step(snapshot: Snapshot, nodes: NodeColumns, step: Step, page: Page) -> None:
    predicate = f"{VERBS[step.type]} {nodes.label[step.tail]}"
    if step.paper is None:
        return page.line(f"{nodes.label[step.head or 0]} {predicate}", 1)
    paper = snapshot.paper(step.paper)
    tail = paper.nodes.index(nodes.id[step.tail])
    if step.head is None:
        page.line(f"{cited(paper)} {predicate}", 1)
        sentence = role_sentence(paper, tail)
    else:
        wanted = paper.nodes.index(nodes.id[step.head]), step.type, tail
        stated = (r for r in paper.extraction.relations if (r.head, r.type, r.tail) == wanted)
        page.line(f"{nodes.label[step.head]} {predicate} [{paper.id}]", 1)
        sentence = relation_sentence(paper, next(stated))
    return page.quote(sentence_text(paper, sentence))
