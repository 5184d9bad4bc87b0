"""`kg_entities` makes one decision for all the mentions of a thing: is it one, its type, its role.

It sets `doc._.kg_entities` and `doc.ents`.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import log

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import filter_spans

from kg.extract import heads, terms
from kg.extract.abbreviations import Offsets
from kg.extract.aliases import Pair, alias_groups, ordered
from kg.extract.anchors import NOBODY, Anchors
from kg.extract.annotations import token_span
from kg.extract.calibration import log_chance, logit, mean
from kg.extract.encoder import Floats, Reading
from kg.extract.layout import GROUPS, VALUE_GROUP
from kg.extract.mentions import Candidate, candidates
from kg.extract.pieces import Ints
from kg.extract.quantities.values import find_values
from kg.records import ENTITY_TYPES, ROLES, Entity

_TYPES, _ROLES = slice(0, len(ENTITY_TYPES)), slice(len(ENTITY_TYPES), None)  # among the votes
_GROUP_OF_TYPE = np.array([GROUPS[kind] for kind in ENTITY_TYPES])
_LEAST_NEW = 0.45  # the chance that a paper must have of introducing a thing, to be credited
_UNSEEN_TYPE = 0.3  # the count of a type that no labelled paper gave a name


@Language.component("kg_entities", requires=["doc._.kg_reading"], assigns=["doc.ents"])
def entities(doc: Doc) -> Doc:
    reading: Reading | None = doc._.kg_reading
    if reading is None:
        return doc
    forms = (doc.spans.get(name, ()) for name in ("kg_abbreviations", "kg_long_forms"))
    definitions = [
        ((short.start_char, short.end_char), (long.start_char, long.end_char))
        for short, long in zip(*forms, strict=True)
    ]
    spellings = list(candidates(reading, definitions).values())
    votes = _votes(reading, spellings)
    anchors = _anchors(doc, reading, spellings, votes[:, _TYPES].argmax(axis=1))
    defined, glossed = _neighbours(reading, spellings, definitions)
    groups = alias_groups([spans[0].name for spans in spellings], anchors, defined, glossed)
    groups.sort(key=lambda group: min(span.first for index in group for span in spellings[index]))

    kept: list[Entity] = []
    owner_of = np.full(len(spellings), NOBODY)
    of_spelling = votes.tolist()
    for group in groups:
        spans = sorted(
            (span for index in group for span in spellings[index]), key=lambda s: s.first
        )
        abbreviated = any(short in group and long in group for short, long in defined)
        pooled = [sum(column) for column in zip(*(of_spelling[at] for at in group), strict=True)]
        if entity := _entity(reading, spans, pooled, abbreviated):
            owner_of[group] = len(kept)
            kept.append(entity)
    doc._.kg_entities = tuple(kept)
    doc._.kg_anchors = replace(anchors, owners=owner_of[anchors.owners])
    doc.set_ents(
        filter_spans(
            token_span(doc, *reading.text.offsets(mention), entity.type)
            for entity in kept
            for mention in entity.mentions
        )
    )
    return doc


def _anchors(
    doc: Doc, reading: Reading, spellings: Sequence[list[Candidate]], types: Ints
) -> Anchors:
    values = find_values(reading)
    edges = [(span.first, span.last) for spans in spellings for span in spans]
    edges += [(at[0], at[-1]) for value in values if (at := reading.pieces.between(*value))]
    spans = np.array(edges, dtype=np.int64).reshape(-1, 2)
    starts = [reading.text.abstract_start + sentence.start for sentence in doc._.kg_sentences]
    before = np.searchsorted(starts, reading.pieces.starts[spans[:, 0]], side="right")
    sentences = np.where(before, before - 1, heads.TITLE_SENTENCE)
    owners = np.repeat(np.arange(len(spellings)), [len(each) for each in spellings] or 0)
    groups = np.append(_GROUP_OF_TYPE[types[owners]], np.full(len(values), VALUE_GROUP))
    return Anchors(spans, sentences, owners, values, reading.pair_scores(spans, sentences, groups))


def _neighbours(
    reading: Reading,
    spellings: Sequence[list[Candidate]],
    definitions: Sequence[tuple[Offsets, Offsets]],
) -> tuple[set[Pair], set[Pair]]:
    """The spellings that a definition pairs, and all that stand as "one (other)"."""
    starts, ends, text = reading.pieces.starts, reading.pieces.ends, reading.text.text
    owner_at = {
        (int(starts[span.first]), int(ends[span.last])): owner
        for owner, spans in enumerate(spellings)
        for span in spans
    }
    bracketed = [
        (one, other)
        for one, other in pairwise(sorted(owner_at))
        if text[one[1] : other[0]].strip() == "(" and text.startswith(")", other[1])
    ]
    defined, glossed = (
        {ordered(owner_at[a], owner_at[b]) for a, b in pairs if a in owner_at and b in owner_at}
        for pairs in (definitions, bracketed)
    )
    return defined, glossed


def _entity(
    reading: Reading, spans: Sequence[Candidate], votes: list[float], abbreviated: bool
) -> Entity | None:
    written = [span.name for span in spans]
    types, roles = _shares(votes[_TYPES]), _shares(votes[_ROLES])
    counts = reading.terms.of(written)
    if named := sum(counts[terms.TYPES]):
        # What other papers meant by a name says little of a thing that this paper coins.
        trust = 1 - roles[ROLES.index("introduces")]
        both = zip(types, counts[terms.TYPES], strict=True)
        types = _shares([(own + 1e-3) * (count + _UNSEEN_TYPE) ** trust for own, count in both])
    kind, role = ENTITY_TYPES[types.index(max(types))], ROLES[roles.index(max(roles))]
    cues = _cues(reading, spans, written) | {
        "type": logit(max(types)),
        "labelled": named > 0,
        "often a name": log(1 + named),
        "often no name": log(1 + counts[terms.NO_NAME]),
        "often a part": log(1 + counts[terms.PART_OF_NAME]),
        "share a name": logit((named + 0.3) / (named + counts[terms.NO_NAME] + 1)),
        "abbreviated": abbreviated,
        kind: 1,
        role: 1,
    }
    confidence = reading.calibration.confidence("entity", cues)
    if confidence is None:
        return None
    if role == "introduces" and confidence * max(roles) < _LEAST_NEW:
        role = "uses"  # which a paper also does with what it introduces
    role_cues = {"entity": log_chance(confidence), "role": logit(roles[ROLES.index(role)]), role: 1}
    role_confidence = reading.calibration.confidence("role", role_cues) or 0.0
    starts, ends = reading.pieces.starts, reading.pieces.ends
    return Entity(
        names=_names(written, [span.first < reading.pieces.first_of_abstract for span in spans]),
        type=kind,
        role=role,
        mentions=tuple(
            reading.text.mention(int(starts[s.first]), int(ends[s.last])) for s in spans
        ),
        confidence=confidence,
        role_confidence=min(role_confidence, confidence),
    )


def _votes(reading: Reading, spellings: Sequence[list[Candidate]]) -> Floats:
    """Returns each spelling's votes for the types and the roles. A likelier mention has more."""
    weights = np.zeros((len(spellings), len(reading.pieces)), dtype=np.float32)
    for row, spans in zip(weights, spellings, strict=True):
        for span in spans:
            row[span.judged] = (span.score + 0.05) / (span.judged.stop - span.judged.start)
    return weights @ np.hstack((reading.chances["type"], reading.chances["role"]))


def _shares(votes: list[float]) -> list[float]:
    total = sum(votes)
    return [vote / total for vote in votes]


def _cues(reading: Reading, spans: Sequence[Candidate], written: Sequence[str]) -> dict[str, float]:
    best = max(spans, key=lambda span: span.score)
    outside = reading.chances["tag"][best.judged, heads.OUTSIDE].tolist()
    return {
        "best": logit(best.score),
        "mean": logit(mean([span.score for span in spans])),
        "within": logit(1 - mean(outside)),
        "mentions": log(len(spans)),
        "words": log(1 + written[0].count(" ")),
        "coined": any(" " not in name and not name[1:].islower() for name in written),
        "only in title": spans[-1].first < reading.pieces.first_of_abstract,
    }


def _names(written: Sequence[str], in_title: Sequence[bool]) -> tuple[str, ...]:
    """Distinct spellings, the fullest first. The abstract's capitals win over a title's."""
    names: dict[str, str] = {}
    for _, name in sorted(zip(in_title, written, strict=True), key=lambda pair: pair[0]):
        names.setdefault(name.casefold(), " ".join(name.split()))
    return tuple(sorted(names.values(), key=len, reverse=True))
