"""What a node's occurrences say of it. A build keeps this, and so need not open them again."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kg.link.names.lexicon import Lexicon, is_shorthand
from kg.link.names.occurrences import Occurrence, counted

Step = tuple[str, str, tuple[str, ...], float]  # the fields of a `Reason` but the node


class Traits(NamedTuple):
    users: int = 0  # the occurrences that do not introduce it
    origin: str | None = None  # the id of the paper that does
    linked_by: tuple[str, ...] = ()  # the keys of the names by which its occurrences are linked
    spelt: tuple[str, ...] = ()  # those, and the keys of all else that they are called
    spellings: tuple[str, ...] = ()  # the commonest first
    unless_taken: tuple[str, ...] = ()  # keys of spellings that are its own if no node's name
    reasons: tuple[Step, ...] = ()

    @classmethod
    def of(
        cls, occurrences: Sequence[Occurrence], origin: str | None, lexicon: Lexicon
    ) -> "Traits":
        if len(occurrences) == 1 and _is_plain(only := occurrences[0]):  # half of all nodes
            key = (only.name.key,)
            return cls(int(not only.introduces), origin, key, key, only.spellings)
        counts = counted([text for o in occurrences for text in o.spellings])
        linked_by = tuple({o.name.key: None for o in occurrences})
        spelt = tuple(dict.fromkeys([*linked_by, *[lexicon[text].key for text in counts]]))
        stray, unless_taken = _stray_names(occurrences)
        spellings = [text for text in counts if lexicon[text].key not in stray]
        if len(spellings) > 1:
            spellings.sort(key=lambda text: (-counts[text], text))
        return cls(
            sum([not o.introduces for o in occurrences]),
            origin,
            linked_by,
            linked_by if spelt == linked_by else spelt,
            tuple(spellings),
            tuple(sorted(unless_taken - stray)),
            tuple(_reasons(occurrences)),
        )


def _is_plain(o: Occurrence) -> bool:
    return o.spellings == (o.name.text,) and not (o.shorts or o.others or o.why)


def _stray_names(occurrences: Sequence[Occurrence]) -> tuple[set[str], set[str]]:
    """Returns the keys of what a paper calls it loosely, or was misread to call it.

    The second set has those that are stray only if they are some node's name.
    """
    stray, if_taken = set[str](), set[str]()
    if not (aliases := [name.key for o in occurrences for name in o.others]):
        return stray, if_taken
    counts = counted(aliases)
    for occurrence in occurrences:
        for name in occurrence.others:
            if counts[name.key] == 1 < len(occurrences):
                stray.add(name.key)
            elif not (occurrence.introduces and name.compact):
                (stray if is_shorthand(name, occurrence.name) else if_taken).add(name.key)
    own = {name.key for o in occurrences for name in (o.name, *o.shorts)}
    return stray - own, if_taken - own


def _reasons(occurrences: Sequence[Occurrence]) -> Iterator[Step]:
    is_shared = len(occurrences) > 1
    found: dict[tuple[str, str, bool], tuple[str, dict[str, None], list[float]]] = {}
    for occurrence in occurrences:
        if not (occurrence.shorts or occurrence.why or (occurrence.others and is_shared)):
            continue
        steps = [(s, "defined in the paper as an abbreviation", 0.0) for s in occurrence.shorts]
        steps += [(name, "the paper gives it as another name", 0.0) for name in occurrence.others]
        if occurrence.why:
            steps.append((occurrence.name, occurrence.why, occurrence.doubt))
        for name, why, doubt in steps:
            entry = found.setdefault((name.key, why, doubt >= 0.5), (name.text, {}, []))
            entry[1][occurrence.document.id] = None
            entry[2].append(doubt)
    for (_, why, _), (spelling, papers, doubts) in found.items():
        yield spelling, why, tuple(papers), round(sum(doubts) / len(doubts), 2)
