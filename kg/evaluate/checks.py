"""What makes one paper's labels valid, said so that a person can mend them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from kg.records import (
    ENTITY_TYPES,
    RELATION_TYPES,
    RESULT_KINDS,
    RESULT_PARTS,
    ROLES,
    SENTENCE_KINDS,
)


class LabelError(ValueError):
    pass


def check_labels(data: object) -> None:
    paper = _Part.of(data, "")
    texts = {"title": paper.text("title", needed=False), "abstract": paper.text("abstract")}
    entities = list(paper.parts("entities"))
    for entity in entities:
        entity.choice("type", ENTITY_TYPES)
        entity.choice("role", ROLES)
        names = entity.get("names")
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise entity.wrong("names", "a list of spellings")
        for mention in entity.parts("mentions"):
            mention.span(texts, mention.choice("field", tuple(texts)))
    for sentence in paper.parts("sentences"):
        sentence.choice("kind", SENTENCE_KINDS)
        sentence.span(texts, "abstract")
    for relation in paper.parts("relations"):
        relation.choice("type", RELATION_TYPES)
        if relation.index("head", len(entities)) == relation.index("tail", len(entities)):
            raise relation.wrong("tail", "another entity than the head")
    for result in paper.parts("results"):
        result.choice("kind", RESULT_KINDS)
        if result.text("value") != (written := result.span(texts, "abstract")):
            raise result.wrong("value", f"the text at its offsets, {_shown(written)}")
        for slot in RESULT_PARTS:
            if result.fields.get(slot) is not None:
                result.index(slot, len(entities))


@dataclass(frozen=True, slots=True)
class _Part:
    fields: dict[str, Any]
    place: str  # such as "entities[2]."

    @classmethod
    def of(cls, value: object, place: str) -> "_Part":
        if not isinstance(value, dict):
            raise LabelError(f"{place.rstrip('.') or 'it'} is {_shown(value)}, not an object")
        return cls(value, place)

    def get(self, key: str) -> Any:
        if key not in self.fields:
            raise LabelError(f"{self.place}{key} is missing")
        return self.fields[key]

    def wrong(self, key: str, wanted: str) -> LabelError:
        return LabelError(f"{self.place}{key} is {_shown(self.get(key))}, and must be {wanted}")

    def text(self, key: str, *, needed: bool = True) -> str:
        value = self.get(key) if needed else self.fields.get(key) or ""
        # JSON can spell half of a surrogate pair, which no encoding can hold.
        if not isinstance(value, str) or value != value.encode(errors="replace").decode():
            raise self.wrong(key, "text")
        return value

    def choice(self, key: str, choices: Sequence[str]) -> str:
        if (value := self.get(key)) not in choices:
            raise self.wrong(key, f"one of {', '.join(choices)}")
        return str(value)

    def index(self, key: str, count: int) -> int:
        if type(value := self.get(key)) is not int or not 0 <= value < count:
            raise self.wrong(key, f"the index of one of the {count} entities, counted from 0")
        return value

    def span(self, texts: dict[str, str], field: str) -> str:
        start, end, length = self.get("start"), self.get("end"), len(texts[field])
        within = f"within the {field}'s {length} characters"
        if type(start) is not int or not 0 <= start < length:
            raise self.wrong("start", f"an offset {within}")
        if type(end) is not int or not start < end <= length:
            raise self.wrong("end", f"an offset after {start} and {within}")
        return texts[field][start:end]

    def parts(self, key: str) -> Iterator["_Part"]:
        if not isinstance(items := self.get(key), list):
            raise self.wrong(key, "a list")
        return (_Part.of(item, f"{self.place}{key}[{n}].") for n, item in enumerate(items))


def _shown(value: object) -> str:
    text = json.dumps(value)
    return text if len(text) <= 40 else text[:39] + "…"
