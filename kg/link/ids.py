"""The id of each node, which stays as papers are added."""

from collections.abc import Iterable, Iterator
from itertools import count

from kg.graph.iris import slug
from kg.graph.spelling import singular
from kg.link.things import Thing


def assign_ids(things: Iterable[Thing]) -> None:
    """The best known of the things that want one id gets it. The rest add what sets them apart."""
    claims: dict[str, list[Thing]] = {}
    for thing in things:
        claims.setdefault(_wanted(thing), []).append(thing)
    for wanted, rivals in claims.items():
        if len(rivals) > 1:
            rivals.sort(key=_seniority)
        rivals[0].id = f"entity/{wanted}"
        taken = set()
        for thing in rivals[1:]:
            # No slug holds an underscore, so these ids can be no other name's.
            mark = next(mark for mark in _distinctions(thing) if mark not in taken)
            taken.add(mark)
            thing.id = f"entity/{wanted}_{mark}"


def _wanted(thing: Thing) -> str:
    """In the singular, so that the id stays when the plural overtakes it."""
    text = thing.name.text
    if text.endswith("s") and not text.endswith("ics"):
        front, _, last = text.replace("-", " ").rpartition(" ")
        is_noun = (front or last.islower()) and thing.type != "Dataset"
        if is_noun or last[-2:-1].isupper():
            text = f"{front} {singular(last)}"
    return slug(text)


def _seniority(thing: Thing) -> tuple[bool, int, tuple[int, str, str]]:
    """By the order of magnitude of its papers, which few additions change, and then by age."""
    oldest = min((use.source.age for use in thing.uses), default=(0, "", ""))
    coined = all(use.entity.role == "introduces" for use in thing.uses) and bool(thing.uses)
    return coined, -(len(thing.uses).bit_length() // 2), oldest


def _distinctions(thing: Thing) -> Iterator[str]:
    uses = sorted(thing.uses, key=lambda use: use.source.age)
    yield from (slug(use.name.text) for use in uses[:1] if use.shorts and use.name != thing.name)
    for use in uses[:1]:
        yield slug(use.source.paper.id)
    yield thing.type.lower()
    yield from map(str, count(2))
