"""The id of each node, which stays as papers are added."""

from collections.abc import Iterable, Iterator
from itertools import count

from kg.graph.iris import slug
from kg.graph.spelling import singular
from kg.link.drafts import DraftNode


def assign_ids(nodes: Iterable[DraftNode]) -> None:
    """Gives each id to the best known node that wants it. The rest add what sets them apart."""
    claims: dict[str, list[DraftNode]] = {}
    for node in nodes:
        claims.setdefault(_wanted(node), []).append(node)
    for wanted, rivals in claims.items():
        if len(rivals) > 1:
            rivals.sort(key=_seniority)
        rivals[0].id = f"entity/{wanted}"
        taken = set()
        for node in rivals[1:]:
            # No slug holds an underscore, so these ids can be no other name's.
            mark = next(mark for mark in _distinctions(node) if mark not in taken)
            taken.add(mark)
            node.id = f"entity/{wanted}_{mark}"


def _wanted(node: DraftNode) -> str:
    """Returns its slug in the singular, so that the id stays when the plural overtakes it."""
    text = node.name.text
    if text.endswith("s") and not text.endswith("ics"):
        front, _, last = text.replace("-", " ").rpartition(" ")
        is_noun = (front or last.islower()) and node.type != "Dataset"
        if is_noun or last[-2:-1].isupper():
            text = f"{front} {singular(last)}"
    return slug(text)


def _seniority(node: DraftNode) -> tuple[bool, int, tuple[int, str, str]]:
    """Ranks by the magnitude of its papers, which few additions change, and then by age."""
    oldest = min((o.document.age for o in node.occurrences), default=(0, "", ""))
    coined = all(o.introduces for o in node.occurrences) and bool(node.occurrences)
    return coined, -(len(node.occurrences).bit_length() // 2), oldest


def _distinctions(node: DraftNode) -> Iterator[str]:
    occurrences = sorted(node.occurrences, key=lambda o: o.document.age)
    yield from (slug(o.name.text) for o in occurrences[:1] if o.shorts and o.name != node.name)
    for occurrence in occurrences[:1]:
        yield slug(occurrence.document.paper.id)
    yield node.type.lower()
    yield from map(str, count(2))
