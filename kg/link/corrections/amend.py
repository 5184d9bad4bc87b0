"""Applying the user's corrections."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from kg.link.corrections.rules import CORRECTED, Corrections, Rule
from kg.link.corrections.selection import Selector
from kg.link.names.lexicon import Lexicon
from kg.link.names.uses import Source, Use, commonest_type
from kg.link.things import Thing
from kg.records import Entity, EntityType, Field, Mention, Role


class Amender:
    """Has one step for each moment of linking at which some kinds of rule apply."""

    def __init__(self, rules: Corrections, sources: Sequence[Source], lexicon: Lexicon) -> None:
        self._rules, self._lexicon = rules, lexicon
        self._select = Selector(sources, lexicon)
        self._things: list[Thing] = []
        self._not_variants: list[Rule] = []

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(self._select.warnings))

    def add_entities(self) -> None:
        for rule in self._rules:
            if rule.kind == "add":
                for source in self._select.papers(rule, rule.papers):
                    self._add(rule, source)

    def amend(self, things: list[Thing]) -> list[Thing]:
        if not self._rules:
            return things
        self._things = things
        self._select.index(things)
        steps = {
            "split": self._split,
            "rename": self._rename,
            "merge": self._merge,
            "retype": self._retype,
            "role": self._set_role,
            "drop_relation": self._drop_relation,
            "drop": self._drop,
        }
        for rule in self._rules:
            if rule.kind in steps:
                steps[rule.kind](rule)
        return [thing for thing in things if thing.uses]

    def amend_implied(self, families: Sequence[Thing]) -> None:
        """A family that no paper names is made after the other rules have applied."""
        named = {family.name.key: family for family in families}
        for rule in self._rules:
            for name in rule.name if rule.kind in ("rename", "retype", "drop") else ():
                family = named.get(self._lexicon[name].key)
                if family is None or not self._select.withdraw_unknown(rule, name):
                    continue
                if rule.kind == "rename":
                    family.label = rule.label
                elif rule.kind == "retype":
                    family.type = cast(EntityType, rule.type)
                else:
                    for thing in (*self._things, *families):
                        if thing.family is family:
                            thing.family = family.family

    def part_families(self) -> None:
        for rule in self._not_variants:
            head, key = (
                self._select.thing(rule, rule.head, rule.papers),
                self._lexicon[rule.tail].key,
            )
            named = {self._select.thing_of[use] for use in self._select.spelt(rule.tail)}
            if head and head.family and (head.family in named or head.family.name.key == key):
                head.family = None
            elif head:
                self._select.warn(rule, f'finds that "{rule.head}" is no variant of "{rule.tail}".')

    def _add(self, rule: Rule, source: Source) -> None:
        [name], entities = rule.name, source.extraction.entities
        key = self._lexicon[name].key
        if any(self._lexicon[text].key == key for entity in entities for text in entity.names):
            self._select.warn(rule, f'is not needed: {source.paper.id} has "{name}" already.')
        elif mentions := tuple(_mentions(source, name)):
            role = cast(Role, rule.role or "uses")
            entity = Entity((name,), cast(EntityType, rule.type), role, mentions)
            source.extraction = replace(source.extraction, entities=(*entities, entity))
        else:
            # Every fact points back to a sentence, so it must be there.
            self._select.warn(rule, f'finds no "{name}" in the text of {source.paper.id}.')

    def _split(self, rule: Rule) -> None:
        uses = [use for name in rule.name for use in self._to_split(rule, name)]
        if not uses:
            return None
        if self._are_whole(uses) and len({self._select.thing_of[use] for use in uses}) == 1:
            return self._select.warn(rule, f'is not needed: "{rule.name[0]}" stands alone already.')
        thing = Thing([], uses[0].name, "", uses[0].entity.type)
        self._move(uses, thing, rule)
        thing.name = Thing.of(thing.uses, self._lexicon).name
        thing.label, thing.type = rule.label or thing.name.text, commonest_type(thing.uses)
        if rule.label:
            thing.name = self._lexicon[rule.label]
        self._things.append(thing)
        return self._select.learn(thing)

    def _to_split(self, rule: Rule, name: str) -> list[Use]:
        if rule.papers:
            return self._select.uses(rule, name, rule.papers)
        spelt, key = self._select.spelt(name), self._lexicon[name].key
        if not spelt:
            self._select.warn_unknown(rule, name)
        # A paper that gives this name beside a fuller one has said for itself what it means.
        uses = [use for use in spelt if use.name.key == key] or spelt
        exact = [use for use in uses if name in use.entity.names]
        return exact if exact and self._are_whole(uses) else uses

    def _are_whole(self, uses: Sequence[Use]) -> bool:
        things = {self._select.thing_of[use] for use in uses}
        return len(set(uses)) == sum(len(thing.uses) for thing in things)

    def _rename(self, rule: Rule) -> None:
        if thing := self._select.thing(rule, rule.name[0], rule.papers):
            thing.label, thing.renamed = rule.label, True
            self._select.learn(thing)

    def _merge(self, rule: Rule) -> None:
        into = self._select.thing(rule, rule.into, [rule.into_paper] if rule.into_paper else ())
        uses = self._chosen(rule)
        if into:
            keys = {self._lexicon[name].key for name in rule.name}
            self._move([use for use in uses if self._select.thing_of[use] is not into], into, rule)
            for use in uses:
                if use.doubt and use.name.key in keys:  # it was there already, and is now confirmed
                    use.why, use.doubt = CORRECTED.format(rule.kind), 0.0

    def _retype(self, rule: Rule) -> None:
        for name in rule.name:
            if thing := self._select.thing(rule, name, rule.papers):
                thing.type, thing.retyped = cast(EntityType, rule.type), True
                for use in thing.uses:
                    use.revise(replace(use.entity, type=thing.type))

    def _set_role(self, rule: Rule) -> None:
        for use in self._chosen(rule):
            thing, role = self._select.thing_of[use], cast(Role, rule.role)
            for twin in use.source.uses:  # or the role of another spelling could outrank it
                if self._select.thing_of.get(twin) is thing:
                    twin.revise(replace(twin.entity, role=role, role_confidence=1.0))
            if role == "introduces":
                thing.maker = use.source

    def _drop_relation(self, rule: Rule) -> None:
        if rule.type == "variantOf":
            return self._not_variants.append(rule)
        head, tail = (self._select.thing(rule, end, rule.papers) for end in (rule.head, rule.tail))
        if head is None or tail is None:
            return None
        sources = self._select.papers(rule, rule.papers) or {use.source for use in head.uses}
        dropped = 0
        for source in sources:
            things = [self._select.thing_of.get(use) for use in source.uses]
            kept = tuple(
                relation
                for relation in source.extraction.relations
                if (things[relation.head], relation.type, things[relation.tail])
                != (head, rule.type, tail)
            )
            dropped += len(source.extraction.relations) - len(kept)
            source.extraction = replace(source.extraction, relations=kept)
        if not dropped:
            self._select.warn(rule, f'finds no statement "{rule.head}" {rule.type} "{rule.tail}".')
        return None

    def _drop(self, rule: Rule) -> None:
        self._take_out(self._chosen(rule))

    def _chosen(self, rule: Rule) -> list[Use]:
        """The uses in the rule's papers or, if it names none, all those of the nodes."""
        if rule.papers:
            uses = [use for name in rule.name for use in self._select.uses(rule, name, rule.papers)]
        else:
            things = [self._select.thing(rule, name) for name in rule.name]
            uses = [use for thing in things if thing for use in thing.uses]
        return list(dict.fromkeys(uses))

    def _move(self, uses: Sequence[Use], thing: Thing, rule: Rule) -> None:
        uses = list(dict.fromkeys(uses))
        self._take_out(uses)
        for use in uses:
            self._select.thing_of[use] = thing
            use.why, use.doubt = CORRECTED.format(rule.kind), 0.0
        thing.uses = sorted([*thing.uses, *uses], key=lambda use: use.source.id)

    def _take_out(self, uses: Sequence[Use]) -> None:
        for thing in {self._select.thing_of.pop(use) for use in uses}:
            thing.uses = [use for use in thing.uses if use in self._select.thing_of]
            if thing.uses and not thing.renamed:  # its label may have left with those uses
                thing.name = Thing.of(thing.uses, self._lexicon).name
                thing.label = thing.name.text


def _mentions(source: Source, name: str) -> Iterator[Mention]:
    words = r"[\s\-‐–]*".join(map(re.escape, re.split(r"[\s-]+", name)))
    pattern = re.compile(rf"(?<![A-Za-z\d]){words}s?(?![A-Za-z\d])", re.IGNORECASE)
    fields: dict[Field, str] = {"title": source.paper.title, "abstract": source.paper.abstract}
    for field, text in fields.items():
        yield from (Mention(field, *found.span()) for found in pattern.finditer(text) if found[0])
