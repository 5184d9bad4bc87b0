"""Records as compact JSON and back: each becomes an array, in the order of its fields.

Several times quicker to read than the objects of `kg.record_json`, and every build reads them all.
"""

import json
from collections.abc import Callable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any

from kg.records import (
    Authorship,
    Entity,
    Extraction,
    Mention,
    Organization,
    Paper,
    Relation,
    Result,
    Sentence,
)

_AUTHORSHIPS = [field.name for field in fields(Paper)].index("authorships")  # then organizations


@cache
def _values_of(record: type) -> Callable[[Any], tuple[Any, ...]]:
    return attrgetter(*(field.name for field in fields(record)))


def _as_array(record: object) -> tuple[Any, ...]:
    kind: type = type(record)
    return _values_of(kind)(record)


_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=_as_array)


def packed(record: object) -> str:
    return _ENCODER.encode(record)


def paper_from_array(values: list[Any]) -> Paper:
    frozen: list[Any] = [tuple(value) if isinstance(value, list) else value for value in values]
    if len(frozen) > _AUTHORSHIPS and any(frozen[_AUTHORSHIPS : _AUTHORSHIPS + 2]):
        authorships, organizations = frozen[_AUTHORSHIPS : _AUTHORSHIPS + 2]
        frozen[_AUTHORSHIPS : _AUTHORSHIPS + 2] = (
            tuple(
                [Authorship(name, tuple(ids), _organizations(at)) for name, ids, at in authorships]
            ),
            _organizations(organizations),
        )
    return Paper(*frozen)


def extraction_from_array(values: list[Any]) -> Extraction:
    sentences, entities, relations, results, *rest = values
    return Extraction(
        tuple([Sentence(*item) for item in sentences]),
        tuple([_entity(*item) for item in entities]),
        tuple([Relation(*item) for item in relations]),
        tuple([Result(*item) for item in results]),
        *rest,
    )


def _organizations(values: list[Any]) -> tuple[Organization, ...]:
    return tuple([Organization(name, tuple(ids)) for name, ids in values])


def _entity(names: list[str], kind: Any, role: Any, mentions: list[Any], *rest: Any) -> Entity:
    return Entity(tuple(names), kind, role, tuple([Mention(*item) for item in mentions]), *rest)
