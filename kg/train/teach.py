"""`kg train`, from end to end: tune, export, calibrate and score."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kg.errors import KgError
from kg.evaluate.as_read import labels_as_read
from kg.evaluate.labels import Labelled
from kg.evaluate.run import compare_model
from kg.evaluate.scores import Score, scores
from kg.extract.model_folder import TERMS, model_folder
from kg.extract.pieces import PieceSplitter
from kg.extract.terms import TermTable
from kg.progress import Progress
from kg.train.export import rebuild
from kg.train.fit import Schedule
from kg.train.term_counts import count_terms
from kg.train.tune import tune
from kg.train.workshop import workshop

HELD_BACK_SHARE, MOST_HELD_BACK = 0.1, 280
FEWEST_PAPERS = 2


@dataclass(frozen=True, slots=True)
class Lesson:
    labelled: Sequence[Labelled]
    dev: Sequence[Labelled]  # to score on; if empty, the papers that are held back serve
    epochs: int
    rate: float


@dataclass(frozen=True, slots=True)
class Outcome:
    trained_on: int
    scored_on: int
    before: dict[str, Score]
    after: dict[str, Score]


def teach(lesson: Lesson, start: Path | None, output: Path, progress: Progress) -> Outcome:
    start = model_folder(start)
    training, held_back = hold_back(lesson.labelled)
    training, dev = list(map(labels_as_read, training)), lesson.dev or held_back
    with workshop(output, start, (lesson.epochs, lesson.rate, *training)) as shop:
        before = scores(compare_model(dev, start, 1, progress))
        network = rebuild(start)
        schedule = Schedule("Training", lesson.epochs, lesson.rate, shop.checkpoint)
        tune(network, PieceSplitter(start), training, schedule, progress)
        terms = count_terms(training, TermTable.load(start / TERMS))
        shop.write(network, held_back, progress, terms)
    after = scores(compare_model(dev, output, 1, progress))
    return Outcome(len(training), len(dev), before, after)


def hold_back(labelled: Sequence[Labelled]) -> tuple[list[Labelled], list[Labelled]]:
    """Papers to train on, and a few to calibrate on. A paper's id decides, not its place."""
    readable = [(paper, labels) for paper, labels in labelled if paper.abstract.strip()]
    if len(readable) < FEWEST_PAPERS:
        raise KgError(
            f"Training needs at least {FEWEST_PAPERS} labelled abstracts, and got {len(readable)}. "
            "A few hundred teach a new field."
        )

    def draw(pair: Labelled) -> tuple[int, int]:
        number = zlib.crc32(pair[0].id.encode())
        return number % 20, number  # the order by which the shipped model held papers back

    readable.sort(key=draw)
    count = max(1, min(round(HELD_BACK_SHARE * len(readable)), MOST_HELD_BACK))
    return readable[count:], readable[:count]
