"""The one way from a name that a user gives to what it means in the graph.

A name with one clear meaning is that entity, and a warning lists any others. An ambiguous name is
never narrowed by chance: `resolve_all` keeps its meanings apart, and `resolve` asks for an id.
"""

import logging
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from kg.errors import KgError
from kg.graph.records import LinkedPaper, Node
from kg.graph.snapshot import Snapshot
from kg.graph.spelling import name_key
from kg.words import counted

log = logging.getLogger(__name__)

CLEAR_LEAD = 4  # times the papers of the next meaning
_MOST_LISTED = 8
_MOST_SUGGESTED = 5

Entity = TypeVar("Entity")


class Meaning(NamedTuple, Generic[Entity]):
    entity: Entity
    label: str
    papers: int  # that call it by the name or, if that is its label, all that name it


def meant(name: str, meanings: Iterable[Meaning[Entity]]) -> list[Entity]:
    """Returns the clear meaning of a name or, if none is clear, all of them, the commonest first.

    The commonest is clear if it leads by far, or if the others only have the name as an alias.
    """
    first, *others = sorted(meanings, key=lambda meaning: -meaning.papers)
    key = name_key(name)
    rivals = [
        each for each in others if name_key(first.label) != key or name_key(each.label) == key
    ]
    is_clear = all(first.papers >= CLEAR_LEAD * rival.papers for rival in rivals)
    return [first.entity] if is_clear else [each.entity for each in (first, *others)]


def resolve(snapshot: Snapshot, name: str) -> Node:
    """Returns the one node that a name means. An ambiguous name is an error that lists ids."""
    nodes = _nodes_meant(snapshot, name)
    if len(nodes) > 1:
        listed = _list(snapshot, nodes, name)
        raise KgError(f'"{name}" has several meanings. Give one by its id:{listed}')
    return nodes[0]


def resolve_all(snapshot: Snapshot, name: str) -> list[Node]:
    """Returns the node that a name means, or each of those that an ambiguous name may mean."""
    nodes = _nodes_meant(snapshot, name)
    if len(nodes) > 1:
        message = '"%s" has several meanings. Taking each; for one, give its id:%s'
        log.warning(message, name, _list(snapshot, nodes, name))
    return nodes


def resolve_with_papers(snapshot: Snapshot, name: str) -> Sequence[Node | LinkedPaper]:
    """Returns what `resolve_all` does or, where no entity has the name, the papers that have it."""
    if not snapshot.find(name):
        if papers := snapshot.find_papers(name):
            return papers
        may_be_a_title = len(name.split()) > 2 or (name.strip() and not snapshot.near(name))
        if may_be_a_title and (papers := snapshot.search_titles(name, _MOST_LISTED)):
            listed = "".join(f"\n  {paper.id}  {paper.label}" for paper in papers)
            raise KgError(f'The graph has nothing named "{name}". Did you mean a paper?{listed}')
    return resolve_all(snapshot, name)


def resolve_paper(snapshot: Snapshot, name: str) -> LinkedPaper:
    """Returns the one paper that a name means. A title of several is an error that lists ids."""
    papers = snapshot.find_papers(name)
    if not papers:
        raise KgError(f'The graph has no paper "{name}". Give its id, DOI, citation key or title.')
    if len(papers) > 1:
        ids = ", ".join(paper.id for paper in papers)
        raise KgError(f'"{name}" names several papers. Give one by its id: {ids}')
    return papers[0]


def family_papers(snapshot: Snapshot, node: Node) -> set[int]:
    """Returns the numbers of the papers that name the node or any variant of it."""
    return {n for member in snapshot.family(node.id) for n in snapshot.paper_numbers(member.id)}


def unknown_name(snapshot: Snapshot, name: str) -> str:
    """Returns the message for a name that no node has, with near names and matching papers."""
    from kg.graph.ranking import suggested_papers  # only a mistake waits for numpy

    near = ", ".join(f'"{node.label}"' for node in snapshot.near(name))
    advice = f"Did you mean {near}?" if near else "No name there is near it."
    if papers := suggested_papers(snapshot, name, _MOST_SUGGESTED):
        advice += " These papers match it, and `kg search` finds more:"
        advice += "".join(f"\n  {paper.id}  {paper.label}" for paper in papers)
    return f'The graph has nothing named "{name}". {advice}'


def _nodes_meant(snapshot: Snapshot, name: str) -> list[Node]:
    found = snapshot.find(name)
    if not found:
        raise KgError(unknown_name(snapshot, name))
    if len(found) == 1:
        return found
    nodes = meant(name, (Meaning(n, n.label, _papers_meaning(snapshot, n, name)) for n in found))
    if others := [node for node in found if node not in nodes]:
        message = 'Taking "%s" as %s (%s). For another meaning, give its id:%s'
        log.warning(message, name, nodes[0].label, nodes[0].id, _list(snapshot, others, name))
    return nodes


def _papers_meaning(snapshot: Snapshot, node: Node, name: str) -> int:
    """Returns the node's weight as a meaning. One paper's stray alias does not lend it a hub's."""
    keys = {name_key(spelling) for spelling in (name, name.upper(), name.lower())}
    if name_key(node.label) in keys:
        return len(family_papers(snapshot, node))
    reasons = (reason for reason in snapshot.reasons(node.id) if name_key(reason.spelling) in keys)
    return len({paper for reason in reasons for paper in reason.papers}) or snapshot.count(node.id)


def _list(snapshot: Snapshot, nodes: Sequence[Node], name: str) -> str:
    """Returns a line for each node, with what tells it from others of the same label."""
    lines = []
    for node in nodes[:_MOST_LISTED]:
        total, so_named = len(family_papers(snapshot, node)), _papers_meaning(snapshot, node, name)
        papers = counted(total, "paper") + f", {so_named:,} by this name" * (so_named < total)
        origin = (
            f", from “{snapshot.paper(node.introduced_by).label}”" if node.introduced_by else ""
        )
        lines.append(f"\n  {node.id}  {node.label} ({node.type}, {papers}){origin}")
    if rest := nodes[_MOST_LISTED:]:
        lines.append(f"\n  and {', '.join(node.id for node in rest)}")
    return "".join(lines)
