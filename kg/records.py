"""The records that pass from stage to stage: frozen, typed and free of I/O.

Those of an extraction are msgspec's structs, as a build reads and writes them by the million. Each
is stored as an array, so a new field goes last and has a default.
"""

import dataclasses
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, cast, get_args

from msgspec import Struct, structs

T = TypeVar("T")

EntityType = Literal["Method", "Model", "Dataset", "Task", "Metric", "Concept"]
Role = Literal["introduces", "comparesWith", "uses", "mentions"]
SentenceKind = Literal[
    "background", "gap", "contribution", "method", "theory", "result", "finding", "availability"
]
RelationType = Literal["outperforms", "buildsOn", "evaluatedOn", "addresses"]
ResultKind = Literal["score", "change"]
ResultPart = Literal["system", "metric", "dataset", "baseline"]
Direction = Literal["up", "down"]
Unit = Literal["week", "month", "quarter", "year"]  # of time
Field = Literal["title", "abstract"]

# The encoder's outputs are in these orders.
ENTITY_TYPES: tuple[EntityType, ...] = get_args(EntityType)
ROLES: tuple[Role, ...] = get_args(Role)
SENTENCE_KINDS: tuple[SentenceKind, ...] = get_args(SentenceKind)
RELATION_TYPES: tuple[RelationType, ...] = get_args(RelationType)
RESULT_KINDS: tuple[ResultKind, ...] = get_args(ResultKind)
RESULT_PARTS: tuple[ResultPart, ...] = get_args(ResultPart)

CLAIM_KINDS: frozenset[SentenceKind] = frozenset({"contribution", "theory", "result", "finding"})


def replace(record: T, **changes: Any) -> T:
    """Returns a changed copy of a struct or a dataclass, as `copy.replace` does in Python 3.13."""
    changed: Any = structs.replace if isinstance(record, Struct) else dataclasses.replace
    return cast(T, changed(record, **changes))


@dataclass(frozen=True, slots=True, order=True)
class Organization:
    """An institution as a record names it."""

    name: str  # empty where the record gives only an id
    ids: tuple[str, ...] = ()  # IRIs at ROR and OpenAlex


@dataclass(frozen=True, slots=True, order=True)
class Authorship:
    """What a record says of one of its authors."""

    name: str
    ids: tuple[str, ...] = ()  # IRIs at ORCID, OpenAlex and other services
    organizations: tuple[Organization, ...] = ()


@dataclass(frozen=True, slots=True)
class Paper:
    """A paper as plain text. What its source does not give is empty, or None for the year."""

    id: str
    title: str = ""
    abstract: str = ""
    authors: tuple[str, ...] = ()
    year: int | None = None
    date: str = ""  # YYYY-MM or YYYY-MM-DD
    venue: str = ""
    categories: tuple[str, ...] = ()
    doi: str = ""
    url: str = ""
    code: tuple[str, ...] = ()  # links to code, models and data
    key: str = ""  # the user's citation key
    # The rest stay out of the repr, whose digest is part of some papers' IRIs.
    authorships: tuple[Authorship, ...] = field(default=(), repr=False)  # one an author, or none
    organizations: tuple[Organization, ...] = field(default=(), repr=False)  # of no named author
    keywords: tuple[str, ...] = field(default=(), repr=False)
    references: tuple[str, ...] = field(default=(), repr=False)  # IRIs, or else as printed
    citation_count: int | None = field(default=None, repr=False)
    outside_ids: tuple[str, ...] = field(default=(), repr=False)  # IRIs under which it is cited


class Mention(Struct, frozen=True, array_like=True, gc=False):
    """Where a name stands. Offsets count code points in the field, end exclusive."""

    field: Field
    start: int
    end: int


class Entity(Struct, frozen=True, array_like=True, gc=False):
    """One thing that one paper names, with all its spellings there, the fullest first."""

    names: tuple[str, ...]
    type: EntityType
    role: Role
    mentions: tuple[Mention, ...]
    confidence: float = 1.0
    role_confidence: float = 1.0  # that the entity is right and has this role


class Sentence(Struct, frozen=True, array_like=True, gc=False):
    """A sentence of the abstract."""

    start: int
    end: int
    kind: SentenceKind
    confidence: float = 1.0


class Relation(Struct, frozen=True, array_like=True, gc=False):
    """`head` and `tail` index the paper's entities."""

    head: int
    type: RelationType
    tail: int
    confidence: float = 1.0
    sentence: int | None = None  # index of the sentence that states it; None for the title


class Result(Struct, frozen=True, array_like=True, gc=False):
    """A number in the abstract that reports performance. Its parts index the paper's entities."""

    value: str
    start: int
    end: int
    kind: ResultKind
    system: int | None = None
    metric: int | None = None
    dataset: int | None = None
    confidence: float = 1.0  # that the number, its kind and every part that is given are right
    unit: str | None = None
    direction: Direction | None = None
    baseline: int | None = None  # what a change is measured against
    value_confidence: float = 1.0  # that the number is a result, and of this kind
    # That the number is a result and has this part. None where the part is empty.
    system_confidence: float | None = None
    metric_confidence: float | None = None
    dataset_confidence: float | None = None
    baseline_confidence: float | None = None

    def parts(self) -> Iterator[tuple[ResultPart, int, float]]:
        """Yields each part that is given, with its entity and its confidence."""
        for part in RESULT_PARTS:
            if (entity := getattr(self, part)) is not None:
                confidence = getattr(self, f"{part}_confidence")
                yield part, entity, self.value_confidence if confidence is None else confidence

    def with_parts(self, parts: Iterable[tuple[ResultPart, int, float]]) -> "Result":
        """Returns the result with just these parts, and the confidence that they leave it."""
        fields: dict[str, Any] = {
            name: None for part in RESULT_PARTS for name in (part, f"{part}_confidence")
        }
        whole = self.value_confidence
        for part, entity, confidence in parts:
            fields |= {part: entity, f"{part}_confidence": confidence}
            if confidence < self.value_confidence:
                whole *= confidence / self.value_confidence
        return replace(self, confidence=round(whole, 3), **fields)


class Extraction(Struct, frozen=True, array_like=True, gc=False):
    """All that was found in one paper."""

    sentences: tuple[Sentence, ...] = ()
    entities: tuple[Entity, ...] = ()
    relations: tuple[Relation, ...] = ()
    results: tuple[Result, ...] = ()
    skipped: str | None = None  # why the text was not read, such as "not English"
