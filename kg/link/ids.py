"""The id of each node, which stays as papers are added."""

from collections.abc import Iterable
from itertools import chain, count

from kg.graph.iris import entity_id, slug
from kg.graph.thesaurus.concepts import Thesaurus
from kg.link.drafts import DraftNode
from kg.reuse import Memo

_Standing = tuple[tuple[bool, int, tuple[int, str, str]], list[str]]


def assign_ids(nodes: Iterable[DraftNode], thesaurus: Thesaurus, memo: Memo) -> None:
    """Gives each id to its concept, or else to the best known node that wants it.

    The rest add what sets them apart.
    """
    claims: dict[str, list[DraftNode]] = {}
    for node in nodes:
        if node.concept:
            node.id = node.concept.id
        else:
            claims.setdefault(entity_id(node.name.text, node.type), []).append(node)

    def standing(node: DraftNode) -> _Standing:
        return memo.result(("standing", node.digest), _standing, node)

    for wanted, rivals in claims.items():
        if len(rivals) > 1:
            rivals.sort(key=lambda node: standing(node)[0])
        if wanted not in thesaurus.concepts:
            rivals.pop(0).id = wanted
        taken: set[str] = set()
        for node in rivals:
            # No slug holds an underscore, so these ids can be no other name's.
            marks = chain(standing(node)[1], [node.type.lower()], map(str, count(2)))
            taken.add(mark := next(mark for mark in marks if mark not in taken))
            node.id = f"{wanted}_{mark}"


def _standing(node: DraftNode) -> _Standing:
    """Returns its rank among rivals, and what may set it apart: its long form or its first paper.

    It ranks by the magnitude of its papers, which few additions change, and then by age.
    """
    if not node.occurrences:
        return (False, 0, (0, "", "")), []
    oldest = min(node.occurrences, key=lambda o: o.document.age)
    rank = not node.traits.users, -(len(node.occurrences).bit_length() // 2), oldest.document.age
    marks = [oldest.name.text] if oldest.shorts and oldest.name != node.name else []
    return rank, [slug(mark) for mark in (*marks, oldest.document.given_id)]
