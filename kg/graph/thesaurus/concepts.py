"""A thesaurus in memory."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from kg.graph.spelling import name_key
from kg.records import EntityType


@dataclass(frozen=True, slots=True)
class Concept:
    id: str  # that of its node, in any graph that has one
    label: str
    type: EntityType
    synonyms: tuple[str, ...] = ()  # names that always mean it
    sometimes: tuple[str, ...] = ()  # names that may mean it, as a paper's context decides
    broader: tuple[str, ...] = ()  # ids of concepts
    papers: int = 0  # how common it is in the field
    typed: bool = True  # if not, the papers vote on its type

    @property
    def names(self) -> tuple[str, ...]:
        return self.label, *self.synonyms

    @property
    def values(self) -> tuple[Any, ...]:
        """Returns its fields, as `astuple` would after copying each."""
        return tuple([getattr(self, name) for name in self.__match_args__])


class Thesaurus:
    """Concepts by id, and the generic words, which name no entity."""

    def __init__(self, concepts: Iterable[Concept] = (), generic: Iterable[str] = ()) -> None:
        self.concepts = {concept.id: concept for concept in concepts}
        self.generic = tuple(generic)
        self.key: Callable[[str], str] = name_key  # a build puts one here that reuses its results

    def find(self, name: str) -> list[Concept]:
        """Returns the concept that a name always means, or else those that it may mean."""
        for key in map(self.key, (name, name.upper(), name.lower())):
            if key in self.always:
                return [self.always[key]]
            if key in self.sometimes:
                return self.sometimes[key]
        return []

    @cached_property
    def always(self) -> dict[str, Concept]:
        """Returns the concept of each label and synonym, by the name's key."""
        return {self.key(name): each for each in self.concepts.values() for name in each.names}

    @cached_property
    def sometimes(self) -> dict[str, list[Concept]]:
        """Returns the meanings of each ambiguous name, by its key, the commonest first."""
        meanings: dict[str, list[Concept]] = {}
        for concept in sorted(self.concepts.values(), key=lambda each: -each.papers):
            for key in dict.fromkeys(map(self.key, concept.sometimes)):
                meanings.setdefault(key, []).append(concept)
        return meanings


NO_THESAURUS = Thesaurus()
