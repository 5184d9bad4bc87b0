"""The supervised loss: every head at once, on one batch."""

import torch
from torch import Tensor
from torch.nn import functional

from kg.extract import heads
from kg.train.batches import Batch
from kg.train.examples import IGNORED

WEIGHTS = {
    "tag": 2.5,
    "type": 0.7,
    "role": 0.5,
    "kind": 0.3,
    "value": 4.0,
    "relations": 0.04,
    "slots": 0.07,
    "same": 0.004,
}
_PIECES_OF_A_PAPER = 270


def supervised_loss(pieces: dict[str, Tensor], pairs: Tensor, batch: Batch) -> Tensor:
    """Returns the weighted loss of the piece and pair logits against the batch's labels."""
    labels = batch.labels.flatten(0, 1).T
    losses = {
        name: functional.cross_entropy(logits.flatten(0, 1), wanted, reduction="sum")
        / (wanted != IGNORED).sum().clamp(min=1)
        for (name, logits), wanted in zip(pieces.items(), labels, strict=True)
    }
    with torch.autocast(pairs.device.type, enabled=False):
        member = membership(batch)
        related = pooled_relations(pairs, member)
        fillers = batch.fillers.mT
        fits = batch.owners[:, None, None] == fillers[..., None]
        right = (slot_chances(pairs, batch) * fits).sum(-1)
        pair_losses = {
            "relations": off_diagonal_loss(related, batch.relations.float(), member.amax(1)),
            "same": off_diagonal_loss(
                pairs[:, heads.SAME_HEAD, None], (member @ member.mT)[:, None], member.sum(2)
            ),
            "slots": slot_loss(-(right + 1e-6).log(), fillers != IGNORED),
        }
    return weighted(losses, pair_losses, batch)


def weighted(of_pieces: dict[str, Tensor], of_pairs: dict[str, Tensor], batch: Batch) -> Tensor:
    """Sums the heads' losses. Those of pairs are totals, so they are taken for a usual paper."""
    papers = batch.features.shape[:2].numel() / _PIECES_OF_A_PAPER
    losses = of_pieces | {name: loss / papers for name, loss in of_pairs.items()}
    return torch.stack([WEIGHTS[name] * loss for name, loss in losses.items()]).sum()


def membership(batch: Batch) -> Tensor:
    """Returns [window, anchor, owner]: one where the anchor is a mention of that entity."""
    owners = torch.arange(batch.relations.shape[-1], device=batch.owners.device)
    return ((batch.owners[..., None] == owners) & (owners > 0)).float()


def pooled_relations(pairs: Tensor, member: Tensor) -> Tensor:
    """Returns relation logits between entities, pooled over the pairs of their mentions."""
    odds = pairs[:, heads.RELATION_HEADS].clamp(-25, 25).exp()
    return (member.mT[:, None] @ odds @ member[:, None] + 1e-12).log()


def slot_chances(pairs: Tensor, batch: Batch) -> Tensor:
    """Returns [window, slot, value, filler]. A filler is a mention, or [CLS] for none."""
    barred = (batch.owners < 0)[:, None, None]
    return pairs[:, heads.SLOT_HEADS].masked_fill(barred, -1e4).softmax(-1)


def slot_loss(losses: Tensor, asked: Tensor) -> Tensor:
    # A table of twenty numbers teaches less than twenty papers with one each.
    return ((losses * asked).sum((1, 2)) / (asked.sum((1, 2)).clamp(min=1) / 8).sqrt()).sum()


def off_diagonal_loss(logits: Tensor, truth: Tensor, present: Tensor) -> Tensor:
    """Sums the binary loss of [window, head, from, to] over distinct pairs that are present."""
    distinct = 1 - torch.eye(present.shape[1], device=present.device)
    weight = (present[:, :, None] * present[:, None] * distinct)[:, None]
    return functional.binary_cross_entropy_with_logits(logits, truth, weight, reduction="sum")
