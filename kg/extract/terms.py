"""How the training labels took each phrase: as a term of which type, or as none.

A small encoder forgets what it saw only a few times, such as that LIBERO is a dataset. These
counts do not, and they are cues for an entity's type and confidence.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kg.extract.phrases import MIXER, Hashes, word_hash
from kg.records import ENTITY_TYPES

# The columns count papers: for each type, then where the phrase was no name, or only part of one.
TYPES = slice(0, len(ENTITY_TYPES))
NO_NAME, PART_OF_NAME = len(ENTITY_TYPES), len(ENTITY_TYPES) + 1
COLUMNS = len(ENTITY_TYPES) + 2
WORD = re.compile(r"[^\W_]+|[^\s-]")


@dataclass(frozen=True, slots=True)
class TermTable:
    hashes: Hashes  # sorted
    counts: NDArray[np.uint16]  # [phrase, column]

    @classmethod
    def load(cls, path: Path) -> "TermTable":
        with np.load(path) as stored:
            return cls(stored["hashes"], stored["counts"])

    def save(self, path: Path) -> None:
        np.savez_compressed(path, hashes=self.hashes, counts=self.counts)

    def of(self, names: Iterable[str]) -> list[int]:
        """Returns each column's highest count among the spellings of one entity."""
        highest = [0] * COLUMNS
        for wanted in set(map(term_hash, names)):
            at = self.hashes.searchsorted(np.uint32(wanted))
            if at < len(self.hashes) and self.hashes[at] == wanted:
                highest = list(map(max, highest, self.counts[at].tolist()))
        return highest


@lru_cache(maxsize=50_000)
def term_hash(name: str) -> int:
    value = 0
    for word in WORD.findall(name):
        value = extended(value, word_hash(word))
    return value


def extended(phrase: int, word: int) -> int:
    """Returns the hash of a phrase with one more word."""
    return (phrase * MIXER + word) & 0xFFFFFFFF
