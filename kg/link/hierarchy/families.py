"""Versions, sizes and subsets under their family: Qwen3-8B under Qwen3 under Qwen."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from kg.graph.spelling import name_key
from kg.link.drafts import DraftNode
from kg.link.names.known import KnownNames
from kg.link.names.lexicon import EDITIONS, Lexicon, Name
from kg.link.names.occurrences import commonest_type
from kg.records import EntityType
from kg.reuse import Memo

_PART = re.compile(
    r"[vV]?\d+(?:\.\d+)*(?:[xX×]\d+)?[A-Za-z]?(?![a-z])|\++|[^\W\d_]+?(?=[vV]\d)|[^\W\d_]+"
)
_NUMBER = re.compile(r"[vV]?\d+(?:\.\d+)*(?:[xX×]\d+)?[^dD]?|\++|I{2,3}|IV")
_SHORTEST_STEM, _SHORT_NAME = 3, 5
_COUNTED = frozenset({"task", "subtask", "track", "level", "part", "release", "phase", "version"})
_KINDS = {"Method": "system", "Model": "system", "Dataset": "data", "Metric": "metric"}


class _Stem(NamedTuple):
    name: Name
    numbered: bool  # only numbers and editions were cut off


def link_families(
    nodes: Sequence[DraftNode], known: KnownNames, lexicon: Lexicon, memo: Memo
) -> list[DraftNode]:
    """Sets each node's `family`, and returns the families that only their variants imply."""
    named = [t for t in nodes if t.type in _KINDS and (t.name.marked or t.name.text[:1].isupper())]
    index: dict[tuple[str, str], DraftNode] = {}
    for node in sorted(named, key=lambda node: len(node.occurrences)):
        index[node.name.key, _KINDS[node.type]] = node
    for node in (node for node in nodes if node.concept):
        index |= dict.fromkeys(_concept_names(node), node)

    def stems_of(name: Name) -> list[_Stem]:
        found = memo.result(name.text, lambda: tuple(_stems(name))) if len(name.words) > 1 else ()
        return [_Stem(lexicon[text], numbered) for text, numbered in found]

    def is_variant(node: DraftNode, stem: _Stem, parent: DraftNode) -> bool:
        key = node.digest, node.type, stem.name.text, stem.numbered
        key_of_both = (*key, parent.digest, parent.type, parent.name.text)
        return memo.result(key_of_both, _is_variant, node, stem, parent)

    stems = {node: found for node in named if (found := stems_of(node.name))}
    taken = {key for node in nodes for key in (node.name.key, *node.traits.linked_by)}
    implied = _implied(stems, taken, known, lexicon)
    for family in implied:
        for entry in (family.name.key, _KINDS[family.type]), *_concept_names(family):
            index.setdefault(entry, family)
        stems[family] = stems_of(family.name)
    with_versions = {stem.name.key for found in stems.values() for stem in found if stem.numbered}
    for node, found in stems.items():
        versioned = bool(node.name.numbers) or node.name.key in with_versions
        for stem in found:
            parent = index.get((stem.name.key, _KINDS[node.type]))
            plausible = stem.numbered or versioned or node.type == "Dataset"
            if parent and plausible and is_variant(node, stem, parent) and not _is_in(parent, node):
                node.family = parent
                break
    _settle_types(list(stems), memo)
    return implied


def _concept_names(node: DraftNode) -> list[tuple[str, str]]:
    """Returns the keys by which a concept is a family, as Vision Transformers are by ViT."""
    names = node.concept.names if node.concept and node.type in _KINDS else ()
    return [(name_key(name), _KINDS[node.type]) for name in names if not name.islower()]


def _is_in(node: DraftNode | None, family: DraftNode) -> bool:
    while node and node is not family:
        node = node.family
    return node is family


def _implied(
    stems: Mapping[DraftNode, Sequence[_Stem]], taken: set[str], known: KnownNames, lexicon: Lexicon
) -> list[DraftNode]:
    orphans: dict[tuple[str, str], list[tuple[DraftNode, Name]]] = {}
    for node, found in stems.items():
        for name in (stem.name for stem in found if stem.numbered):
            is_new = name.key not in taken and name.words[-1] not in _COUNTED
            if is_new and node.type in ("Model", "Dataset"):
                orphans.setdefault((name.key, node.type), []).append((node, name))
    implied: dict[object, DraftNode] = {}
    for (key, kind), members in orphans.items():
        node, name = max(members, key=lambda member: len(member[0].occurrences))
        concept = known.wordings.get(key) or known.abbreviations.get(key)
        if (
            concept
            and _KINDS.get(concept.type) == _KINDS[kind]
            and known.fits(name, node.type, concept)
        ):
            if known.key(concept) not in taken:
                implied[concept.id] = DraftNode.of([], lexicon, concept)
        elif _imply_a_family(members):
            implied[key, kind] = DraftNode([], name, name.text, node.type)
    return list(implied.values())


def _settle_types(nodes: Sequence[DraftNode], memo: Memo) -> None:
    """Lets variants vote on their family's type, as papers often call a model family a method."""
    voters: dict[DraftNode, list[DraftNode]] = {}
    for node in nodes:
        if node.family and node.occurrences and not _has_its_type(node.family):
            voters.setdefault(node.family, [node.family]).append(node)
    for family, members in voters.items():
        kind = memo.result(("vote", *(each.digest for each in members)), _voted_type, members)
        if _KINDS.get(kind) == _KINDS[family.type]:
            family.type = kind


def _voted_type(nodes: Sequence[DraftNode]) -> EntityType:
    return commonest_type([o for node in nodes for o in node.occurrences])


def _has_its_type(node: DraftNode) -> bool:
    return node.retyped or bool(node.concept and node.concept.typed)


def _stems(name: Name) -> Iterator[tuple[str, bool]]:
    """Yields the name with ever more of its end cut off, for as long as that is no plain word."""
    last = name.text.rpartition(" ")[2]
    if last != name.text and last.isalpha() and last.islower() and last not in EDITIONS:
        return
    parts = list(_PART.finditer(name.text))
    if len(parts) > 1 and parts[0].group().lower() in ("tiny", "mini"):
        yield name.text[parts[1].start() :], False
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
            yield stem, numbered


def _imply_a_family(members: Sequence[tuple[DraftNode, Name]]) -> bool:
    """Says whether two variants differ right after the stem, and are not just two coinages."""
    branches = {node.name.words[len(stem.words) :][:2] for node, stem in members}
    used = any(node.traits.users for node, _ in members)
    return used and len({branch[:1] if branch[:1] != ("v",) else branch for branch in branches}) > 1


def _is_variant(node: DraftNode, stem: _Stem, parent: DraftNode) -> bool:
    if parent.occurrences and not _is_spelt_alike(stem.name, parent):
        return False
    if parent.occurrences and not parent.traits.users:
        # Nobody else uses the parent's name, so a stranger's likeness to it is chance.
        return any(
            ours.document is theirs.document or ours.document.shares_authors(theirs.document)
            for ours in node.occurrences[:20]
            for theirs in parent.occurrences
        ) or (stem.numbered and len(stem.name.key) > 5 and stem.name.marked)
    if stem.name.text.islower() and not stem.name.numbers and not stem.numbered:
        return False
    if parent.name.text.islower() or any(
        o.shorts and o.name.text.islower() for o in parent.occurrences[:200]
    ):
        # It abbreviates a common noun, and what starts with CNN or GAN is no version of that.
        return stem.numbered and node.type != "Method" and not node.traits.origin
    if stem.numbered or node.type == "Dataset":
        return True
    # What a paper builds on a model or method is new, unless it goes on from a version.
    return node.type == parent.type == "Model" and not node.traits.origin


def _is_spelt_alike(stem: Name, parent: DraftNode) -> bool:
    """Says whether the capitals agree, which alone tell MiMo from MIMO."""
    if len(stem.key) > _SHORT_NAME or stem.numbers or stem.text.islower():
        return True
    return any(text.startswith(stem.text) for o in parent.occurrences for text in o.spellings)


def with_variants(implied: Sequence[DraftNode], nodes: Sequence[DraftNode]) -> list[DraftNode]:
    """Returns the implied families that came to have a named node under them."""
    above = set()
    for node in nodes:
        family = node.family
        while family and family not in above:
            above.add(family)
            family = family.family
    return [family for family in implied if family in above]
