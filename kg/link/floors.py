"""The least confidence at which a fact enters the graph."""

from kg.link.reindex import merged
from kg.records import Extraction, Relation, RelationType, Result, replace

# Unless the user gives one for all. docs/measurements.md has precision and recall at these.
RELATION_FLOORS: dict[RelationType, float] = {
    "outperforms": 0.7,
    "buildsOn": 0.6,
    "evaluatedOn": 0.6,
    "addresses": 0.6,
}
PART_FLOOR = 0.7


def sure_entities(extraction: Extraction, least: float | None) -> Extraction:
    """Returns the entities that reach `least`. A role that falls short becomes a mention."""
    if not least:
        return extraction
    entities = tuple(
        entity
        if entity.role_confidence >= least
        else replace(entity, role="mentions", role_confidence=entity.confidence)
        for entity in extraction.entities
    )
    kept = [index if entity.confidence >= least else None for index, entity in enumerate(entities)]
    return merged(replace(extraction, entities=entities), kept)[0]


def sure_facts(
    extraction: Extraction, least: float | None
) -> tuple[Extraction, tuple[Relation, ...]]:
    """Returns the extraction with only sure relations and parts, and the relations left out.

    By default a result keeps its number and its sentence, whatever becomes of its parts.
    """

    def is_sure(relation: Relation) -> bool:
        return relation.confidence >= (RELATION_FLOORS[relation.type] if least is None else least)

    def with_sure_parts(result: Result) -> Result:
        floor, parts = PART_FLOOR if least is None else least, list(result.parts())
        kept = [part for part in parts if part[2] >= floor]
        sure = result if kept == parts else result.with_parts(kept)
        # A floor that the user gave holds for the whole too, at the cost of its weakest parts.
        while kept and sure.confidence < (least or 0):
            kept.remove(min(kept, key=lambda part: part[2]))
            sure = result.with_parts(kept)
        return sure

    results = map(with_sure_parts, extraction.results)
    sure = replace(
        extraction,
        relations=tuple(filter(is_sure, extraction.relations)),
        results=tuple(result for result in results if result.confidence >= (least or 0)),
    )
    return sure, tuple(relation for relation in extraction.relations if not is_sure(relation))
