"""The `kg_` extensions that the components set on a `Doc`, and how they are read back.

Records keep exact character offsets, since a name may end inside one of spaCy's tokens.
"""

import re
from typing import Any

import srsly
from spacy.tokens import Doc, Span

from kg.extract.text import PaperText
from kg.record_json import as_json, record_from_json
from kg.records import Entity, Extraction, Relation, Result, Sentence

_TITLE_LINE = re.compile(r"[^\n]{1,300}(?<![.\r])(?:\r?\n){2}(?=\S)")
_RECORDS = {record.__name__: record for record in (Entity, PaperText, Relation, Result, Sentence)}


def paper_text(doc: Doc) -> PaperText:
    """Unless told, take a short first paragraph that ends in no full stop for the title."""
    if doc._.kg_text is None:
        text = doc.text
        title = _TITLE_LINE.match(text)
        doc._.kg_text = PaperText(text, title.end() if title else 0)
    text_of_doc: PaperText = doc._.kg_text
    return text_of_doc


def extraction(doc: Doc) -> Extraction:
    found = doc._.kg_sentences, doc._.kg_entities, doc._.kg_relations, doc._.kg_results
    sentences, entities, relations, results = map(tuple, found)
    return Extraction(sentences, entities, relations, results, doc._.kg_skipped)


def token_span(doc: Doc, start: int, end: int, label: str = "") -> Span:
    span = doc.char_span(start, end, label=label, alignment_mode="expand")
    assert span is not None, "offsets come from this text"
    return span


def _entity(span: Span) -> Entity | None:
    text = paper_text(span.doc)
    entities: tuple[Entity, ...] = span.doc._.kg_entities
    for entity in entities:
        for start, end in map(text.offsets, entity.mentions):
            marked = token_span(span.doc, start, end)
            if (marked.start, marked.end) == (span.start, span.end):
                return entity
    return None


def _kind(span: Span) -> str | None:
    at = span.start_char + len(span.text) - len(span.text.lstrip())
    at -= paper_text(span.doc).abstract_start
    return next((s.kind for s in span.doc._.kg_sentences if s.start <= at < s.end), None)


def _long_form(span: Span) -> Span | None:
    groups = (span.doc.spans.get(name, ()) for name in ("kg_abbreviations", "kg_long_forms"))
    return next(
        (long for short, long in zip(*groups, strict=True) if short.text == span.text), None
    )


def _pack(value: Any, chain: Any = None) -> Any:
    """Lets a `Doc` cross processes and go into a `DocBin`. Working state is left behind."""
    name = type(value).__name__
    if _RECORDS.get(name) is type(value):
        return {"kg_record": name, "fields": as_json(value)}
    if type(value).__module__.startswith("kg.extract."):
        return None
    return value if chain is None else chain(value)


def _unpack(value: Any, chain: Any = None) -> Any:
    if "kg_record" in value:
        return record_from_json(_RECORDS[value["kg_record"]], value["fields"])
    return value if chain is None else chain(value)


for _name in ("text", "skipped", "reading", "anchors"):
    Doc.set_extension(f"kg_{_name}", default=None, force=True)
for _name in ("sentences", "entities", "relations", "results"):
    Doc.set_extension(f"kg_{_name}", default=(), force=True)
Span.set_extension("kg_entity", getter=_entity, force=True)
Span.set_extension("kg_role", getter=lambda span: getattr(_entity(span), "role", None), force=True)
Span.set_extension("kg_kind", getter=_kind, force=True)
Span.set_extension("kg_long_form", getter=_long_form, force=True)
srsly.msgpack_encoders.register("kg", func=_pack)
srsly.msgpack_decoders.register("kg", func=_unpack)
