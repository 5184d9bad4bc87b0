"""`kg_encoder` runs the trained network, and leaves `doc._.kg_reading` for the later components."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from spacy.language import Language
from spacy.tokens import Doc

from kg.errors import KgError
from kg.extract import heads
from kg.extract.annotations import paper_text
from kg.extract.calibration import Calibration
from kg.extract.layout import NONE_GROUP, layout
from kg.extract.model_folder import CALIBRATION, ENCODER, PAIRS, TERMS, model_folder
from kg.extract.pieces import Ints, Pieces, PieceSplitter, Window, windows
from kg.extract.terms import TermTable
from kg.extract.text import PaperText

Floats = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class PairScores:
    """The anchors that one window holds, and logits [head, from, to] with "none" put first."""

    anchors: Ints
    logits: Floats


@dataclass(frozen=True, slots=True)
class Reading:
    """What the encoder made of one paper."""

    text: PaperText
    pieces: Pieces
    chances: dict[str, Floats]  # for each of the piece heads: [piece, class]
    states: list[tuple[Window, Floats]]  # each window, with its hidden states
    pairs: onnxruntime.InferenceSession
    terms: TermTable
    calibration: Calibration

    def written(self, first: int, last: int) -> str:
        return self.text.text[self.pieces.starts[first] : self.pieces.ends[last]]

    def pair_scores(self, spans: Ints, sentences: Ints, groups: Ints) -> list[PairScores]:
        """Scores the anchors of each window, given their first and last pieces."""
        scores = []
        for window, hidden in self.states:
            row_of = np.zeros(len(self.pieces) + 1, dtype=np.int64)
            row_of[window.pieces] = np.arange(len(window.pieces))
            anchors = np.flatnonzero(row_of[spans].all(axis=1))
            edges = np.concatenate(([[0, 0]], row_of[spans[anchors]]))
            within = np.append(heads.TITLE_SENTENCE, sentences[anchors])
            laid = layout(window, edges, within, np.append(NONE_GROUP, groups[anchors]))
            inputs = {
                "hidden": hidden,
                "edges": edges,
                "buckets": laid.buckets,
                "surroundings": laid.surroundings.reshape(-1, len(hidden)),
            }
            scores.append(PairScores(anchors, self.pairs.run(None, inputs)[0]))
        return scores


class Encoder:
    def __init__(self, model: Path | str | None = None) -> None:
        folder = self._folder = model_folder(model)
        try:
            self._split = PieceSplitter(folder)
            self._body, self._pairs = _session(folder / ENCODER), _session(folder / PAIRS)
            self._terms = TermTable.load(folder / TERMS)
            self.calibration = Calibration.load(folder / CALIBRATION)
        except Exception as error:  # four libraries read these files, and share no error class
            cause = str(error).partition("\n")[0]
            raise KgError(
                f"{folder}: the model is damaged ({cause}). Copy, train or install it again."
            ) from error

    def __call__(self, doc: Doc) -> Doc:
        if not doc._.kg_skipped:
            doc._.kg_reading = self.read(paper_text(doc))
        return doc

    def __reduce__(self) -> tuple[type["Encoder"], tuple[Path]]:
        """A session cannot be pickled, so another process loads its own."""
        return Encoder, (self._folder,)

    def read(self, text: PaperText) -> Reading:
        pieces = self._split(text)
        chances = {
            name: np.zeros((len(pieces), width), dtype=np.float32)
            for name, width in heads.PIECE_HEADS.items()
        }
        states = []
        context = np.full(len(pieces), -1)
        for window in windows(pieces):
            hidden, *each = self._body.run(["hidden", *chances], {"features": window.features})
            states.append((window, hidden))
            # Where windows overlap, the one with the most text on both sides decides.
            rows = np.flatnonzero(window.pieces >= 0)
            around = np.minimum(rows, len(window.pieces) - rows)
            better = around > context[window.pieces[rows]]
            rows, at = rows[better], window.pieces[rows[better]]
            context[at] = around[better]
            for table, found in zip(chances.values(), each, strict=True):
                table[at] = found[rows]
        return Reading(text, pieces, chances, states, self._pairs, self._terms, self.calibration)


@Language.factory("kg_encoder", default_config={"model": None}, assigns=["doc._.kg_reading"])
def make_encoder(nlp: Language, name: str, model: str | None) -> Encoder:
    return Encoder(model)


def _session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Papers run side by side in processes, which scales better than threads within one.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it is kept for each length, and lengths vary
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
