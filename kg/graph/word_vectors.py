"""A vector for each common word and word pair of machine learning. A text's vector is their sum.

`kg.train.word_vectors` learns them. A row's length holds its term's rarity.
"""

import re
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kg.graph.arrays import Ints

Vectors = NDArray[np.float32]

SHIPPED = Path(__file__).with_name("vectors.npz")
STOP_WORDS = frozenset(
    "a an and are as at be by can for from has have in is it its not of on or our such that the "
    "their these this to we which while with".split()
)
_TOKEN = re.compile(r"[^\W_]+|[.,;:()]")
_ASCII = "".join(
    sign.lower() if sign.isalnum() else "." if _TOKEN.match(sign) else " "
    for sign in map(chr, range(128))
)


def singular(word: str) -> str:
    return word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] not in "sui" else word


def words_of(text: str) -> list[str]:
    """Returns a text's words in the singular, with "" for each stop word and punctuation mark."""
    if text.isascii():  # the same, in a third of the time
        return list(map(_word, text.translate(_ASCII).replace(".", " . ").split()))
    return list(map(_word, _TOKEN.findall(text.lower())))


@lru_cache(maxsize=1 << 17)
def _word(token: str) -> str:
    word = singular(token)
    return word if word.isalnum() and word not in STOP_WORDS else ""


def terms(text: str) -> list[str]:
    """Returns a text's words, then its pairs of words that no stop word or punctuation parts."""
    words = words_of(text)
    return [*filter(None, words), *(f"{a} {b}" for a, b in pairwise(words) if a and b)]


def unit(vectors: Vectors) -> Vectors:
    """Returns a vector, or each row, scaled to length one. Zeros stay zeros."""
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9))


class WordVectors:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self.names: list[str] = stored["names"].item().decode().split("\n")
            self._rows, self._scale = stored["rows"], stored["scale"]
        self._places = dict(zip(self.names, range(len(self.names)), strict=True))
        self.width: int = self._rows.shape[1]

    def __contains__(self, term: str) -> bool:
        return term in self._places

    def of_terms(self, names: Iterable[str]) -> Vectors:
        """Returns a row of length one for each term, or of zeros for one that is unknown."""
        places = np.array([self._places.get(term, -1) for term in names], dtype=np.intp)
        return unit(self._rows[places] * (places >= 0)[:, None].astype(np.float32))

    def nearest(self, direction: Vectors, count: int) -> Ints:
        """Returns the places of the terms with the highest cosines with a vector, nearest first."""
        rows, lengths = self._unpacked
        distances = -(rows @ direction) / lengths
        near = np.flatnonzero(distances <= np.partition(distances, count - 1)[count - 1])
        return near[np.argsort(distances[near], kind="stable")[:count]]

    @cached_property
    def _unpacked(self) -> tuple[Vectors, Vectors]:
        """Returns the rows as floats, and their lengths."""
        rows = self._rows.astype(np.float32)
        return rows, np.sqrt(np.einsum("ij,ij->i", rows, rows)).clip(min=1e-9)

    def places(self, text: str) -> set[int]:
        """Returns the places of the text's known terms."""
        words = words_of(text)
        found: set[Any] = {*map(self._places.get, words), *map(self._pairs.get, pairwise(words))}
        found.discard(None)
        return found

    @cached_property
    def _pairs(self) -> dict[tuple[str, ...], int]:
        return {tuple(name.split()): place for name, place in self._places.items() if " " in name}

    def of_text(self, text: str) -> Vectors:
        """Returns the text's vector of length one, or zeros if none of its words is known."""
        return self.of_places(self.places(text))

    def of_places(self, places: set[int]) -> Vectors:
        rows = np.fromiter(places, np.intp, len(places))
        rows.sort()
        total = self._scale.take(rows) @ self._rows.take(rows, axis=0).astype(np.float32)
        return np.asarray(total / max(np.sqrt((total * total).sum()), 1e-9))  # `unit`, quicker

    def of_texts(self, texts: Iterable[str]) -> Vectors:
        """Returns a row for each text. The product of two rows is the cosine of their texts."""
        return np.array([self.of_text(text) for text in texts], np.float32).reshape(-1, self.width)


@cache
def shipped_vectors() -> WordVectors:
    return WordVectors(SHIPPED)
