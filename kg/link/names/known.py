"""The names that the thesaurus knows, taken apart for linking."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from kg.graph.spelling import name_key, tokens
from kg.graph.thesaurus.concepts import Concept, Thesaurus
from kg.link.names.lexicon import Name, abbreviates
from kg.link.names.wording import types_agree
from kg.records import EntityType
from kg.reuse import digest

INNER_ABBREVIATION = re.compile(r"\b[A-Za-z][A-Za-z\d]*[A-Z]s?\b")
WORD = re.compile(r"[A-Za-z]{3}|[A-Z]{2}|[^\W\d_A-Za-z]{3}")
_LONGEST_SHORT_NAME = 6


class KnownNames:
    """A concept's label and wordings simply are the concept. Its abbreviations may be overruled."""

    def __init__(self, thesaurus: Thesaurus) -> None:
        self.thesaurus = thesaurus
        self.generic = frozenset(map(name_key, thesaurus.generic))
        self.names: dict[str, list[Name]] = {}  # by a concept's id, the label first
        self.wordings: dict[str, Concept] = {}  # this and the rest by a name's key
        self.abbreviations: dict[str, Concept] = {}
        self.long_forms: dict[str, Name] = {}
        self._spellings: dict[str, list[Name]] = {}
        for concept in thesaurus.concepts.values():
            self._add(concept)
        for concept in thesaurus.concepts.values():
            for full in list(self._spelt_out(concept)):
                if self.wordings.setdefault(full.key, concept) is concept:
                    self.names[concept.id].append(full)
        every = [name for names in self.names.values() for name in names]
        self.loose_keys = {name.loose_key for name in every}
        self.symbols = {name.key for name in every if not WORD.search(name.text)}  # as R2

    @cached_property
    def digest(self) -> bytes:
        return digest(list(self.digests.items()))

    @cached_property
    def digests(self) -> dict[str, bytes]:
        """Returns for each key a digest of all that the thesaurus says of it."""
        concepts, said = self.thesaurus.concepts, {}
        for id, concept in concepts.items():
            parents = [concepts[parent].label for parent in concept.broader]
            said[id] = digest(concept.values, parents, [name.text for name in self.names[id]])
        return {
            key: digest(
                [said[each.id] for each in (self.wordings.get(key), *self.meanings(key)) if each],
                [name.text for name in self._spellings.get(key, ())],
                key in self.wordings,
                key in self.abbreviations,
            )
            for key in (*self.wordings, *self.abbreviations, *self.thesaurus.sometimes)
        }

    def key(self, concept: Concept) -> str:
        """Returns the `node_key` of the concept's occurrences."""
        return self.names[concept.id][0].key

    def has(self, name: Name) -> bool:
        return name.key in self.wordings or bool(self.meanings(name.key))

    def meanings(self, key: str) -> list[Concept]:
        """Returns the concepts that an abbreviation or an ambiguous name stands for."""
        if key in self.abbreviations:
            return [self.abbreviations[key]]
        return [] if key in self.wordings else self.thesaurus.sometimes.get(key, [])

    def concept(self, node_key: str) -> Concept | None:
        """Returns the concept whose occurrences have this key."""
        concept = self.wordings.get(node_key)
        return concept if concept and self.key(concept) == node_key else None

    def is_spelt_so(self, name: Name) -> bool:
        """Says whether the thesaurus has the name with these very capitals."""
        spellings = self._spellings.get(name.key, ())
        return any(name.text == known.text or form(name) == form(known) for known in spellings)

    def fits(self, name: Name, kind: EntityType, concept: Concept) -> bool:
        """Says whether capitals and type allow it: "math" is not MATH, nor a dataset a CNN."""
        spellings = self._spellings.get(name.key, ())
        agree = not concept.typed or types_agree(kind, concept.type)
        if len(name.words) > 1 or not spellings:
            return True
        if self.is_spelt_so(name):
            return agree or len(name.key) > 3
        if not any(known.marked for known in spellings):
            return not name.marked or (spellings[0].text[0].isupper() and kind == concept.type)
        if name.text.islower():
            return kind == concept.type
        return agree or len(name.key) > _LONGEST_SHORT_NAME

    def _add(self, concept: Concept) -> None:
        names = [Name.of(text) for text in concept.names]
        self.names[concept.id] = []
        for name in names:
            self._spellings.setdefault(name.key, []).append(name)
            if name.key != names[0].key and name.compact and len(name.key) <= _LONGEST_SHORT_NAME:
                self.abbreviations[name.key] = concept
                if abbreviates(name, names[0]):
                    self.long_forms[name.key] = names[0]
            else:
                self.wordings[name.key] = concept
                self.names[concept.id].append(name)

    def _spelt_out(self, concept: Concept) -> Iterator[Name]:
        """Yields "large language models safety" for "LLM safety"."""
        for name in self.names[concept.id] if concept.type != "Dataset" else ():
            for found in INNER_ABBREVIATION.finditer(name.text) if " " in name.text else ():
                if long := self.long_forms.get(name_key(found[0])):
                    yield Name.of(name.text[: found.start()] + long.text + name.text[found.end() :])


known_names = lru_cache(maxsize=2)(KnownNames)


def form(name: Name) -> str:
    """Returns the name's letters in their own case."""
    return "".join(tokens(name.text)).removesuffix("s")
