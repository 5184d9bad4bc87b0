"""How far two sentences have the same words, or words of like meaning.

The cosine of two sentences' vectors says only that they share a subject, so it just picks the
candidates. Their words are then matched one by one, each with its closest in the other.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from kg.answers.sentences.substance import main_clause, telling_words
from kg.graph.arrays import Floats, Ints
from kg.graph.word_vectors import shipped_vectors, unit

_CLOSE = 0.35  # the least cosine of a candidate, once the subject of all sentences is taken away
_MOST_CANDIDATES = 300
_UNRELATED, _SYNONYMS = 0.3, 0.8  # cosines of two words
_SUBJECT_WEIGHT = 0.25
_FEW = 30  # sentences, whose mean is half their subject and half chance
_BLOCK = 500  # rows of cosines in memory at once


class Wording:
    def __init__(self, sentences: Sequence[str]) -> None:
        texts = [telling_words(main_clause(each)) or [each] for each in sentences]
        numbers: dict[str, int] = {}
        self._words = [
            np.unique([numbers.setdefault(word, len(numbers)) for word in text]) for text in texts
        ]
        self._meanings = shipped_vectors().of_terms(numbers)
        vectors = shipped_vectors().of_texts(map(" ".join, texts))
        self._vectors = unit(vectors - vectors.sum(axis=0) / (len(texts) + _FEW))

    def candidates(self) -> Iterator[Ints]:
        """Yields for each sentence the indexes of those on its subject."""
        for start in range(0, len(self._vectors), _BLOCK):
            for cosines in self._vectors[start : start + _BLOCK] @ self._vectors.T:
                close = np.flatnonzero(cosines >= _CLOSE)
                yield close[np.argsort(-cosines[close], kind="stable")[:_MOST_CANDIDATES]]

    def overlap(self, index: int, others: Ints) -> Floats:
        """Returns for each other sentence how much of either the other has, from 0 to 1."""
        if not len(others):
            return np.zeros(0)
        own, theirs = self._words[index], [self._words[other] for other in others]
        words, sizes = np.concatenate(theirs), np.array(list(map(len, theirs)))
        cosines = self._meanings[own] @ self._meanings[words].T
        matches = ((cosines - _UNRELATED) / (_SYNONYMS - _UNRELATED)).clip(0, 1)
        matches[own[:, None] == words] = 1
        starts = sizes.cumsum() - sizes
        of_own = np.maximum.reduceat(matches, starts, axis=1).mean(axis=0)
        of_theirs = np.add.reduceat(matches.max(axis=0), starts) / sizes
        shared = 2 * of_own * of_theirs / (of_own + of_theirs).clip(min=1e-9)
        subject = self._vectors[others] @ self._vectors[index]
        return np.asarray((1 - _SUBJECT_WEIGHT) * shared + _SUBJECT_WEIGHT * subject)
