"""One entity of one paper, which is what linking gives to a node."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import TypeVar

from kg.graph.thesaurus.concepts import Concept
from kg.link.names.documents import Document
from kg.link.names.lexicon import Name
from kg.records import Entity, EntityType, Mention, Role, replace
from kg.reuse import digest

T = TypeVar("T")

_STATE = attrgetter("document.stamp", "place", "type", "role", "role_confidence", "why", "doubt")


@dataclass(slots=True, eq=False)
class Occurrence:
    """It repeats what linking asks most of an `Entity`, so that the paper need not be loaded."""

    document: Document
    place: int  # among the paper's entities
    spellings: tuple[str, ...]
    type: EntityType
    role: Role
    confidence: float
    role_confidence: float
    name: Name  # as the paper writes it
    linked_as: Name  # the same, or with an abbreviation in it spelt out
    shorts: Sequence[Name] = ()  # the abbreviations of `name` that the paper gives
    others: Sequence[Name] = ()  # the rest of its names
    node_key: str = ""  # equal for the occurrences of one node
    why: str = ""
    doubt: float = 0.0

    @property
    def introduces(self) -> bool:
        return self.role == "introduces"

    @property
    def mentions(self) -> tuple[Mention, ...]:
        return self.document.extraction.entities[self.place].mentions

    @property
    def is_in_title(self) -> bool:
        return self.document.noted(
            ("in title", self.place), lambda: any(m.field == "title" for m in self.mentions)
        )

    def correct(self, kind: EntityType, role: Role, role_confidence: float) -> None:
        if (kind, role, role_confidence) != (self.type, self.role, self.role_confidence):
            self.type, self.role, self.role_confidence = kind, role, role_confidence
            self.document.corrected += ((self.place, kind, role, role_confidence),)

    def revised(self, entity: Entity) -> Entity:
        """Returns its entity with the type and the role that it has come to have."""
        role = self.role, self.role_confidence
        if entity.type == self.type and (entity.role, entity.role_confidence) == role:
            return entity
        return replace(entity, type=self.type, role=self.role, role_confidence=self.role_confidence)

    def explain(self, why: str, doubt: float) -> None:
        """Records why it joined its node. Of several steps, the most doubtful is kept."""
        if doubt >= self.doubt:
            self.why, self.doubt = why, doubt


def commonest_type(occurrences: Sequence[Occurrence]) -> EntityType:
    """Returns the type by a vote that weighs confidence, and counts an introduction twice."""
    if len(occurrences) == 1:
        return occurrences[0].type
    votes: dict[EntityType, float] = {}
    for each in occurrences:
        weight = each.confidence * (2 if each.role == "introduces" else 1)
        votes[each.type] = votes.get(each.type, 0) + weight
    return max(votes, key=lambda kind: (round(votes[kind], 6), kind))


def grouped(pairs: Iterable[tuple[str, Occurrence]]) -> dict[str, list[Occurrence]]:
    groups: dict[str, list[Occurrence]] = {}
    for key, occurrence in pairs:
        if key in groups:
            groups[key].append(occurrence)
        else:
            groups[key] = [occurrence]
    return groups


def digest_of(occurrences: Iterable[Occurrence], concept: Concept | None) -> bytes:
    """Returns a digest of all that can be asked of them, and of the concept that they name."""
    return digest(list(map(_STATE, occurrences)), concept and concept.values)


def counted(values: Sequence[T]) -> dict[T, int]:
    """Counts as `Counter` does, which takes five times as long for the usual one or two."""
    counts = dict.fromkeys(values, 0)
    for value in values:
        counts[value] += 1
    return counts
