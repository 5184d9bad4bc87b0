"""Taking entities out of an extraction, or merging them, with its relations and results in step."""

from collections.abc import Hashable, Sequence
from typing import TypeVar

from kg.records import ROLES, Entity, Extraction, Relation, RelationType, Result, replace

Key = TypeVar("Key", bound=Hashable)


def merged(
    extraction: Extraction, keys: Sequence[Key | None]
) -> tuple[Extraction, tuple[Key, ...]]:
    """Returns one entity for each distinct key, and those keys in order. None drops an entity."""
    groups: dict[Key, list[Entity]] = {}
    for key, entity in zip(keys, extraction.entities, strict=True):
        if key is not None:
            groups.setdefault(key, []).append(entity)
    if len(groups) == len(keys) and all(r.head != r.tail for r in extraction.relations):
        return extraction, tuple(groups)

    places = {key: place for place, key in enumerate(groups)}

    def moved(index: int | None) -> int | None:
        key = None if index is None else keys[index]
        return None if key is None else places[key]

    def moved_parts(result: Result) -> Result:
        parts = {part: (moved(entity), sure) for part, entity, sure in result.parts()}
        if "baseline" in parts and parts["baseline"][0] == moved(result.system):
            del parts["baseline"]
        return result.with_parts((p, at, sure) for p, (at, sure) in parts.items() if at is not None)

    relations: dict[tuple[int, RelationType, int], Relation] = {}
    for relation in extraction.relations:
        head, tail = moved(relation.head), moved(relation.tail)
        if head is not None and tail is not None and head != tail:
            twin = relations.get((head, relation.type, tail))
            if twin is None or relation.confidence > twin.confidence:
                relations[head, relation.type, tail] = replace(relation, head=head, tail=tail)
    return replace(
        extraction,
        entities=tuple(_as_one(group) for group in groups.values()),
        relations=tuple(relations.values()),
        results=tuple(map(moved_parts, extraction.results)),
    ), tuple(groups)


def _as_one(entities: Sequence[Entity]) -> Entity:
    if len(entities) == 1:
        return entities[0]
    strongest = min(entities, key=lambda e: (ROLES.index(e.role), -e.role_confidence))
    names = dict.fromkeys(name for entity in entities for name in entity.names)
    mentions = {mention for entity in entities for mention in entity.mentions}
    return replace(
        strongest,
        names=tuple(sorted(names, key=len, reverse=True)),
        mentions=tuple(sorted(mentions, key=lambda m: (m.field != "title", m.start, m.end))),
        confidence=max(entity.confidence for entity in entities),
    )
