"""Records as compact JSON and back: each becomes an array, in the order of its fields.

Several times quicker to read than the objects of `kg.record_json`, and every build reads them all.
"""

import json
from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any

from msgspec.json import Decoder

from kg.records import Authorship, Extraction, Organization, Paper

_AUTHORSHIPS = Paper.__match_args__.index("authorships")  # then organizations


@cache
def _values_of(record: Any) -> Callable[[Any], tuple[Any, ...]]:
    return attrgetter(*record.__match_args__)


def _as_array(record: object) -> tuple[Any, ...]:
    kind: type = type(record)
    return _values_of(kind)(record)


_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=_as_array)
unpacked_extraction = Decoder(Extraction).decode


def packed(record: object) -> str:
    """Returns ASCII, and so takes any text, even with half a surrogate pair."""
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


def _organizations(values: list[Any]) -> tuple[Organization, ...]:
    return tuple([Organization(name, tuple(ids)) for name, ids in values])
