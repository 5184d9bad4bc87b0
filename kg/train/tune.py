"""Tuning the network on labelled papers."""

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING

from torch import Tensor

from kg.evaluate.labels import Labelled
from kg.extract.pieces import PieceSplitter
from kg.progress import Progress
from kg.train.batches import Batch
from kg.train.examples import examples
from kg.train.fit import Schedule, fit
from kg.train.loss import supervised_loss
from kg.train.network import Network, piece_logits

if TYPE_CHECKING:
    from kg.train.teacher import Teacher

UNTITLED_SHARE = 0.1


def tune(
    network: "Network | Teacher",
    split: PieceSplitter,
    labelled: Sequence[Labelled],
    schedule: Schedule,
    progress: Progress,
) -> None:
    def loss_of(chosen: list[int]) -> Tensor:
        # Hiding the titles of a whole batch keeps its lengths alike.
        titled = random.random() >= UNTITLED_SHARE
        windows = [each for at in chosen for each in examples(split, *labelled[at], titled=titled)]
        batch = Batch.of(windows, network.labels.weight.device)
        hidden = network.read(batch)
        pieces, pairs = piece_logits(network.labels(hidden)), network.pairs(hidden, batch)
        return supervised_loss(pieces, pairs, batch)

    lengths = [sum(len(each.labels) for each in examples(split, *pair)) for pair in labelled]
    fit(network, loss_of, lengths, schedule, progress)
