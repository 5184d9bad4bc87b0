"""One entity: its spellings and why they are one, its family, papers, relations and claims."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from kg.answers.describe.page import VERBS, Page, cited
from kg.graph.evidence import relation_sentence, role_sentence, sentence_text, sentences_naming
from kg.graph.records import Node, Reason
from kg.graph.snapshot import Snapshot
from kg.graph.spelling import name_key
from kg.records import CLAIM_KINDS, RELATION_TYPES, ROLES
from kg.words import counted

DOUBTFUL = 0.5
_ORIGIN = "Introduced by"
_BY_ROLE = {
    "introduces": "Read as new in",  # but not taken for its origin
    "comparesWith": "A baseline in",
    "uses": "Used by",
    "mentions": "Mentioned by",
}
_PAPERS_FOR_CLAIMS = 500


def describe_entity(snapshot: Snapshot, nodes: Sequence[Node], base: str, page: Page) -> None:
    """The first of the nodes that share a name, and a line on each of the others."""
    node, *namesakes = nodes
    own, rolled = snapshot.count(node.id), _papers_of_family(snapshot, node)
    with_variants = f", {rolled:,} with its variants" * (rolled > own)
    page.line(f"{node.label}: {node.type}, in {counted(own, 'paper')}{with_variants}")
    page.line(base + node.id)
    for other in page.section("Other things with this name", namesakes):
        papers = counted(snapshot.count(other.id), "paper")
        full = next(
            (f" ({name})" for name in other.spellings if len(name) > len(other.label) + 3), ""
        )
        page.line(f"{other.label}{full}: {other.type}, in {papers} [{other.id}]", 1)
    _spellings(node, snapshot.reasons(node.id), page)
    _family(snapshot, node, page)
    columns = snapshot.node_columns()
    number = bisect_left(columns.id, node.id)
    papers_first = _papers(snapshot, node, number, page)
    _relations(snapshot, columns.label, number, page)
    _claims(snapshot, node, papers_first, page)


def _spellings(node: Node, reasons: Sequence[Reason], page: Page) -> None:
    spellings, why = defaultdict(list), defaultdict(list)
    for name in (node.label, *node.spellings):
        spellings[name_key(name)].append(name)
    for reason in sorted(reasons, key=lambda reason: -len(reason.papers)):
        why[name_key(reason.spelling)].append(reason)
    if not node.spellings and not reasons:
        return
    for key, names in page.section("Spellings", list(spellings.items())):
        page.line("; ".join(names), 1)
        if len(names) > 1:
            page.line("these differ only in case, hyphens, plurals or British spelling", 2)
        elif not why[key] and names != [node.label]:
            page.line("the wording that the others were joined to", 2)
        for reason in why[key]:
            papers = reason.papers
            where = ", ".join(papers) if len(papers) < 3 else counted(len(papers), "paper")
            page.line(f"{reason.why}{' (doubtful)' * (reason.doubt >= DOUBTFUL)}: {where}", 2)


def _family(snapshot: Snapshot, node: Node, page: Page) -> None:
    above: list[Node] = []
    while parent := (above[-1] if above else node).variant_of:
        above.append(snapshot.node(parent))
    for heading, members in (("A variant of", above), ("Variants", snapshot.variants(node.id))):
        for member in page.section(heading, members):
            papers = _papers_of_family(snapshot, member)
            rolled = " with its variants" * (papers > snapshot.count(member.id))
            page.line(f"{member.label}: {counted(papers, 'paper')}{rolled}", 1)


def _papers_of_family(snapshot: Snapshot, node: Node) -> int:
    return len({n for each in snapshot.family(node.id) for n in snapshot.paper_numbers(each.id)})


def _papers(snapshot: Snapshot, node: Node, number: int, page: Page) -> list[int]:
    """Gives the numbers of the papers, by role and then the surest first."""
    roles = snapshot.role_columns()
    rows = [row for row, other in enumerate(roles.node) if other == number]
    rows.sort(key=lambda row: (roles.role[row], -roles.confidence[row], -roles.paper[row]))
    sections: dict[str, list[int]] = {heading: [] for heading in (_ORIGIN, *_BY_ROLE.values())}
    for row in rows:
        role = ROLES[roles.role[row]]
        is_first = (
            role == "introduces" and snapshot.paper(roles.paper[row]).id == node.introduced_by
        )
        sections[_ORIGIN if is_first else _BY_ROLE[role]].append(row)
    for heading, section in sections.items():
        for row in page.section(heading, section):
            paper = snapshot.paper(roles.paper[row])
            page.line(cited(paper), 1)
            if (sentence := role_sentence(paper, paper.nodes.index(node.id))) is not None:
                page.quote(sentence_text(paper, sentence))
    return [roles.paper[row] for row in rows if ROLES[roles.role[row]] != "mentions"]


def _relations(snapshot: Snapshot, labels: Sequence[str], number: int, page: Page) -> None:
    table = snapshot.relation_columns()
    stated = defaultdict(list)
    for row, (head, kind, tail) in enumerate(zip(table.head, table.type, table.tail, strict=True)):
        if number in (head, tail):
            stated[kind, head, tail].append(row)
    ranked = sorted(stated.items(), key=lambda item: (-len(item[1]), item[0][1] != number, item[0]))
    for (kind, head, tail), rows in page.section("Relations", ranked):
        row = max(rows, key=lambda row: table.confidence[row])
        paper = snapshot.paper(table.paper[row])
        relation = paper.extraction.relations[row - bisect_left(table.paper, table.paper[row])]
        more = f" and {len(rows) - 1:,} more" if len(rows) > 1 else ""
        page.line(
            f"{labels[head]} {VERBS[RELATION_TYPES[kind]]} {labels[tail]} [{paper.id}{more}]", 1
        )
        page.quote(sentence_text(paper, relation_sentence(paper, relation)))


def _claims(snapshot: Snapshot, node: Node, numbers: Sequence[int], page: Page) -> None:
    read = numbers if page.limit is None else numbers[:_PAPERS_FOR_CLAIMS]
    claims = [
        (paper, index)
        for paper in map(snapshot.paper, read)
        for found in [paper.extraction]
        for index in sentences_naming(found, found.entities[paper.nodes.index(node.id)])
        if found.sentences[index].kind in CLAIM_KINDS
    ]
    # Contributions are mostly quoted above already.
    claims.sort(key=lambda claim: claim[0].extraction.sentences[claim[1]].kind == "contribution")
    heading = "Claims" if len(read) == len(numbers) else f"Claims in {len(read)} of these papers"
    for paper, index in page.section(heading, claims):
        kind = paper.extraction.sentences[index].kind
        page.line(f"{kind}: “{sentence_text(paper, index)}” [{paper.id}]", 1)
