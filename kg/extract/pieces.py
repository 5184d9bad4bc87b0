"""Text as the encoder reads it: word pieces with their features, cut into windows."""

import re
import zlib
from array import array
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from kg.extract import phrases
from kg.extract.model_folder import PHRASES, VOCABULARY
from kg.extract.text import PaperText

PAD, CLS, SEP, MASK = 0, 101, 102, 103
WINDOW = 512
OVERLAP = 128
# A longer title is read like the abstract, in windows, and not repeated in each.
LONGEST_REPEATED_TITLE = 96
# Rows of each input's embedding table, in the order of `Pieces.features`' columns.
FEATURES = {"word": 30522, "segment": 2, "shape": 25, "echo": 33} | {
    f"phrase{column}": phrases.GRADES for column in range(phrases.COLUMNS)
}

# Pieces that give a sentence its structure. Their kinds are counted from 1; 0 is any other piece.
JOINS, OPENS, CLOSES, CONTRASTS, COMPARES = range(1, 6)
_MARKS = {
    JOINS: ", / & and or",
    OPENS: "( [",
    CLOSES: ") ]",
    CONTRASTS: "; while whilst whereas but although yet",
    COMPARES: "than over vs versus compared against relative ##per ##pass surpassing exceeds "
    "exceeding beats beating",  # with the middles of "outperforms" and "surpasses"
}
_CHUNK = re.compile(r"[^ ]+ *| +")  # no piece crosses a space
_ROW = 7

Ints = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Pieces:
    """The pieces of a title and its abstract. Offsets index the text that holds both."""

    features: Ints
    starts: Ints
    ends: Ints
    word_starts: NDArray[np.bool_]
    word_ends: NDArray[np.bool_]
    marks: Ints
    first_of_abstract: int

    def __len__(self) -> int:
        return len(self.starts)

    def between(self, start: int, end: int) -> range:
        """The pieces that begin within these character offsets."""
        return range(*self.starts.searchsorted((start, end)).tolist())


@dataclass(frozen=True, slots=True)
class Window:
    """`[CLS] title [SEP] abstract [SEP]`, with each row's piece (-1 for the three markers)."""

    features: Ints
    pieces: Ints
    marks: Ints


class PieceSplitter:
    """Splits text with the vocabulary and the phrase table of one model folder."""

    def __init__(self, model: Path) -> None:
        # BERT's uncased tokenizer, without its markers: "[SEP]" in a paper is only text.
        vocabulary = models.WordPiece.from_file(str(model / VOCABULARY), unk_token="[UNK]")
        self._tokenizer = Tokenizer(vocabulary)
        self._tokenizer.normalizer = normalizers.BertNormalizer(lowercase=True)
        self._tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        self._phrases = phrases.PhraseTable.load(model / PHRASES)
        ids = self._tokenizer.get_vocab()
        if len(ids) != FEATURES["word"]:
            raise ValueError(f"{VOCABULARY} has {len(ids):,} pieces, not {FEATURES['word']:,}")
        self._marks = np.zeros(len(ids), dtype=np.int64)
        for mark, written in _MARKS.items():
            self._marks[[ids[piece] for piece in written.split()]] = mark
        # Most of a text's chunks have stood in an earlier one.
        self._rows_of = lru_cache(maxsize=100_000)(self._chunk_rows)

    def __call__(self, paper: PaperText) -> Pieces:
        chunks = _CHUNK.findall(paper.text)
        rows = list(map(self._rows_of, chunks))
        table = np.frombuffer(b"".join(rows), dtype=np.int32).reshape(-1, _ROW).astype(np.int64)
        ids, starts, ends, shape, is_first, exact, folded = table.T
        lengths, sizes = (np.fromiter(map(len, each), np.int64) for each in (chunks, rows))
        shift = np.repeat(lengths.cumsum() - lengths, sizes // (4 * _ROW))
        starts, ends, word_starts = starts + shift, ends + shift, is_first > 0
        word_of, segments = word_starts.cumsum() - 1, starts >= paper.abstract_start
        spaced = starts > np.append(-1, ends[:-1])
        columns = (
            ids,
            segments,
            shape + 6 * spaced,
            _echoes(folded[word_starts], segments[word_starts])[word_of],
            self._phrases.features(exact[word_starts].astype(np.uint32))[word_of],
        )
        word_ends = np.append(word_starts[1:], word_starts[:1])
        features = np.column_stack(columns)
        title = len(ids) - int(segments.sum())
        return Pieces(features, starts, ends, word_starts, word_ends, self._marks[ids], title)

    def _chunk_rows(self, chunk: str) -> bytes:
        """Returns, packed, a row for each piece with all that does not depend on its neighbours."""
        encoding = self._tokenizer.encode(chunk, add_special_tokens=False)
        rows = []
        pieces = zip(encoding.word_ids, encoding.ids, encoding.offsets, strict=True)
        for _, group in groupby(pieces, key=itemgetter(0)):
            ours = list(group)
            word = chunk[ours[0][2][0] : ours[-1][2][1]]
            hashes = phrases.word_hash(word), zlib.crc32(word.lower().removesuffix("s").encode())
            for place, (_, piece, (start, end)) in enumerate(ours):
                shape = 1 + _letter_case(word) + 12 * chunk[start].isupper()
                rows += [piece, start, end, shape, place == 0, *hashes]
        return array("I", rows).tobytes()


def windows(pieces: Pieces) -> list[Window]:
    """One window, or as many overlapping ones as it takes to read every piece."""
    title = pieces.first_of_abstract
    if title > LONGEST_REPEATED_TITLE:
        title = 0
    room = WINDOW - title - 3
    last = max(title, len(pieces) - room)
    count = 1 + -(-(last - title) // (room - OVERLAP))
    result = []
    for number in range(count):
        start = title + number * (last - title) // max(count - 1, 1)
        body = np.arange(start, min(start + room, len(pieces)))
        rows = np.concatenate(([-1], np.arange(title), [-1], body, [-1]))
        features = np.zeros((len(rows), len(FEATURES)), dtype=np.int64)
        features[rows >= 0] = pieces.features[rows[rows >= 0]]
        features[rows < 0, :2] = [(CLS, 0), (SEP, 0), (SEP, 1)]
        result.append(Window(features, rows, np.append(pieces.marks, 0)[rows]))
    return result


def _letter_case(word: str) -> int:
    """What the uncased vocabulary loses: lower, UPPER, Title, 123, miXed or punctuation."""
    if word.isalpha():
        return 0 if word.islower() else 2 if word.istitle() else 1 if word.isupper() else 4
    return 3 if word.isdigit() else 4 if word.isalnum() else 5


def _echoes(words: Ints, in_abstract: NDArray[np.bool_]) -> Ints:
    """How each word recurs, alone and with its neighbours: a paper repeats its own terms."""
    everywhere = _occurrences(words, words)
    in_title = _occurrences(words, words[~in_abstract])
    pairs = (words[:-1] << 32) + words[1:]
    repeated = np.concatenate(([False], _occurrences(pairs, pairs) > 1, [False]))
    often = np.searchsorted((2, 3, 5), everywhere, side="right")
    shared = (in_title > 0) & (in_title < everywhere)
    before, after = repeated[: len(words)], repeated[1 : len(words) + 1]
    return np.asarray(1 + often + 4 * shared + 8 * before + 16 * after, dtype=np.int64)


def _occurrences(wanted: Ints, among: Ints) -> Ints:
    among = np.sort(among)
    return among.searchsorted(wanted, side="right") - among.searchsorted(wanted)
