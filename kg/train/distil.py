"""Distilling: a student learns the mean chances of its teachers, and is pruned while it does.

The examples may come from labels, or from any model's extractions of unlabelled papers. They only
say which spans are anchors.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from kg.extract import heads
from kg.progress import Progress
from kg.train import loss
from kg.train.batches import Batch, padded
from kg.train.examples import VALUE, Example
from kg.train.fit import Schedule, fit, like_length_batches, mixed_precision, training_device
from kg.train.network import LayerSize, Network, piece_logits
from kg.train.prune import pruned
from kg.train.teacher import Teacher

_SHARES_OF_TRAINING = (0.25, 0.25, 0.5)  # after each round of pruning; the first round cuts most
_BATCHES_TO_JUDGE = 40
_PIECES_TO_JUDGE = 600


@dataclass(frozen=True, slots=True)
class Lesson:
    """An example, and the teachers' chances for it in the order of `_chances`."""

    example: Example
    chances: tuple[NDArray[np.float16], ...]


def lessons_of(
    teachers: Sequence[Network | Teacher], examples: Sequence[Example], progress: Progress
) -> list[Lesson]:
    """Asks the teachers once, since they cost more than a pass of the student."""
    device, lessons = training_device(), []
    batches = like_length_batches([len(each.labels) for each in examples], 4000, epochs=1)
    with progress.stage("Asking the teachers", len(batches), "steps") as advance:
        for chosen in batches:
            batch = Batch.of([examples[at] for at in chosen], device)
            with torch.no_grad():
                opinions = [_chances(each.to(device).eval(), batch) for each in teachers]
            means = [torch.stack(each).mean(0).half().cpu() for each in zip(*opinions, strict=True)]
            for example, pieces, relations, same, slots in zip(batch.examples, *means, strict=True):
                anchors, owners = len(example.owners), example.relations.shape[-1]
                own = (
                    pieces[: len(example.labels)],
                    relations[:, :owners, :owners],
                    same[:, :anchors, :anchors],
                    slots[:, :anchors, :anchors],
                )
                lessons.append(Lesson(example, tuple(each.numpy().copy() for each in own)))
            advance()
    return lessons


def distil(
    student: Network,
    lessons: Sequence[Lesson],
    total: LayerSize | None,
    schedule: Schedule,
    progress: Progress,
) -> Network:
    """Returns the taught student, pruned to `total` heads and units in all if that is given."""
    if total is None:
        _teach(student, lessons, schedule, progress)
        return student
    first = [sum(sizes) for sizes in zip(*student.sizes, strict=True)]
    for number, share in enumerate(_SHARES_OF_TRAINING, 1):
        left = (1 - number / len(_SHARES_OF_TRAINING)) ** 1.5
        size = (round(end + left * (start - end)) for start, end in zip(first, total, strict=True))
        # Each round has its own order, so that short ones do not all read the same lessons.
        shuffled = random.Random(number).sample(lessons, len(lessons))
        batches = like_length_batches(_lengths(shuffled), _PIECES_TO_JUDGE, epochs=1)
        torch.manual_seed(number)
        student.to(training_device()).eval()
        judged = ([shuffled[at] for at in chosen] for chosen in batches[:_BATCHES_TO_JUDGE])
        student = pruned(student, (_loss(student, each) for each in judged), LayerSize(*size))
        checkpoint = schedule.checkpoint.with_stem(f"{schedule.checkpoint.stem}-{number}")
        name, epochs = f"{schedule.name}, round {number}", share * schedule.epochs
        _teach(
            student,
            shuffled,
            replace(schedule, name=name, epochs=epochs, checkpoint=checkpoint),
            progress,
        )
    return student


def _teach(
    student: Network, lessons: Sequence[Lesson], schedule: Schedule, progress: Progress
) -> None:
    def loss_of(chosen: list[int]) -> Tensor:
        return _loss(student, [lessons[at] for at in chosen])

    fit(student, loss_of, _lengths(lessons), schedule, progress)


def _lengths(lessons: Sequence[Lesson]) -> list[int]:
    return [len(lesson.example.labels) for lesson in lessons]


def _logits(model: Network | Teacher, batch: Batch) -> tuple[dict[str, Tensor], Tensor]:
    with mixed_precision():
        hidden = model.read(batch)
        return piece_logits(model.labels(hidden)), model.pairs(hidden, batch)


def _chances(teacher: Network | Teacher, batch: Batch) -> tuple[Tensor, ...]:
    pieces, pairs = _logits(teacher, batch)
    return (
        torch.cat([logits.softmax(-1) for logits in pieces.values()], -1),
        loss.pooled_relations(pairs, loss.membership(batch)).sigmoid(),
        pairs[:, heads.SAME_HEAD, None].sigmoid(),
        loss.slot_chances(pairs, batch),
    )


def _loss(student: Network, lessons: Sequence[Lesson]) -> Tensor:
    device = student.position.weight.device
    batch = Batch.of([lesson.example for lesson in lessons], device)
    columns = zip(*(lesson.chances for lesson in lessons), strict=True)
    of_pieces, relations, same, slots = (padded(each, 0, device).float() for each in columns)
    pieces, pairs = _logits(student, batch)
    wanted, real = piece_logits(of_pieces), (batch.features[..., 2] > 0).float()
    named = real * (1 - wanted["tag"][..., heads.OUTSIDE])
    losses = {}
    for name, logits in pieces.items():
        weight = named if name in ("type", "role") else real
        each = -(wanted[name] * logits.log_softmax(-1)).sum(-1)
        losses[name] = (each * weight).sum() / weight.sum().clamp(min=1)
    with torch.autocast(device.type, enabled=False):
        member = loss.membership(batch)
        related = loss.pooled_relations(pairs, member)
        pointed = -(slots * (loss.slot_chances(pairs, batch) + 1e-7).log()).sum(-1)
        pair_losses = {
            "relations": loss.off_diagonal_loss(related, relations, member.amax(1)),
            "same": loss.off_diagonal_loss(pairs[:, heads.SAME_HEAD, None], same, member.sum(2)),
            "slots": loss.slot_loss(pointed, (batch.owners == VALUE)[:, None].expand_as(pointed)),
        }
    return loss.weighted(losses, pair_losses, batch)
