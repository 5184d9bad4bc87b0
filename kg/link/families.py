"""Versions, sizes and subsets under their family: Qwen3-8B under Qwen3 under Qwen."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from kg.link.names.lexicon import EDITIONS, Lexicon, Name
from kg.link.names.uses import Use, commonest_type
from kg.link.things import Thing

_PART = re.compile(
    r"[vV]?\d+(?:\.\d+)*(?:[xX×]\d+)?[A-Za-z]?(?![a-z])|\++|[^\W\d_]+?(?=[vV]\d)|[^\W\d_]+"
)
_NUMBER = re.compile(r"[vV]?\d+(?:\.\d+)*(?:[xX×]\d+)?[^dD]?|\++|I{2,3}|IV")
_SHORTEST_STEM, _SHORT_NAME = 3, 5
_COUNTED = frozenset({"task", "subtask", "track", "level", "part", "release", "phase", "version"})
_KINDS = {"Method": "system", "Model": "system", "Dataset": "data", "Metric": "metric"}


@dataclass(frozen=True, slots=True)
class _Stem:
    name: Name
    numbered: bool  # only numbers and editions were cut off


def link_families(things: Sequence[Thing], lexicon: Lexicon) -> list[Thing]:
    """Sets each thing's `family`. Gives the families that no paper names but two variants imply."""
    named = [t for t in things if t.type in _KINDS and (t.name.marked or t.name.text[:1].isupper())]
    index: dict[tuple[str, str], Thing] = {}
    for thing in sorted(named, key=lambda thing: len(thing.uses)):
        index[thing.name.key, _KINDS[thing.type]] = thing
    stems = {thing: found for thing in named if (found := list(_stems(thing.name, lexicon)))}

    implied = _implied(stems, taken={use.name.key for thing in things for use in thing.uses})
    for family in implied:
        index.setdefault((family.name.key, _KINDS[family.type]), family)
        stems[family] = list(_stems(family.name, lexicon))
    with_versions = {stem.name.key for found in stems.values() for stem in found if stem.numbered}
    for thing, found in stems.items():
        versioned = bool(thing.name.numbers) or thing.name.key in with_versions
        for stem in found:
            parent = index.get((stem.name.key, _KINDS[thing.type]))
            shorter = len(stem.name.key) < len(thing.name.key)  # so that there is no cycle
            plausible = stem.numbered or versioned or thing.type == "Dataset"
            if parent and shorter and plausible and _is_variant(thing, stem, parent):
                thing.family = parent
                break
    _settle_types(list(stems))
    return implied


def _implied(stems: Mapping[Thing, Sequence[_Stem]], taken: set[str]) -> list[Thing]:
    orphans: dict[tuple[str, str], list[tuple[Thing, Name]]] = {}
    for thing, found in stems.items():
        for name in (stem.name for stem in found if stem.numbered):
            is_new = name.key not in taken and name.words[-1] not in _COUNTED
            if is_new and thing.type in ("Model", "Dataset"):
                orphans.setdefault((name.key, thing.type), []).append((thing, name))
    implied = []
    for members in filter(_imply_a_family, orphans.values()):
        thing, name = max(members, key=lambda member: len(member[0].uses))
        implied.append(Thing([], name, name.text, thing.type))
    return implied


def _settle_types(things: Sequence[Thing]) -> None:
    """Papers often call a family of models a method, so its variants vote on its type too."""
    voters: dict[Thing, list[Use]] = {}
    for thing in things:
        if thing.family and thing.uses and not thing.family.retyped:
            voters.setdefault(thing.family, []).extend(thing.uses)
    for family, uses in voters.items():
        kind = commonest_type([*family.uses, *uses])
        if _KINDS.get(kind) == _KINDS[family.type]:
            family.type = kind


def _stems(name: Name, lexicon: Lexicon) -> Iterator[_Stem]:
    """The name with ever more of its end cut off, for as long as that is no ordinary word."""
    last = name.text.rpartition(" ")[2]
    if len(name.words) < 2 or (
        last != name.text and last.isalpha() and last.islower() and last not in EDITIONS
    ):
        return
    parts = list(_PART.finditer(name.text))
    if len(parts) > 1 and parts[0].group().lower() in ("tiny", "mini"):
        yield _Stem(lexicon[name.text[parts[1].start() :]], numbered=False)
    versioned, numbered = bool(name.numbers), True
    for part, previous in zip(parts[:0:-1], parts[-2::-1], strict=True):
        cut, stem = part.group(), name.text[: previous.end()]
        is_edition = bool(_NUMBER.fullmatch(cut)) or cut.lower() in EDITIONS
        spaced = name.text[part.start() - 1] == " "
        if not is_edition and cut.islower() and (spaced or cut.endswith("ed") or not versioned):
            return
        numbered = numbered and is_edition
        glued = part.start() == previous.end()
        if glued and not cut[0].isdigit() and not is_edition:
            numbered = False
        # The 2 of Text2SQL and the R of DeepSeek-R1 end no name.
        elif len(stem) >= _SHORTEST_STEM and not (glued and (not numbered or len(previous[0]) < 2)):
            yield _Stem(lexicon[stem], numbered)


def _imply_a_family(members: Sequence[tuple[Thing, Name]]) -> bool:
    """Two variants that differ right after the stem, and that are not just two papers' coinages."""
    branches = {thing.name.words[len(stem.words) :][:2] for thing, stem in members}
    used = any(use.entity.role != "introduces" for thing, _ in members for use in thing.uses)
    return used and len({branch[:1] if branch[:1] != ("v",) else branch for branch in branches}) > 1


def _is_variant(thing: Thing, stem: _Stem, parent: Thing) -> bool:
    if parent.uses and not _is_spelt_alike(stem.name, parent):
        return False
    if parent.uses and all(use.entity.role == "introduces" for use in parent.uses):
        # Nobody else uses the parent's name, so a stranger's likeness to it is chance.
        return any(
            ours.source is theirs.source or ours.source.shares_authors(theirs.source)
            for ours in thing.uses[:20]
            for theirs in parent.uses
        ) or (stem.numbered and len(stem.name.key) > 5 and stem.name.marked)
    if stem.name.text.islower() and not stem.name.numbers and not stem.numbered:
        return False
    if any(use.shorts and use.name.text.islower() for use in parent.uses[:200]):
        # It abbreviates a common noun, and what starts with CNN or GAN is no version of that.
        return stem.numbered and thing.type != "Method" and not thing.origin()
    if stem.numbered or thing.type == "Dataset":
        return True
    # What a paper builds on a model or method is new, unless it goes on from a version.
    return thing.type == parent.type == "Model" and not thing.origin()


def _is_spelt_alike(stem: Name, parent: Thing) -> bool:
    """Capitals are all that tells some short names apart, as MiMo from MIMO."""
    if len(stem.key) > _SHORT_NAME or stem.numbers or stem.text.islower():
        return True
    return any(text.startswith(stem.text) for use in parent.uses for text in use.entity.names)


def with_variants(implied: Sequence[Thing], things: Sequence[Thing]) -> list[Thing]:
    """The implied families that did come to have a named thing under them."""
    above = set()
    for thing in things:
        family = thing.family
        while family and family not in above:
            above.add(family)
            family = family.family
    return [family for family in implied if family in above]
