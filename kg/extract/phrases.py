"""How the field uses each run of words: how widely, and how often a paper comes back to it.

A term of art recurs within the papers that use it, where a stock phrase does not (Church,
"Empirical Estimates of Adaptation", 2000), and a newly coined name is in no paper at all. These
counts need no labels, and say nothing of what is a name: the encoder takes them as hints.
"""

import zlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

LONGEST = 4
SPREAD_STEPS = (4, 10, 30, 100, 1000)  # papers that use the phrase; below the first it is unknown
RECURRENCE_STEPS = (0.06, 0.15, 0.28, 0.45)  # share of those that use it again
GRADES = 1 + len(SPREAD_STEPS) * (len(RECURRENCE_STEPS) + 1)
# One for the word alone, then for each longer run one where it starts and one where it ends.
COLUMNS = 2 * LONGEST - 1
MIXER = 0x9E3779B1  # a run's hash is multiplied by this before its next word is added

Hashes = NDArray[np.uint32]


@dataclass(frozen=True, slots=True)
class PhraseTable:
    hashes: Hashes  # sorted
    grades: NDArray[np.uint8]

    @classmethod
    def load(cls, path: Path) -> "PhraseTable":
        with np.load(path) as stored:
            return cls(stored["steps"].cumsum(dtype=np.uint32), stored["grades"])

    def save(self, path: Path) -> None:
        steps = np.diff(self.hashes, prepend=np.uint32(0))
        np.savez_compressed(path, steps=steps, grades=self.grades)

    def features(self, words: Hashes) -> NDArray[np.int64]:
        """The grades of the phrases at each word: [word, COLUMNS], 0 where unknown."""
        table = np.zeros((len(words), COLUMNS), dtype=np.int64)
        kept, runs = phrase_hashes(words)
        for extra, hashes in enumerate(runs):
            at = self.hashes.searchsorted(hashes).clip(max=len(self.hashes) - 1)
            grades = self.grades[at] * (self.hashes[at] == hashes)
            table[kept[extra:], 2 * extra] = grades
            if extra:
                table[kept[:-extra], 2 * extra - 1] = grades
        return table


def phrase_hashes(words: Hashes) -> tuple[NDArray[np.intp], list[Hashes]]:
    """Which words count (hyphens do not), and the hashes of their runs of each length."""
    kept = np.flatnonzero(words != word_hash("-"))
    runs = [words[kept]]
    for extra in range(1, LONGEST):
        runs.append(runs[-1][:-1] * np.uint32(MIXER) + runs[0][extra:])
    return kept, runs


@lru_cache(maxsize=100_000)
def word_hash(word: str) -> int:
    # "SAFE" is not "safe", but "Models" is "model".
    word = word.removesuffix("s") or word
    return zlib.crc32((word if word[1:] != word[1:].lower() else word.lower()).encode())
