"""Counting how labelled papers take each phrase, for `kg.extract.terms`."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from kg.evaluate.labels import Labelled
from kg.extract import terms
from kg.extract.phrases import word_hash
from kg.extract.terms import TermTable
from kg.extract.text import PaperText
from kg.records import ENTITY_TYPES

_LONGEST = 5  # words
_FEWEST_PAPERS = 3  # of a phrase that is never a name


def count_terms(labelled: Iterable[Labelled], earlier: TermTable | None = None) -> TermTable:
    """Returns the counts of these papers. An `earlier` table keeps the phrases that they lack."""
    found = Counter(cell for pair in labelled for cell in _in_one(pair).items())
    hashes, rows = np.unique(np.array([key for key, _ in found], np.uint32), return_inverse=True)
    counts = np.zeros((len(hashes), terms.COLUMNS), dtype=np.uint16)
    counts[rows, [column for _, column in found]] = np.minimum(list(found.values()), 2**16 - 1)
    kept = counts[:, terms.TYPES].any(axis=1) | (counts.max(axis=1) >= _FEWEST_PAPERS)
    hashes, counts = hashes[kept], counts[kept]
    if earlier:
        hashes, first = np.unique(np.append(hashes, earlier.hashes), return_index=True)
        counts = np.concatenate((counts, earlier.counts))[first]
    return TermTable(hashes, counts)


def _in_one(labelled: Labelled) -> dict[int, int]:
    """Returns the column of each phrase of a paper. Being a name counts first, and a part last."""
    paper, labels = labelled
    text = PaperText.of(paper.title, paper.abstract)
    named, columns = bytearray(len(text.text)), {}
    for entity in labels.entities:
        for start, end in map(text.offsets, entity.mentions):
            named[start:end] = b"\1" * (end - start)
            columns[terms.term_hash(text.text[start:end])] = ENTITY_TYPES.index(entity.type)
    for phrase, column in _phrases(text.text, named):
        columns[phrase] = min(column, columns.get(phrase, column))
    return columns


def _phrases(text: str, named: bytearray) -> Iterator[tuple[int, int]]:
    words = [(word_hash(word[0]), named[word.start()]) for word in terms.WORD.finditer(text)]
    for first in range(len(words)):
        phrase = in_name = 0
        for word, is_named in words[first : first + _LONGEST]:
            phrase, in_name = terms.extended(phrase, word), in_name | is_named
            yield phrase, terms.PART_OF_NAME if in_name else terms.NO_NAME
