"""The part of a snapshot that finds papers by their text: SQLite's FTS5, and a vector for each."""

import sqlite3
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from kg.errors import KgError
from kg.folder import remedy
from kg.graph.arrays import Floats, Ints, Mask
from kg.graph.matches import Matches
from kg.graph.paper_terms import PaperTerms, packed_terms
from kg.graph.snapshot import Snapshot
from kg.graph.word_vectors import Vectors, shipped_vectors
from kg.reuse import Memo

_TITLE_IN_VECTOR = 0.2  # beside the whole text's 1
_TITLE_IN_BM25 = 2
_MANY = 1000  # papers; they leave the index in several parts, and each slows every search

Text = tuple[int, str, str]  # a paper's row, title and abstract


def add_to_index(database: sqlite3.Connection, texts: Iterable[Text]) -> None:
    added, rest = 0, iter(texts)
    # Step by step for many texts, as each step's tables then stay in the processor's cache.
    while batch := list(islice(rest, _MANY)):
        database.executemany("INSERT INTO words (rowid, title, abstract) VALUES (?, ?, ?)", batch)
        # A search of one column would read the words of the other too.
        query = "INSERT INTO titles (rowid, title) VALUES (?, ?)"
        database.executemany(query, [text[:2] for text in batch])
        terms = {row: [shipped_vectors().places(text) for text in two] for row, *two in batch}
        values = [(row, _vector(*two), packed_terms(*two)) for row, two in terms.items()]
        database.executemany("INSERT INTO vectors VALUES (?, ?, ?)", values)
        added += len(batch)
    if added >= _MANY:
        _merge_parts(database)


def take_from_index(database: sqlite3.Connection, texts: Iterable[Text]) -> None:
    if texts := list(texts):
        database.executemany("DELETE FROM vectors WHERE row = ?", (text[:1] for text in texts))
        query = "INSERT INTO words (words, rowid, title, abstract) VALUES ('delete', ?, ?, ?)"
        database.executemany(query, texts)
        query = "INSERT INTO titles (titles, rowid, title) VALUES ('delete', ?, ?)"
        database.executemany(query, (text[:2] for text in texts))
        _merge_parts(database)  # until then, the index keeps the words of what was deleted


def _merge_parts(database: sqlite3.Connection) -> None:
    for table in ("words", "titles"):
        database.execute(f"INSERT INTO {table} ({table}) VALUES ('optimize')")


def _vector(in_title: set[int], in_abstract: set[int]) -> bytes:
    words = shipped_vectors()
    vector = words.of_places(in_title | in_abstract) + _TITLE_IN_VECTOR * words.of_places(in_title)
    return np.rint(vector * (127 / max(np.abs(vector).max(), 1e-9))).astype(np.int8).tobytes()


class SearchIndex:
    """Papers go by their numbers. Words match by their stems."""

    def __init__(self, snapshot: Snapshot, memo: Memo | None = None) -> None:
        if not snapshot.has_search_index():
            raise KgError(f"This graph has no search index. {remedy(snapshot.path)}")
        self._rows = snapshot.select
        self._rows("PRAGMA cache_size = -32768")  # KiB; phrases share their common words
        self._paper_rows = np.asarray(snapshot.paper_rows)
        self.size = len(self._paper_rows)
        self._numbers = np.zeros(self._paper_rows.max(initial=0) + 1, dtype=np.intp)
        self._numbers[self._paper_rows] = np.arange(self.size)
        self._matches = Matches(snapshot, memo)

    @cached_property
    def vectors(self) -> Vectors:
        """Returns the papers' vectors, each of length one or, with no known word, zero."""
        stored = self._of_all("vector")
        rows = np.frombuffer(stored, np.int8).reshape(self.size, len(stored) // max(self.size, 1))
        vectors = rows.astype(np.float32)
        vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(min=1e-9)[:, None]
        return vectors

    @cached_property
    def mean_vector(self) -> Vectors:
        return np.asarray(self.vectors.sum(axis=0) / max(self.size, 1))

    def mean_of(self, papers: Mask) -> Vectors:
        """Returns the mean of these papers' vectors, without a copy of them all."""
        numbers, total = np.flatnonzero(papers), self.vectors[:0]
        for start in range(0, len(numbers), _MANY):
            rows = np.vstack([total, self.vectors[numbers[start : start + _MANY]]])
            total = rows.sum(axis=0, keepdims=True)
        return np.asarray(total[0] / np.float32(len(numbers)))

    @cached_property
    def usualness(self) -> Vectors:
        """Returns the product of each paper's vector with the mean; NaN for a paper without one."""
        return np.where(self.vectors.any(axis=1), self.vectors @ self.mean_vector, np.nan)

    @cached_property
    def terms(self) -> PaperTerms:
        return PaperTerms(self._of_all("terms"))

    def bm25(self, words: Sequence[str]) -> Floats:
        """Returns each paper's BM25 for any of the words."""
        scores = np.zeros(self.size)
        query = f"SELECT rowid, -bm25(words, {_TITLE_IN_BM25}, 1) FROM words WHERE words MATCH ?"
        for row, score in self._rows(query, _joined(words, "OR")) if words else ():
            scores[self._numbers[row]] = score
        return scores

    def count(self, word: str) -> int:
        query = "SELECT count(*) FROM words WHERE words MATCH ?"
        return sum(papers for (papers,) in self._rows(query, _joined([word], "OR")))

    def having(self, phrases: Sequence[str], *, in_title: bool = False) -> Ints:
        """Returns the numbers of the papers with each phrase, end to end."""
        # Phrase by phrase, as topics share most of theirs.
        return self._matching(map(_quoted, phrases), in_title)

    def with_any(self, phrases: Sequence[str], *, in_title: bool = False) -> Mask:
        return self._marked(self.having(phrases, in_title=in_title))

    def with_all(self, phrases: Sequence[str], *, in_title: bool = False) -> Mask:
        if not phrases:
            return self.with_any([])
        return self._marked(self._matching([_joined(phrases, "AND")], in_title))

    def _of_all(self, column: str) -> bytes:
        stored = dict(self._rows(f"SELECT row, {column} FROM vectors"))
        return b"".join(map(stored.__getitem__, self._paper_rows.tolist()))

    def _marked(self, numbers: Ints) -> Mask:
        found = np.zeros(self.size, dtype=bool)
        found[numbers] = True
        return found

    def _matching(self, expressions: Iterable[str], in_title: bool) -> Ints:
        table = "titles" if in_title else "words"
        rows = b"".join([self._matches.rows(table, each) for each in expressions])
        return self._numbers[np.frombuffer(rows, np.int32)]


def _joined(phrases: Iterable[str], operator: str) -> str:
    return f" {operator} ".join(map(_quoted, phrases))


def _quoted(phrase: str) -> str:
    """Returns a string of FTS5, in which nothing is syntax."""
    return '"' + phrase.replace('"', " ").replace("\0", " ") + '"'
