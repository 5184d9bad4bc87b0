"""A person's name in parts, and whether two ways of writing a name can be one person's."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from kg.records import Authorship

_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_MARKS = re.compile("[\u0300-\u036f'’`ʼ]")
_WORD = re.compile(r"[^\W\d_]+(?:[-‐‑–][^\W\d_]+)*")
_TWO_WORDS = re.compile("([A-Z][a-z]+) ([A-Z][a-z]+)")
_HYPHEN = re.compile("[-‐‑–]")
_SUFFIXES = frozenset(("jr", "sr", "ii", "iii"))
# "JA" and "JRR" are initials, and "LI" and "WEI" are names in capitals.
_INITIALS = re.compile(r"(?![DFGHLSWXY]U|[JLQY]I|[HLY]E|BO)[A-Z]{2}|[^\W\da-z_AEIOU]{3}")


class Name(NamedTuple):
    """A name without case or accents. Any part but the last may be an initial."""

    first: str  # empty in a name of one word
    middle: tuple[str, ...]
    last: str

    @property
    def is_abbreviated(self) -> bool:
        return len(self.first) == 1 and self.first.islower()  # a Chinese character has no case


def name_words(name: str) -> list[str]:
    """Returns the words of a name without case or accents, split at hyphens too."""
    return [_plain(piece) for word in _words(name) for piece in _HYPHEN.split(word)]


@lru_cache(maxsize=4096)
def parse_name(name: str) -> Name:
    """Returns the parts of a name that is written with the given name first."""
    if plain := _TWO_WORDS.fullmatch(name):  # most are, and the rest takes five times as long
        return Name(plain[1].lower(), (), plain[2].lower())
    words = _words(name)
    initials = len(list(takewhile(lambda word: len(word) == 1, reversed(words))))
    if 0 < initials < len(words) and len(words[0]) > 1 and words[-1].isupper():  # but for "Vale O."
        words = words[-initials:] + words[:-initials]
    return _parts(words)


def readings(name: str) -> list[Name]:
    """Returns what a name may be where its order is unknown, the given name first at first."""
    words = _words(name)
    return [_parts(words[start:] + words[:start]) for start in range(min(len(words), 4))]


def can_be_one(a: Name, b: Name) -> bool:
    """Tells whether two names differ only in initials, left-out middle names and hyphens."""
    if a.last != b.last:
        return False
    if not _agree(a.first, b.first):
        return _is_split(a, b) or _is_split(b, a)
    fewer, more = sorted((a.middle, b.middle), key=len)
    rest = iter(more)
    return all(any(_agree(word, other) for other in rest) for word in fewer)


def attributed(authors: Sequence[str], known: Iterable[Authorship]) -> tuple[Authorship, ...]:
    """Returns for each author all that is known under their name, or nothing if nothing is.

    What fits two authors goes to neither, unless it stands in the same place as one of them.
    """
    known = list(known)
    if not any(each.ids or each.organizations for each in known):
        return ()
    found = [Authorship(name) for name in authors]
    by_last_name: dict[str, list[int]] = defaultdict(list)
    for place, name in enumerate(authors):
        by_last_name[parse_name(name).last].append(place)
    for place, each in enumerate(known):
        is_in_place = place < len(authors) and authors[place] == each.name
        match [place] if is_in_place else _places(each.name, authors, by_last_name):
            case [only]:
                ids = dict.fromkeys((*found[only].ids, *each.ids))
                at = dict.fromkeys((*found[only].organizations, *each.organizations))
                found[only] = replace(found[only], ids=tuple(ids), organizations=tuple(at))
    return tuple(found) if any(each.ids or each.organizations for each in found) else ()


def _places(name: str, authors: Sequence[str], by_last_name: dict[str, list[int]]) -> list[int]:
    for reading in readings(name):
        near = {place: parse_name(authors[place]) for place in by_last_name.get(reading.last, ())}
        if fitting := [place for place, other in near.items() if can_be_one(reading, other)]:
            exact = [place for place in fitting if near[place] == reading]
            return exact if exact and not reading.is_abbreviated else fitting
    return []


def _words(name: str) -> list[str]:
    if not name.isascii() or "'" in name:
        name = _MARKS.sub("", unicodedata.normalize("NFKD", name))
    words = _WORD.findall(name)
    return words[:-1] if len(words) > 2 and words[-1].lower() in _SUFFIXES else words


def _plain(word: str) -> str:
    return word.lower() if word.isascii() else word.casefold().translate(_LETTERS)


def _parts(words: list[str]) -> Name:
    if len(words) < 2:
        return Name("", (), _plain(_HYPHEN.sub("", "".join(words))))
    given = list(words[0]) if _INITIALS.fullmatch(words[0]) else _HYPHEN.split(words[0])
    first, *more = map(_plain, given)
    if more and len(first) > 1:  # "Yi-Chung" is "Yichung", and may be "Y. C."
        first, more = first + "".join(more), [piece[0] for piece in more]
    *middle, last = (_plain(piece) for word in words[1:] for piece in _HYPHEN.split(word))
    return Name(first, (*more, *middle), last)


def _agree(a: str, b: str) -> bool:
    return a == b or (min(len(a), len(b)) == 1 and a[0] == b[0])


def _is_split(split: Name, joined: Name) -> bool:
    """Tells whether a name writes "Yichung" as "Yi Chung", or "Yi-Chung" as "Yi C."."""
    both = "".join((split.first, *split.middle[:1]))
    has_initial = bool(split.middle) and split.middle[:1] == joined.middle[:1]
    return both == joined.first or (has_initial and joined.first.startswith(both))
