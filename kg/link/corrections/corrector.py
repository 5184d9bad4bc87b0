"""Applying the user's corrections."""

import re
from collections.abc import Iterator, Sequence
from typing import cast

from kg.link.corrections.rules import CORRECTED, Corrections, Rule
from kg.link.corrections.selection import Selector
from kg.link.drafts import DraftNode
from kg.link.names.documents import Document
from kg.link.names.lexicon import Lexicon
from kg.link.names.occurrences import Occurrence, commonest_type
from kg.records import Entity, EntityType, Field, Mention, Role


class Corrector:
    """Applies the rules, in one step for each moment of linking at which some of them apply."""

    def __init__(self, rules: Corrections, documents: Sequence[Document], lexicon: Lexicon) -> None:
        self._rules, self._lexicon = rules, lexicon
        self._select = Selector(documents, lexicon)
        self._nodes: list[DraftNode] = []
        self.touched: dict[DraftNode, None] = {}  # the nodes that the rules name or make
        self._not_variants: list[Rule] = []
        self._merged_into: dict[DraftNode, DraftNode] = {}
        self._gone: list[DraftNode] = []

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(self._select.warnings))

    @property
    def successors(self) -> dict[str, DraftNode | None]:
        """Returns for each concept that was merged the node in its place, and None if dropped."""
        found = {}
        for node in self._gone:
            successor = self._merged_into.get(node)
            while successor and not successor.occurrences:
                successor = self._merged_into.get(successor)
            if node.concept:
                found[node.concept.id] = successor
        return found

    def add_entities(self) -> None:
        for rule in self._rules:
            if rule.kind == "add":
                for document in self._select.papers(rule, rule.papers):
                    self._add(rule, document)

    def correct(self, nodes: Sequence[DraftNode]) -> list[DraftNode]:
        if not self._rules:
            return list(nodes)
        self._nodes = list(nodes)
        self.touched = dict.fromkeys(self._select.index(nodes, self._rules))
        steps = {
            "split": self._split,
            "rename": self._rename,
            "merge": self._merge,
            "retype": self._retype,
            "role": self._set_role,
            "drop_relation": self._drop_relation,
            "drop": self._drop,
            "identify": self._identify,
        }
        for rule in self._rules:
            if rule.kind in steps:
                steps[rule.kind](rule)
        for node in self.touched:
            node.settle_again(self._lexicon)
        return [node for node in self._nodes if node.traits.linked_by]

    def correct_implied(self, families: Sequence[DraftNode]) -> None:
        """Applies the rules to the families that no paper names, which are made last."""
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
                    self._gone.append(family)
                    for node in (*self._nodes, *families):
                        if node.family is family:
                            node.family = family.family

    def identify_unnamed(self, nodes: Sequence[DraftNode]) -> None:
        """Gives outside IRIs to the families and concepts that no paper names."""
        for rule in (rule for rule in self._rules if rule.kind == "identify"):
            [name] = rule.name
            key = self._lexicon[name].key
            node = next((n for n in nodes if not n.occurrences and n.name.key == key), None)
            if node and self._select.withdraw_unknown(rule, name):
                node.same_as += rule.iri

    def separate_families(self) -> None:
        for rule in self._not_variants:
            head = self._select.node(rule, rule.head, rule.papers)
            key = self._lexicon[rule.tail].key
            named = {self._select.node_of[o] for o in self._select.spelt(rule.tail)}
            if head and head.family and (head.family in named or head.family.name.key == key):
                head.family = None
            elif head:
                self._select.warn(rule, f'finds that "{rule.head}" is no variant of "{rule.tail}".')

    def _add(self, rule: Rule, document: Document) -> None:
        [name], entities = rule.name, document.extraction.entities
        key = self._lexicon[name].key
        if any(self._lexicon[text].key == key for entity in entities for text in entity.names):
            self._select.warn(rule, f'is not needed: {document.given_id} has "{name}" already.')
        elif mentions := tuple(_mentions(document, name)):
            role = cast(Role, rule.role or "uses")
            entity = Entity((name,), cast(EntityType, rule.type), role, mentions)
            document.add(entity)
        else:
            # Every fact points back to a sentence, so it must be there.
            self._select.warn(rule, f'finds no "{name}" in the text of {document.given_id}.')

    def _split(self, rule: Rule) -> None:
        occurrences = [o for name in rule.name for o in self._to_split(rule, name)]
        if not occurrences:
            return None
        nodes = {self._select.node_of[o] for o in occurrences}
        if len(nodes) == 1 and self._are_whole(occurrences):
            return self._select.warn(rule, f'is not needed: "{rule.name[0]}" stands alone already.')
        node = DraftNode([], occurrences[0].name, "", occurrences[0].type)
        self._move(occurrences, node, rule)
        node.name = DraftNode.of(node.occurrences, self._lexicon).name
        node.label, node.type = rule.label or node.name.text, commonest_type(node.occurrences)
        if rule.label:
            node.name = self._lexicon[rule.label]
        self._nodes.append(node)
        self.touched[node] = None
        return self._select.learn(node)

    def _to_split(self, rule: Rule, name: str) -> list[Occurrence]:
        if rule.papers:
            return self._select.occurrences(rule, name, rule.papers)
        spelt, key = self._select.spelt(name), self._lexicon[name].key
        if not spelt:
            self._select.warn_unknown(rule, name)
        # A paper that gives this name beside a fuller one has said for itself what it means.
        occurrences = [o for o in spelt if o.name.key == key] or spelt
        exact = [o for o in occurrences if name in o.spellings]
        return exact if exact and self._are_whole(occurrences) else occurrences

    def _are_whole(self, occurrences: Sequence[Occurrence]) -> bool:
        nodes = {self._select.node_of[o] for o in occurrences}
        return len(set(occurrences)) == sum(len(node.occurrences) for node in nodes)

    def _rename(self, rule: Rule) -> None:
        if node := self._select.node(rule, rule.name[0], rule.papers):
            node.label, node.renamed = rule.label, True
            self._select.learn(node)

    def _merge(self, rule: Rule) -> None:
        into = self._select.node(rule, rule.into, [rule.into_paper] if rule.into_paper else ())
        occurrences = self._chosen(rule)
        if into:
            keys = {self._lexicon[name].key for name in rule.name}
            moved = [o for o in occurrences if self._select.node_of[o] is not into]
            if not rule.papers:  # else the concept itself is not at fault, and may stay a parent
                merged = dict.fromkeys((self._select.node_of[o] for o in moved), into)
                self._merged_into |= merged
                self._gone += merged
            self._move(moved, into, rule)
            for occurrence in occurrences:
                if occurrence.doubt and occurrence.name.key in keys:  # the rule confirms a guess
                    occurrence.why, occurrence.doubt = CORRECTED.format(rule.kind), 0.0

    def _retype(self, rule: Rule) -> None:
        for name in rule.name:
            if node := self._select.node(rule, name, rule.papers):
                node.type, node.retyped = cast(EntityType, rule.type), True
                for o in node.occurrences:
                    o.correct(node.type, o.role, o.role_confidence)

    def _set_role(self, rule: Rule) -> None:
        for occurrence in self._chosen(rule):
            node, role = self._select.node_of[occurrence], cast(Role, rule.role)
            # The role of another spelling could otherwise outrank it.
            for twin in occurrence.document.occurrences:
                if self._select.node_of.get(twin) is node:
                    twin.correct(twin.type, role, 1.0)
            if role == "introduces":
                node.introducer = occurrence.document

    def _drop_relation(self, rule: Rule) -> None:
        if rule.type == "variantOf":
            return self._not_variants.append(rule)
        head, tail = (self._select.node(rule, end, rule.papers) for end in (rule.head, rule.tail))
        if head is None or tail is None:
            return None
        documents = self._select.papers(rule, rule.papers) or {o.document for o in head.occurrences}
        dropped = 0
        for document in documents:
            nodes = [self._select.node_of.get(o) for o in document.occurrences]
            places = [
                place
                for place, each in enumerate(document.extraction.relations if tail in nodes else ())
                if (nodes[each.head], each.type, nodes[each.tail]) == (head, rule.type, tail)
                and place not in document.dropped
            ]
            dropped += len(places)
            document.dropped += tuple(places)
        if not dropped:
            self._select.warn(rule, f'finds no statement "{rule.head}" {rule.type} "{rule.tail}".')
        return None

    def _drop(self, rule: Rule) -> None:
        occurrences = self._chosen(rule)
        nodes = {self._select.node_of[o] for o in occurrences}
        self._take_out(occurrences)
        for node in () if rule.papers else nodes:
            self._gone.append(node)

    def _identify(self, rule: Rule) -> None:
        if node := self._select.node(rule, rule.name[0], rule.papers):
            node.same_as += rule.iri

    def _chosen(self, rule: Rule) -> list[Occurrence]:
        """Returns the occurrences in the rule's papers or, if it names none, all of the nodes'."""
        found: list[Sequence[Occurrence]]
        if rule.papers:
            found = [self._select.occurrences(rule, name, rule.papers) for name in rule.name]
        else:
            nodes = [self._select.node(rule, name) for name in rule.name]
            found = [node.occurrences for node in nodes if node]
        return list(dict.fromkeys(o for occurrences in found for o in occurrences))

    def _move(self, occurrences: Sequence[Occurrence], node: DraftNode, rule: Rule) -> None:
        occurrences = list(dict.fromkeys(occurrences))
        self._take_out(occurrences)
        for occurrence in occurrences:
            self._select.node_of[occurrence] = node
            occurrence.why, occurrence.doubt = CORRECTED.format(rule.kind), 0.0
        node.occurrences = sorted([*node.occurrences, *occurrences], key=lambda o: o.document.id)

    def _take_out(self, occurrences: Sequence[Occurrence]) -> None:
        for node in {self._select.node_of.pop(o) for o in occurrences}:
            node.occurrences = [o for o in node.occurrences if o in self._select.node_of]
            # Its label may have left with those uses.
            if node.occurrences and not node.renamed and not node.concept:
                node.name = DraftNode.of(node.occurrences, self._lexicon).name
                node.label = node.name.text


def _mentions(document: Document, name: str) -> Iterator[Mention]:
    words = r"[\s\-‐–]*".join(map(re.escape, re.split(r"[\s-]+", name)))
    pattern = re.compile(rf"(?<![A-Za-z\d]){words}s?(?![A-Za-z\d])", re.IGNORECASE)
    fields: dict[Field, str] = {"title": document.paper.title, "abstract": document.paper.abstract}
    for field, text in fields.items():
        yield from (Mention(field, *found.span()) for found in pattern.finditer(text) if found[0])
