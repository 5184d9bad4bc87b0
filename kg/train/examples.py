"""Labelled papers as training examples: one for each window of the encoder."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kg.evaluate.labels import UNLABELLED
from kg.extract import heads
from kg.extract.layout import GROUPS, NONE_GROUP, VALUE_GROUP
from kg.extract.pieces import Ints, Pieces, PieceSplitter, Window, windows
from kg.extract.text import PaperText
from kg.records import (
    ENTITY_TYPES,
    RELATION_TYPES,
    RESULT_KINDS,
    RESULT_PARTS,
    ROLES,
    SENTENCE_KINDS,
    Extraction,
    Paper,
    Result,
)

IGNORED = -100
NO_ENTITY, VALUE = 0, -1


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    window: Window
    offsets: Ints  # [row, 2]: where its piece starts and ends in the text
    labels: Ints  # [piece, head]
    edges: Ints  # [anchor, 2]: its first and last row
    sentences: Ints  # of each anchor
    groups: Ints  # of each anchor
    owners: Ints  # of each anchor: NO_ENTITY for [CLS], VALUE, or its entity, counted from 1
    fillers: Ints  # [anchor, slot]: for a value, the owner that fills the slot
    relations: NDArray[np.bool_]  # [type, head's owner, tail's owner]


@dataclass(frozen=True, slots=True)
class _Anchor:
    first: int
    last: int
    group: int
    owner: int
    fillers: tuple[int, ...] = (IGNORED,) * len(RESULT_PARTS)


def examples(
    split: PieceSplitter, paper: Paper, labels: Extraction, *, titled: bool = True
) -> list[Example]:
    """Returns a paper's examples. With `titled` off its title is hidden, as in much pasted text."""
    text = PaperText.of(paper.title if titled else "", paper.abstract)
    pieces = split(text)

    def in_abstract(start: int, end: int) -> range:
        return pieces.between(text.abstract_start + start, text.abstract_start + end)

    per_piece = {name: np.full(len(pieces), IGNORED) for name in heads.PIECE_HEADS}
    per_piece["tag"][:] = per_piece["value"][:] = 0
    sentence_of = np.full(len(pieces), heads.TITLE_SENTENCE)
    for number, sentence in enumerate(labels.sentences):
        at = in_abstract(sentence.start, sentence.end)
        per_piece["kind"][at], sentence_of[at] = SENTENCE_KINDS.index(sentence.kind), number

    anchors: list[_Anchor] = []
    for owner, entity in enumerate(labels.entities, 1):
        for mention in entity.mentions:
            if (titled or mention.field != "title") and (
                at := pieces.between(*text.offsets(mention))
            ):
                inner = [heads.INSIDE] * (len(at) - 2)
                per_piece["tag"][at] = [heads.BEGIN, *inner, heads.LAST] if at[1:] else heads.UNIT
                per_piece["type"][at] = ENTITY_TYPES.index(entity.type)
                per_piece["role"][at] = ROLES.index(entity.role)
                anchors.append(_Anchor(at[0], at[-1], GROUPS[entity.type], owner))
    for result in labels.results:
        if at := in_abstract(result.start, result.end):
            per_piece["value"][at[0]] = 1 + RESULT_KINDS.index(result.kind)
            anchors.append(_Anchor(at[0], at[-1], VALUE_GROUP, VALUE, _fillers(result)))

    owners = 1 + len(labels.entities)
    relations = np.zeros((len(RELATION_TYPES), owners, owners), dtype=np.bool_)
    for relation in labels.relations:
        relations[RELATION_TYPES.index(relation.type), relation.head + 1, relation.tail + 1] = True
    table = np.stack(list(per_piece.values()), axis=1)
    return [
        _within(text, pieces, window, table, sentence_of, anchors, relations)
        for window in (windows(pieces) if len(pieces) else [])
    ]


def _fillers(result: Result) -> tuple[int, ...]:
    fillers = (getattr(result, slot) for slot in RESULT_PARTS)
    return tuple(
        NO_ENTITY if filler is None else IGNORED if filler == UNLABELLED else filler + 1
        for filler in fillers
    )


def _within(
    text: PaperText,
    pieces: Pieces,
    window: Window,
    labels: Ints,
    sentence_of: Ints,
    anchors: list[_Anchor],
    relations: NDArray[np.bool_],
) -> Example:
    row = {piece: number for number, piece in enumerate(window.pieces.tolist())}
    seen = [anchor for anchor in anchors if anchor.first in row and anchor.last in row]
    every = [_Anchor(0, 0, NONE_GROUP, NO_ENTITY), *seen]
    owners = np.array([anchor.owner for anchor in every])
    fillers = np.array([anchor.fillers for anchor in every])
    offsets = np.column_stack((pieces.starts, pieces.ends))[window.pieces]
    return Example(
        text=text.text,
        window=window,
        offsets=offsets * (window.pieces >= 0)[:, None],
        labels=np.where(window.pieces[:, None] < 0, IGNORED, labels[window.pieces]),
        edges=np.array([(0, 0), *((row[anchor.first], row[anchor.last]) for anchor in seen)]),
        sentences=np.array([heads.TITLE_SENTENCE, *(sentence_of[a.first] for a in seen)]),
        groups=np.array([anchor.group for anchor in every]),
        owners=owners,
        fillers=np.where(np.isin(fillers, owners), fillers, IGNORED),
        relations=relations,
    )
