"""One entity: its spellings and why they are one, its family, papers, relations and claims."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Literal, TypedDict

from kg.answers.records import (
    Claim,
    Entity,
    Listing,
    Paper,
    Reader,
    Relation,
    Role,
    UnsureSentence,
    listing,
)
from kg.graph.evidence import sentences_naming
from kg.graph.lookup import family_papers
from kg.graph.records import Node
from kg.graph.spelling import name_key
from kg.records import CLAIM_KINDS, ROLES

DOUBTFUL = 0.5
_PAPERS_FOR_CLAIMS = 500  # searched for a list that is cut anyway


class CountedEntity(Entity):
    papers: int
    papers_with_variants: int


class MergeReason(TypedDict):
    why: str
    doubtful: bool
    papers: list[str]  # their IRIs


class Spelling(TypedDict):
    names: list[str]  # which differ only in case, hyphens, plurals or British spelling
    reasons: list[MergeReason]


class CountedRelation(Relation):
    papers: int  # that state it; the surest is cited


class EntityPage(CountedEntity):
    kind: Literal["entity"]
    other_meanings: Listing[CountedEntity]
    papers_with_this_name: Listing[Paper]
    spellings: Listing[Spelling]
    variant_of: Listing[CountedEntity]
    variants: Listing[CountedEntity]
    broader: Listing[CountedEntity]  # directly above it, other than its family
    narrower: Listing[CountedEntity]  # directly under it, other than its variants
    same_as: list[str]  # its IRIs in other graphs
    roles: dict[str, Listing[Role]]  # by role; "readAsNew" is `introduces`, but not its origin
    relations: Listing[CountedRelation]
    unsure: Listing[UnsureSentence]
    claims: Listing[Claim]
    papers_not_searched_for_claims: int


def entity_page(graph: Reader, node: Node, name: str, limit: int) -> EntityPage:
    """Returns the page of a node that was asked for by this name."""
    counted = partial(_counted, graph)
    above: list[Node] = []
    while parent := (above[-1] if above else node).variant_of:
        above.append(graph.node(parent))
    broader = [graph.node(parent) for parent in node.broader if parent != node.variant_of]
    narrower = [child for child in graph.narrower(node.id) if child.variant_of != node.id]
    number = graph.number(node)
    by_role = _papers_by_role(graph, node, number)
    working = [paper for role, papers in by_role.items() if role != "mentions" for paper in papers]
    searched = working[: max(limit, _PAPERS_FOR_CLAIMS)] if limit else working

    def role(paper: int) -> Role:
        linked = graph.paper(paper)
        return graph.role(linked, linked.nodes.index(node.id))

    return {
        "kind": "entity",
        **counted(node),
        "other_meanings": listing([n for n in graph.find(name) if n != node], limit, counted),
        "papers_with_this_name": listing(graph.find_papers(name), limit, graph.cite),
        "spellings": _spellings(graph, node, limit),
        "variant_of": listing(above, limit, counted),
        "variants": listing(graph.variants(node.id), limit, counted),
        "broader": listing(broader, limit, counted),
        "narrower": listing(narrower, limit, counted),
        "same_as": list(node.same_as),
        "roles": {kind: listing(papers, limit, role) for kind, papers in by_role.items()},
        "relations": _relations(graph, number, limit),
        "unsure": _unsure(graph, number, limit),
        "claims": _claims(graph, node, searched, limit),
        "papers_not_searched_for_claims": len(working) - len(searched),
    }


def _counted(graph: Reader, node: Node) -> CountedEntity:
    own, rolled_up = len(graph.paper_numbers(node.id)), len(family_papers(graph, node))
    return {**graph.entity(node), "papers": own, "papers_with_variants": rolled_up}


def _spellings(graph: Reader, node: Node, limit: int) -> Listing[Spelling]:
    names, reasons = defaultdict(list), defaultdict(list)
    for name in (node.label, *node.spellings):
        names[name_key(name)].append(name)
    for reason in sorted(graph.reasons(node.id), key=lambda reason: -len(reason.papers)):
        papers = [graph.base + paper for paper in reason.papers]
        reasons[name_key(reason.spelling)].append(
            MergeReason(why=reason.why, doubtful=reason.doubt >= DOUBTFUL, papers=papers)
        )
    return listing(list(names), limit, lambda key: Spelling(names=names[key], reasons=reasons[key]))


def _papers_by_role(graph: Reader, node: Node, number: int) -> dict[str, list[int]]:
    """Returns the numbers of the papers that name the node in each role, the surest first."""
    roles = graph.role_columns()
    rows = [row for row, other in enumerate(roles.node) if other == number]
    rows = [row for row in rows if graph.is_kept(roles.paper[row])]
    papers: dict[str, list[int]] = {role: [] for role in ("introduces", "readAsNew", *ROLES)}
    for row in sorted(rows, key=lambda row: (-roles.confidence[row], -roles.paper[row])):
        role, paper = ROLES[roles.role[row]], roles.paper[row]
        is_doubted = role == "introduces" and graph.paper(paper).id != node.introduced_by
        papers["readAsNew" if is_doubted else role].append(paper)
    return papers


def _relations(graph: Reader, number: int, limit: int) -> Listing[CountedRelation]:
    """Returns the node's relations: those of the most papers first, and then the surest."""
    table, stated = graph.relation_columns(), defaultdict(list)
    confidence = table.confidence.__getitem__
    for row, (head, kind, tail) in enumerate(zip(table.head, table.type, table.tail, strict=True)):
        if number in (head, tail) and graph.is_kept(table.paper[row]):
            stated[kind, head, tail].append(row)

    def surest(rows: list[int]) -> CountedRelation:
        row = max(rows, key=confidence)
        paper = graph.paper(table.paper[row])
        relation = paper.extraction.relations[row - bisect_left(table.paper, table.paper[row])]
        return {**graph.relation(paper, relation), "papers": len({table.paper[n] for n in rows})}

    ranked = sorted(stated.values(), key=lambda rows: (-len(rows), -max(map(confidence, rows))))
    return listing(ranked, limit, surest)


def _unsure(graph: Reader, number: int, limit: int) -> Listing[UnsureSentence]:
    """Returns the sentences behind the node's unsure relations, the likeliest first."""
    table = graph.unsure_columns()
    ends = zip(table.head, table.tail, strict=True)
    rows = [row for row, (head, tail) in enumerate(ends) if number in (head, tail)]
    rows = [row for row in rows if graph.is_kept(table.paper[row])]

    def sentence(row: int) -> UnsureSentence:
        paper = graph.paper(table.paper[row])
        relation = paper.unsure[row - bisect_left(table.paper, table.paper[row])]
        return graph.unsure(paper, [relation])[0]

    return listing(sorted(rows, key=lambda row: -table.confidence[row]), limit, sentence)


def _claims(graph: Reader, node: Node, papers: Sequence[int], limit: int) -> Listing[Claim]:
    claims = [
        (paper, index)
        for paper in map(graph.paper, papers)
        for found in [paper.extraction]
        for index in sentences_naming(found, found.entities[paper.nodes.index(node.id)])
        if found.sentences[index].kind in CLAIM_KINDS
    ]
    # Contributions are mostly quoted for the roles already.
    claims.sort(key=lambda claim: claim[0].extraction.sentences[claim[1]].kind == "contribution")
    return listing(claims, limit, lambda claim: graph.claim(*claim))
