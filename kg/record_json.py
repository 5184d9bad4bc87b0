"""Records as JSON objects and back, in the shape that `kg extract` prints and labels have."""

from collections.abc import Mapping
from typing import Any, TypeVar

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

AnyRecord = TypeVar("AnyRecord")
_PARTS: dict[str, type] = {
    "sentences": Sentence,
    "entities": Entity,
    "mentions": Mention,
    "relations": Relation,
    "results": Result,
    "authorships": Authorship,
    "organizations": Organization,
}


def as_json(record: Any) -> Any:
    """Returns what `dataclasses.asdict` would, without its slow deep copies."""
    if isinstance(record, str | int | float):
        return record
    if isinstance(record, tuple):
        return [as_json(item) for item in record]
    if names := getattr(type(record), "__match_args__", None):  # of a dataclass or a struct
        return {name: as_json(getattr(record, name)) for name in names}
    return record


def paper_from_json(data: Mapping[str, Any]) -> Paper:
    return record_from_json(Paper, data)


def extraction_from_json(data: Mapping[str, Any]) -> Extraction:
    return record_from_json(Extraction, data)


def record_from_json(record: type[AnyRecord], data: Mapping[str, Any]) -> AnyRecord:
    """Returns the record. It ignores unknown keys, so that the JSON may gain some."""
    known = record.__match_args__  # type: ignore[attr-defined]
    fields = {name: value for name, value in data.items() if name in known and value is not None}
    for name, value in fields.items():
        if part := _PARTS.get(name):
            fields[name] = tuple([record_from_json(part, item) for item in value])
        elif type(value) is list:
            fields[name] = tuple(value)
    return record(**fields)
