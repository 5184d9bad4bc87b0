"""From a name that a user types to authors, without regard to case, accents or order.

A name means everyone who has it, and a note says how many people that is.
"""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple
from urllib.parse import unquote

from kg.errors import KgError
from kg.graph.records import Author
from kg.graph.snapshot import Snapshot
from kg.read.details.iris import person_iris
from kg.read.person_names import Name, can_be_one, name_words, parse_name, readings
from kg.words import counted

_MOST_LISTED = 8


class Namesakes(NamedTuple):
    """Both lists have those of the most papers first."""

    named: list[Author]
    abbreviated: list[Author]  # known by an initial where the name has more, so perhaps others


def namesakes(snapshot: Snapshot, name: str) -> Namesakes:
    """Returns the authors with this name, last name, id, ORCID or other outside IRI."""
    node = re.search(r"\bauthor[/:]([^/\s>]+)>?$", name)
    if node and (author := snapshot.author(f"author/{unquote(node[1])}")):
        return Namesakes([author], [])
    if iris := person_iris([name.strip()]):
        return Namesakes(snapshot.authors_under(iris[0]), [])
    typed, words = readings(name), name_words(name)
    last_names = {reading.last for reading in typed if len(reading.last) > 1 or len(words) < 3}
    near = {each.id: each for word in last_names for each in snapshot.authors_under(word)}
    found = Namesakes([], [])
    for author in sorted(near.values(), key=lambda author: (-len(author.papers), author.id)):
        spellings = (author.label, *author.spellings)
        names = [each for each in map(parse_name, spellings) if not each.is_abbreviated]
        if any(_has_words(each, words) for each in spellings) or _fits(typed, names):
            found.named.append(author)
        elif not names and _fits(typed, list(map(parse_name, spellings))):
            is_as_full = any(len(word) == 1 for word in words) or typed[0].is_abbreviated
            (found.named if is_as_full else found.abbreviated).append(author)
    return found


def authors_meant(snapshot: Snapshot, name: str) -> tuple[list[Author], list[str]]:
    """Returns all who have the name, with notes if they are several or if others may have it."""
    (named, abbreviated), notes = namesakes(snapshot, name), []
    if not (named or abbreviated):
        advice = near_authors(snapshot, name) or "Try the last name alone, or `kg ask authors`."
        raise KgError(f'The graph has no author "{name}". {advice}')
    if not named:
        notes.append(f'Nobody is written as "{name}". Taking those who have its initial.')
        named, abbreviated = abbreviated, []
    if len(named) > 1:
        notes.append(
            f'"{name}" is the name of {len(named):,} people, or of fewer whom no identifier or '
            f"co-author joins. Taking all; for one, give the id:{_listed(snapshot, named)}"
        )
    if abbreviated:
        papers = counted(len({n for author in abbreviated for n in author.papers}), "paper")
        notes.append(
            f'Left out: {papers} by "{abbreviated[0].label}", who may or may not be "{name}". '
            f'To take them too, give "{_shortened(abbreviated[0])}".'
        )
    return named, notes


def near_authors(snapshot: Snapshot, name: str) -> str:
    """Returns a question that offers the authors with a like name, or nothing."""
    labels = {each.label for word in name_words(name) for each in snapshot.authors_under(word)}
    near = ", ".join(f'"{label}"' for label in get_close_matches(name.title(), sorted(labels)))
    return near and f"Did you mean the author {near}?"


def _fits(typed: Sequence[Name], names: Sequence[Name]) -> bool:
    return any(can_be_one(reading, name) for reading in typed for name in names)


def _has_words(spelling: str, words: Sequence[str]) -> bool:
    """Tells whether a name holds these whole words, as "Ana García López" does "Ana García"."""
    has = name_words(spelling)
    if len(words) == 1 or "-" not in spelling.partition(" ")[0]:  # Ming-Wei is no Wei
        return all(len(word) > 1 for word in words) and Counter(words) <= Counter(has)
    return sorted(words) == sorted(has)


def _shortened(author: Author) -> str:
    name = parse_name(author.label)
    return f"{name.first}. {name.last}".title()


def _listed(snapshot: Snapshot, authors: Sequence[Author]) -> str:
    lines = []
    for author in authors[:_MOST_LISTED]:
        places = [each.label for each in snapshot.institutions(author.institutions[:1])]
        about = ", ".join([counted(len(author.papers), "paper"), *places])
        lines.append(f"\n  {author.id}  {author.label} ({about})")
    rest = len(authors) - _MOST_LISTED
    return "".join(lines) + f"\n  and {rest:,} more" * (rest > 0)
