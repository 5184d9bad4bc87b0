"""`kg_results` sets `doc._.kg_results`: each number with what achieved it, in what and on what."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from kg.extract import heads
from kg.extract.anchors import NOBODY, Anchors
from kg.extract.calibration import log_chance, logit
from kg.extract.encoder import Reading
from kg.extract.quantities.direction import direction_of
from kg.extract.quantities.kinds import is_statistic, plain_kind
from kg.extract.quantities.units import unit_of
from kg.records import RESULT_KINDS, RESULT_PARTS, Entity, EntityType, Result, ResultPart, Sentence

_SYSTEMS: set[EntityType] = {"Method", "Model", "Dataset"}
_FILLERS: dict[ResultPart, set[EntityType]] = {
    "system": _SYSTEMS,
    "metric": {"Metric"},
    "dataset": {"Dataset"},
    "baseline": _SYSTEMS,
}
LEAST_VALUE = 0.6
LEAST_FILLER = 0.3


@dataclass(frozen=True, slots=True)
class _Filler:
    entity: int
    chance: float
    rival: float  # the chance of the likeliest other entity


@Language.component("kg_results", requires=["doc._.kg_anchors"], assigns=["doc._.kg_results"])
def results(doc: Doc) -> Doc:
    anchors: Anchors | None = doc._.kg_anchors
    if anchors is None:
        return doc
    reading: Reading = doc._.kg_reading
    entities: Sequence[Entity] = doc._.kg_entities
    sentences: Sequence[Sentence] = doc._.kg_sentences
    shift, text, found = reading.text.abstract_start, reading.text.abstract, []
    for anchor, offsets in enumerate(anchors.values, len(anchors.owners)):
        nothing, *kinds = reading.chances["value"][anchors.spans[anchor, 0]].tolist()
        start, end = offsets[0] - shift, offsets[1] - shift
        sentence = sentences[anchors.sentences[anchor]]
        before, after = text[sentence.start : start], text[end : sentence.end]
        if 1 - nothing < LEAST_VALUE or is_statistic(before, after):
            continue
        plain = plain_kind(before, after)
        kind = plain or RESULT_KINDS[kinds.index(max(kinds))]
        if kind == "score" and before[-1:] in ("-", "−") and before[-2:-1] in " (=":
            start -= 1
        value_cues = {"kind": logit(kinds[RESULT_KINDS.index(kind)]), "plain": plain is not None}
        sure = reading.calibration.confidence("value", value_cues) or 0.0
        fillers = _fillers(anchors, anchor, entities)
        if kind == "score" or _is_own_baseline(fillers):
            fillers.pop("baseline", None)
        here = anchors.owners[anchors.sentences[: len(anchors.owners)] == anchors.sentences[anchor]]
        parts = []
        for part, filler in fillers.items():
            entity = entities[filler.entity]
            cues = {
                "chance": logit(filler.chance),
                "rival": filler.rival,
                "value": log_chance(1 - nothing),
                "entity": log_chance(entity.confidence),
                "together": filler.entity in here.tolist(),
                "new": entity.role == "introduces",
                part: 1,
            }
            if (confidence := reading.calibration.confidence("part", cues)) is not None:
                parts.append((part, filler.entity, confidence))
        result = Result(
            text[start:end],
            start,
            end,
            kind,
            unit=unit_of(before, after),
            direction=direction_of(before, after) if kind == "change" else None,
            value_confidence=sure,
        )
        found.append(result.with_parts(parts))
    doc._.kg_results = tuple(found)
    return doc


def _is_own_baseline(fillers: dict[ResultPart, _Filler]) -> bool:
    system, baseline = fillers.get("system"), fillers.get("baseline")
    return bool(system and baseline and system.entity == baseline.entity)


def _fillers(anchors: Anchors, value: int, entities: Sequence[Entity]) -> dict[ResultPart, _Filler]:
    """Returns each part's likeliest filler, if it has one, in the window most around the value."""

    def centrality(index: int) -> int:
        held = anchors.spans[anchors.scores[index].anchors, 0]
        at = anchors.spans[value, 0]
        return int(min((held < at).sum(), (held > at).sum()))

    holding = [n for n, window in enumerate(anchors.scores) if value in window.anchors]
    window = anchors.scores[max(holding, key=centrality) if holding[1:] else holding[0]]
    mentions = window.anchors[window.anchors < len(anchors.owners)]
    row = 1 + int(window.anchors.searchsorted(value))
    logits = window.logits[heads.SLOT_HEADS, row, : 1 + len(mentions)]
    chances = np.exp(logits - logits.max(axis=1, keepdims=True))
    owners = np.concatenate(([NOBODY], anchors.owners[mentions]))
    fillers = {}
    for part, chance in zip(RESULT_PARTS, chances, strict=True):
        # What points at an entity of the wrong type, or at none that was kept, is a vote for none.
        fits = np.array([False, *(entity.type in _FILLERS[part] for entity in entities)])
        votes = np.bincount((owners + 1) * fits[owners + 1], weights=chance / chance.sum())[1:]
        rival, best = sorted([0.0, 0.0, *votes.tolist()])[-2:]
        if best > LEAST_FILLER:
            fillers[part] = _Filler(int(votes.argmax()), best, rival)
    return fillers
