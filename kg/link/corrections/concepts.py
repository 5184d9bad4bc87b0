"""The user's choice of a thesaurus, and their changes to it."""

from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import cast

from kg.errors import KgError
from kg.graph.iris import entity_id
from kg.graph.spelling import name_key
from kg.graph.thesaurus.concepts import NO_THESAURUS, Concept, Thesaurus
from kg.graph.thesaurus.reading import find_loop, loop_advice, read_thesaurus, shipped_thesaurus
from kg.link.corrections.rules import Corrections, Rule
from kg.records import EntityType

_OFF = ("none", "off")


def chosen_thesaurus(rules: Corrections, folder: Path) -> Thesaurus:
    """Returns the thesaurus that the rules ask for. `folder` is that of `corrections.toml`."""
    if file := thesaurus_file(rules, folder):
        return read_thesaurus(file)
    is_off = any(rule.kind == "thesaurus" for rule in rules)
    return NO_THESAURUS if is_off else shipped_thesaurus()


def thesaurus_file(rules: Corrections, folder: Path) -> Path | None:
    """Returns the path of the user's own thesaurus, if the rules name one."""
    chosen = [rule for rule in rules if rule.kind == "thesaurus"]
    if chosen[1:]:
        raise KgError(f"{chosen[1].place}: a graph has one thesaurus. Take out one of the two.")
    return folder / chosen[0].use if chosen and chosen[0].use.lower() not in _OFF else None


def corrected_thesaurus(thesaurus: Thesaurus, rules: Corrections) -> tuple[Thesaurus, list[str]]:
    """Returns the thesaurus with the rules applied, and a warning for each that matched nothing."""
    changes = [rule for rule in rules if rule.kind == "concept"]
    drops = [rule for rule in rules if rule.kind == "drop_concept"]
    if not changes and not drops:
        return thesaurus, []
    editor = _Editor(thesaurus)
    warnings = [
        f'{rule.place}: [[drop_concept]] finds no concept "{name}".{editor.advice(name)}'
        for rule in drops
        for name in rule.name
        if not editor.drop(name)
    ]
    # All names first, so that a rule may name a parent that a later one adds.
    for rule, id in [(rule, editor.define(rule)) for rule in changes]:
        if rule.broader is not None:
            editor.move(id, rule.broader, rule.place)
    if loop := find_loop(editor.concepts):  # two that became one had a third between them
        raise KgError(f"{changes[-1].place}: {loop_advice(loop)}")
    generic = [word for word in thesaurus.generic if name_key(word) not in editor.ids]
    return Thesaurus(editor.concepts.values(), generic), warnings


class _Editor:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self.concepts = dict(thesaurus.concepts)
        self.ids = {key: concept.id for key, concept in thesaurus.always.items()}
        self._ambiguous = thesaurus.sometimes

    def advice(self, name: str) -> str:
        meanings = [each.id for each in self._ambiguous.get(name_key(name), ())]
        near = meanings or [
            self.ids[key] for key in get_close_matches(name_key(name), self.ids, 1, 0.8)
        ]
        labels = " or ".join(f'"{self.concepts[id].label}"' for id in near if id in self.concepts)
        return f" Did you mean {labels}?" if labels else ""

    def drop(self, name: str) -> bool:
        """Takes a concept out, and hands its children to its parents. False if there is none."""
        if name_key(name) not in self.ids:
            return False
        dropped = self.concepts.pop(self.ids[name_key(name)])
        self.ids = {key: id for key, id in self.ids.items() if id != dropped.id}
        self._replace_parent(dropped.id, dropped.broader)
        return True

    def define(self, rule: Rule) -> str:
        """Adds the rule's concept or changes its names and type, and returns its id."""
        [name], kind = rule.name, cast(EntityType, rule.type or "Concept")
        id = self.ids.get(name_key(name), entity_id(name, kind))
        self.concepts.setdefault(id, Concept(id, name, kind, typed=False))
        for each in (name, *rule.synonyms):
            self._give_name(id, each)
        if rule.type:
            self.concepts[id] = replace(self.concepts[id], type=kind, typed=True)
        return id

    def move(self, id: str, parents: Iterable[str], place: str) -> None:
        for name in parents:
            if name_key(name) not in self.ids:
                advice = self.advice(name) or " Add it with a [[concept]] of its own."
                raise KgError(f'{place}: the thesaurus has no "{name}" to go above it.{advice}')
        if id in self.concepts:  # a later rule may have made it another's synonym
            broader = tuple(dict.fromkeys(self.ids[name_key(name)] for name in parents))
            self.concepts[id] = replace(self.concepts[id], broader=broader)
        if loop := find_loop(self.concepts):
            raise KgError(f"{place}: {loop_advice(loop)}")

    def _give_name(self, id: str, name: str) -> None:
        """Gives a concept a name. A concept that has it as its label becomes one with this."""
        key, names = name_key(name), [name]
        other = self.concepts.get(self.ids.get(key, ""))
        if other and other.id == id:
            return
        if other and name_key(other.label) == key:
            names = list(self.concepts.pop(other.id).names)
            self._replace_parent(other.id, (id,))
        elif other:
            kept = tuple(each for each in other.synonyms if name_key(each) != key)
            self.concepts[other.id] = replace(other, synonyms=kept)
        for rival in (self.concepts.get(each.id) for each in self._ambiguous.get(key, ())):
            if rival:
                kept = tuple(each for each in rival.sometimes if name_key(each) != key)
                self.concepts[rival.id] = replace(rival, sometimes=kept)
        concept = self.concepts[id]
        added = (each for each in names if each != concept.label)
        self.concepts[id] = replace(concept, synonyms=(*concept.synonyms, *added))
        self.ids |= dict.fromkeys(map(name_key, names), id)

    def _replace_parent(self, old: str, new: tuple[str, ...]) -> None:
        for child in [each for each in self.concepts.values() if old in each.broader]:
            parents = (id for id in (*child.broader, *new) if id not in (old, child.id))
            self.concepts[child.id] = replace(child, broader=tuple(dict.fromkeys(parents)))
