"""`kg path`: each step between two entities, with the sentence that states it."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Literal, TypedDict

from kg.answers.records import Entity, Reader, Relation, Role
from kg.errors import KgError
from kg.folder import Generation
from kg.graph.lookup import resolve
from kg.graph.paths import Step, cheapest_path


class Variant(TypedDict):
    """A step within a family. It follows from the two names, so no paper is cited."""

    head: Entity
    type: Literal["variantOf"]
    tail: Entity


class Path(TypedDict):
    start: Entity
    end: Entity
    steps: list[Role | Relation | Variant]  # each in its own direction; none if the ends are one


def path(generation: Generation, start: str, end: str) -> Path:
    """Returns the cheapest path between two names, which goes around hubs."""
    with Reader(generation) as graph:
        first, last, nodes = resolve(graph, start), resolve(graph, end), graph.node_columns()
        ends = [bisect_left(nodes.id, node.id) for node in (first, last)]
        found = cheapest_path(nodes, graph.role_columns(), graph.relation_columns(), *ends)
        if found is None:
            raise KgError(f'No chain of papers joins "{first.label}" to "{last.label}".')
        steps = [_step(graph, nodes.id, step) for step in found]
        return Path(start=graph.entity(first), end=graph.entity(last), steps=steps)


def _step(graph: Reader, ids: Sequence[str], step: Step) -> Role | Relation | Variant:
    if step.paper is None:
        variant, family = (graph.entity(graph.node(ids[n or 0])) for n in (step.head, step.tail))
        return Variant(head=variant, type="variantOf", tail=family)
    paper = graph.paper(step.paper)
    tail = paper.nodes.index(ids[step.tail])
    if step.head is None:
        return graph.role(paper, tail)
    wanted = paper.nodes.index(ids[step.head]), step.type, tail
    stated = (r for r in paper.extraction.relations if (r.head, r.type, r.tail) == wanted)
    return graph.relation(paper, max(stated, key=lambda relation: relation.confidence))
