"""Counting phrases in unlabelled papers, for `kg.extract.phrases`."""

import string
from collections.abc import Iterable

import numpy as np
from tokenizers.pre_tokenizers import BertPreTokenizer

from kg.extract.phrases import (
    RECURRENCE_STEPS,
    SPREAD_STEPS,
    Hashes,
    PhraseTable,
    phrase_hashes,
    word_hash,
)

# No term begins or ends with one of these, so such runs are left out and the table stays small.
_JOINING_WORDS = """a an and are as at be by can for from has have in is it its not of on or our
such that the their these this to we which while with"""
_EDGES = np.array([word_hash(word) for word in (*_JOINING_WORDS.split(), *string.punctuation)])
_OPENING = word_hash("(")


def count_phrases(texts: Iterable[str]) -> PhraseTable:
    splitter = BertPreTokenizer()
    used, reused = zip(
        *(_in_one([word for word, _ in splitter.pre_tokenize_str(text)]) for text in texts),
        strict=True,
    )
    hashes, papers = np.unique(np.concatenate(used), return_counts=True)
    hashes, papers = hashes[papers >= SPREAD_STEPS[0]], papers[papers >= SPREAD_STEPS[0]]
    again = np.sort(np.concatenate(reused))
    repeats = again.searchsorted(hashes, side="right") - again.searchsorted(hashes)
    spread = np.searchsorted(SPREAD_STEPS, papers, side="right") - 1
    recurrence = np.searchsorted(RECURRENCE_STEPS, (repeats + 0.2) / (papers + 2))
    grades = 1 + spread * (len(RECURRENCE_STEPS) + 1) + recurrence
    return PhraseTable(hashes, grades.astype(np.uint8))


def _in_one(words: list[str]) -> tuple[Hashes, Hashes]:
    """The phrases of one paper, and those that it repeats or follows with an abbreviation."""
    _, runs = phrase_hashes(np.array([word_hash(word) for word in words], dtype=np.uint32))
    solid = ~np.isin(runs[0], _EDGES)
    glossed = np.roll(runs[0] == _OPENING, -1)
    found, abbreviated = [], []
    for extra, hashes in enumerate(runs):
        whole = solid[: len(hashes)] & solid[extra:]
        found.append(hashes[whole])
        abbreviated.append(hashes[whole & glossed[extra:]])
    hashes, counts = np.unique(np.concatenate(found), return_counts=True)
    return hashes, np.union1d(hashes[counts > 1], np.concatenate(abbreviated))
