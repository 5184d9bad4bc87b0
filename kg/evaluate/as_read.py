"""Labelled text may hold markup. A build hands the extractor plain text, with other offsets."""

from collections.abc import Callable
from difflib import SequenceMatcher
from typing import TypeVar

from kg.evaluate.labels import Labelled
from kg.read.boilerplate import without_boilerplate
from kg.read.markup import plain_text
from kg.records import Mention, Paper, Result, Sentence, replace

_Span = TypeVar("_Span", Mention, Result, Sentence)


def as_read(paper: Paper) -> Paper:
    """Returns the paper with the text that a build would hand to the extractor."""
    abstract = without_boilerplate(plain_text(paper.abstract))
    return replace(paper, title=plain_text(paper.title), abstract=abstract)


def labels_as_read(labelled: Labelled) -> Labelled:
    """Returns the paper as it is read, and its labels with their offsets in that text."""
    (paper, labels), read = labelled, as_read(labelled[0])
    if read == paper:
        return labelled
    moves = {
        name: mover(getattr(paper, name), getattr(read, name)) for name in ("title", "abstract")
    }

    def moved(span: _Span, field: str = "abstract") -> _Span:
        return replace(span, start=moves[field](span.start), end=moves[field](span.end))

    entities = tuple(
        replace(entity, mentions=tuple(moved(each, each.field) for each in entity.mentions))
        for entity in labels.entities
    )
    sentences, results = tuple(map(moved, labels.sentences)), tuple(map(moved, labels.results))
    return read, replace(labels, entities=entities, sentences=sentences, results=results)


def mover(text: str, other: str) -> Callable[[int], int]:
    """Returns a function from an offset in the text to the same place in the other."""
    if text == other:
        return lambda at: at
    blocks = SequenceMatcher(None, text, other, autojunk=False).get_matching_blocks()
    return lambda at: next((b + max(0, at - a) for a, b, n in blocks if at < a + n), len(other))
