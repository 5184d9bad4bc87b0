"""One paper's extraction beside its labels: which facts the two share.

An entity matches when one of its mentions is a spelling of a labelled one, apart from letter case,
punctuation and a plural s. Each matches once.
"""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from kg.evaluate.as_read import mover
from kg.evaluate.labels import UNLABELLED, Labelled
from kg.extract.calibration import Fact
from kg.records import CLAIM_KINDS, Entity, Extraction, Paper, Sentence, replace

Facts = dict[str, list[Hashable]]  # by measure


@dataclass(frozen=True, slots=True)
class Comparison:
    found: Extraction
    said: Facts
    true: Facts
    verdicts: dict[Fact, Sequence[bool | None]]  # whether each is right, in the order of `found`


def compare(labelled: Labelled, extracted: Labelled) -> Comparison:
    (paper, labels), (read, found) = labelled, extracted
    pairs = _pair_up(labelled, extracted)
    moved = _realigned(found, read.abstract, paper.abstract)
    middles = [(sentence.start + sentence.end) // 2 for sentence in labels.sentences]

    def identity(index: int) -> int:
        return pairs.get(index, -2 - index)

    said = _facts((read, moved), identity, middles)
    true = _facts(labelled, lambda index: index, middles)

    # A baseline is neither right nor wrong where the labels do not give any.
    unlabelled = any(result.baseline == UNLABELLED for result in labels.results)
    if unlabelled:
        true["baselines"] = said["baselines"] = []

    def right(measure: str) -> list[bool]:
        return [fact in true[measure] for fact in said[measure]]

    def has_right_kind(sentence: Sentence) -> bool:
        within = (middle for middle in middles if sentence.start <= middle < sentence.end)
        return any((middle, sentence.kind) in true["sentence_kinds"] for middle in within)

    kinds = {(result.start, result.kind) for result in labels.results}
    parts = _parts(labels, lambda index: index)
    verdicts: dict[Fact, Sequence[bool | None]] = {
        "entity": right("entities"),
        "role": right("roles"),
        "sentence": [has_right_kind(sentence) for sentence in moved.sentences],
        "relation": right("relations"),
        "value": [(r.start, r.kind) in kinds for r in moved.results],
        "part": [
            None if unlabelled and part[1] == "baseline" else part in parts
            for part in _parts(moved, identity)
        ],
    }
    return Comparison(found, said, true, verdicts)


def _facts(labelled: Labelled, identity: Callable[[int], int], middles: list[int]) -> Facts:
    """`identity` gives an entity's index on the side of the labels."""
    paper, found = labelled
    entities = [(identity(index), entity) for index, entity in enumerate(found.entities)]
    kinds = {m: s.kind for s in found.sentences for m in middles if s.start <= m < s.end}

    parts = _parts(found, identity)

    def slots(*fillers: int | None) -> tuple[int | None, ...]:
        return tuple(None if filler is None else identity(filler) for filler in fillers)

    return {
        "entities": [key for key, _ in entities],
        "entities_typed": [(key, entity.type) for key, entity in entities],
        "names": [key for key, entity in entities if _is_name(paper, entity)],
        "datasets": [key for key, entity in entities if entity.type == "Dataset"],
        "roles": [(key, entity.role) for key, entity in entities],
        "introduces": [key for key, entity in entities if entity.role == "introduces"],
        "claims": [middle for middle, kind in kinds.items() if kind in CLAIM_KINDS],
        "sentence_kinds": list(kinds.items()),
        "relations": [(r.type, slots(r.head, r.tail)) for r in found.relations],
        "outperforms": [slots(r.head, r.tail) for r in found.relations if r.type == "outperforms"],
        "result_values": [r.start for r in found.results],
        "results": [(r.start, r.kind, slots(r.system, r.metric, r.dataset)) for r in found.results],
        "result_parts": [part for part in parts if part[1] != "baseline"],
        "baselines": [part for part in parts if part[1] == "baseline"],
    }


def _parts(found: Extraction, identity: Callable[[int], int]) -> list[tuple[int, str, int]]:
    """Returns each part that a result states, with the offset of its number."""
    return [(r.start, part, identity(at)) for r in found.results for part, at, _ in r.parts()]


def _written(paper: Paper, entity: Entity) -> list[str]:
    return [getattr(paper, m.field)[m.start : m.end] for m in entity.mentions]


def _folded(name: str) -> str:
    return re.sub(r"(?<=..)s$", "", re.sub(r"\\[a-zA-Z]+|[^a-zA-Z0-9+]", "", name).lower()) or name


def _is_name(paper: Paper, entity: Entity) -> bool:
    """A method, model or dataset with a one-word spelling such as Qwen3, LoRA or ImageNet."""
    return entity.type in ("Method", "Model", "Dataset") and any(
        " " not in name and re.search(r".[A-Z\d]", name) for name in _written(paper, entity)
    )


def _pair_up(labelled: Labelled, extracted: Labelled) -> dict[int, int]:
    """The labelled entity of each extracted one that has one."""
    theirs, ours = (
        [set(map(_folded, _written(paper, entity))) for entity in found.entities]
        for paper, found in (labelled, extracted)
    )
    ranked = sorted(
        (-len(a & b), -len(extracted[1].entities[i].mentions), i, j)
        for i, a in enumerate(ours)
        for j, b in enumerate(theirs)
        if a & b
    )
    pairs: dict[int, int] = {}
    for _, _, i, j in ranked:
        if i not in pairs and j not in pairs.values():
            pairs[i] = j
    return pairs


def _realigned(found: Extraction, read: str, labelled: str) -> Extraction:
    """With the offsets of sentences and results moved into the labelled abstract."""
    move = mover(read, labelled)
    return replace(
        found,
        sentences=tuple(replace(s, start=move(s.start), end=move(s.end)) for s in found.sentences),
        results=tuple(replace(result, start=move(result.start)) for result in found.results),
    )
