"""From the name that a user types to the one node that is meant."""

import logging

from kg.answers.answers import answer
from kg.answers.questions import Question
from kg.errors import KgError
from kg.folder import Generation
from kg.graph.records import Node
from kg.graph.snapshot import Snapshot
from kg.graph.spelling import name_key
from kg.words import counted

log = logging.getLogger(__name__)

_CLEAR_LEAD = 4  # times the papers of the next meaning
_MOST_LISTED = 8


def topic_named(snapshot: Snapshot, name: str) -> Node:
    """Of several meanings, takes the one with the most papers if it is a safe guess, and says so.

    It is safe if it has most of them by far, or if the others only have the name as an alias.
    """
    nodes = snapshot.find_known(name)
    if len(nodes) == 1:
        return nodes[0]
    papers = {node: len(papers_of_family(snapshot, node)) for node in nodes}
    first, *others = sorted(nodes, key=lambda node: -papers[node])

    def listed(meanings: list[Node]) -> str:
        return "".join(
            f"\n  {node.id}  {node.label} ({node.type}, {counted(papers[node], 'paper')})"
            for node in meanings[:_MOST_LISTED]
        )

    def is_labelled_so(node: Node) -> bool:
        return name_key(node.label) == name_key(name)

    rivals = filter(is_labelled_so, others) if is_labelled_so(first) else others
    if any(papers[first] < _CLEAR_LEAD * papers[rival] for rival in rivals):
        raise KgError(
            f'"{name}" has several meanings. Give one by its id:{listed([first, *others])}'
        )
    log.warning('Taking "%s" as %s. For another, give its id:%s', name, first.label, listed(others))
    return first


def example_topic(generation: Generation, question: Question) -> str | None:
    """The id of the commonest baseline or, for a question about a task, the commonest task."""
    counted_by = "kg:baselineCount" if question.argument == "NAME" else "a kg:Task ; kg:useCount"
    query = f"SELECT ?it {{ ?it {counted_by} ?papers }} ORDER BY DESC(?papers) LIMIT 1"
    base = generation.settings.base
    return next((row["it"].removeprefix(base) for row in answer(generation, query)), None)


def papers_of_family(snapshot: Snapshot, node: Node) -> set[int]:
    members = snapshot.family(node.id)
    return {number for member in members for number in snapshot.paper_numbers(member.id)}
