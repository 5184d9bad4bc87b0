"""The papers that a training step may read: all but those that a model is to be scored on."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from kg.evaluate.labels import Labelled, read_labels
from kg.progress import Progress
from kg.read.inputs import read_inputs
from kg.read.records import Record
from kg.records import Paper

_RUN = 8  # words
_SHARED_RUNS = 3  # of those that follow each other in an abstract, which make it the same paper


class Corpus:
    def __init__(self, inputs: Sequence[str], without: Sequence[Path], progress: Progress) -> None:
        """Reads the inputs. `without` are files of labels, or text files with an id a line."""
        left_out = [
            paper for path in without if path.suffix != ".txt" for paper, _ in read_labels([path])
        ]
        self._ids = {paper.id for paper in left_out}
        for path in without:
            self._ids.update(path.read_text("utf-8").split() if path.suffix == ".txt" else ())
        read = []
        with progress.stage("Reading") as advance:
            for record in read_inputs(inputs):
                if isinstance(record, Record) and record.paper.abstract:
                    read.append(record.paper)
                    advance()
        left_out += [paper for paper in read if paper.id in self._ids]
        self._runs = {run for paper in left_out for run in _runs(paper, 1)}
        self.papers = [paper for paper in read if self._allows(paper)]

    def allowed(self, labelled: Sequence[Labelled]) -> list[Labelled]:
        return [pair for pair in labelled if self._allows(pair[0])]

    def _allows(self, paper: Paper) -> bool:
        # A preprint and its published version have two ids, so the text decides as well.
        shared = sum(run in self._runs for run in _runs(paper, _RUN))
        return paper.id not in self._ids and shared < _SHARED_RUNS


def _runs(paper: Paper, step: int) -> Iterator[int]:
    words = paper.abstract.lower().split()
    return (hash(tuple(words[at : at + _RUN])) for at in range(0, len(words) - _RUN + 1, step))
