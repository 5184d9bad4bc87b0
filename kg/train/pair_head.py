"""The head that scores every ordered pair of anchors: relations, a result's parts, same entity."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from kg.extract.heads import PAIR_HEADS
from kg.extract.layout import BUCKETS
from kg.train.batches import PADDING, Batch

ANCHOR_WIDTH, PAIR_WIDTH, PAIR_RANK = 256, 160, 32
CONTEXT_WIDTH, CONTEXT_HEADS, CONTEXT_DEPTH = 192, 6, 2
_DROPOUT = 0.1


class ContextLayer(nn.Module):
    """Attention between the anchors alone, steered by their layout."""

    def __init__(self) -> None:
        super().__init__()
        self.norm1, self.norm2 = nn.LayerNorm(CONTEXT_WIDTH), nn.LayerNorm(CONTEXT_WIDTH)
        self.qkv = nn.Linear(CONTEXT_WIDTH, 3 * CONTEXT_WIDTH)
        self.steer = nn.Linear(PAIR_WIDTH, CONTEXT_HEADS)
        self.out = nn.Linear(CONTEXT_WIDTH, CONTEXT_WIDTH)
        self.up = nn.Linear(CONTEXT_WIDTH, 2 * CONTEXT_WIDTH)
        self.down = nn.Linear(2 * CONTEXT_WIDTH, CONTEXT_WIDTH)
        nn.init.normal_(self.steer.weight, std=0.15)

    def forward(self, x: Tensor, layout: Tensor, padding: Tensor) -> Tensor:
        projected = self.qkv(self.norm1(x)).unflatten(-1, (3, CONTEXT_HEADS, -1))
        query, key, value = projected.permute(2, 0, 3, 1, 4)
        scores = query @ key.transpose(2, 3) * query.shape[-1] ** -0.5
        scores = scores + self.steer(layout).permute(0, 3, 1, 2)
        attended = scores.masked_fill(padding[:, None, None], -1e4).softmax(-1) @ value
        x = x + self._dropped(self.out(attended.transpose(1, 2).flatten(2)))
        return x + self._dropped(self.down(functional.relu(self.up(self.norm2(x)))))

    def _dropped(self, x: Tensor) -> Tensor:
        return functional.dropout(x, _DROPOUT, self.training)


class PairHead(nn.Module):
    """A bilinear score, plus a hidden layer in which the two anchors meet their layout."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.anchor = nn.Linear(2 * hidden, ANCHOR_WIDTH)
        self.enter = nn.Linear(4 * hidden, CONTEXT_WIDTH)
        self.context = nn.ModuleList(ContextLayer() for _ in range(CONTEXT_DEPTH))
        self.norm = nn.LayerNorm(CONTEXT_WIDTH)
        self.leave = nn.Linear(CONTEXT_WIDTH, ANCHOR_WIDTH)
        self.sides = nn.Linear(ANCHOR_WIDTH, 2 * PAIR_WIDTH)
        self.factors = nn.Linear(ANCHOR_WIDTH, 2 * len(PAIR_HEADS) * PAIR_RANK)
        self.layout = nn.Embedding(BUCKETS, PAIR_WIDTH)
        self.score = nn.Linear(PAIR_WIDTH, len(PAIR_HEADS))
        nn.init.zeros_(self.leave.weight)
        nn.init.zeros_(self.leave.bias)
        nn.init.normal_(self.layout.weight, std=0.2)
        nn.init.constant_(self.score.bias, -4.0)

    def forward(self, hidden: Tensor, batch: Batch) -> Tensor:
        """Returns logits [window, head, from, to]."""
        windows = torch.arange(len(hidden), device=hidden.device)[:, None, None]
        edges = hidden[windows, batch.edges].flatten(2)
        around = (batch.surroundings.flatten(1, 2) @ hidden).view(edges.shape)
        ones = hidden.new_zeros(*batch.buckets.shape[:3], BUCKETS).scatter_(3, batch.buckets, 1)
        layout = ones @ self.layout.weight
        x = self.enter(functional.dropout(torch.cat([edges, around], -1), _DROPOUT, self.training))
        for layer in self.context:
            x = layer(x, layout, batch.owners == PADDING)
        anchors = functional.relu(self.anchor(edges)) + self.leave(self.norm(x))
        source, target = self.sides(anchors).chunk(2, -1)
        met = self.score(functional.relu(source[:, :, None] + target[:, None] + layout))
        left, right = self.factors(anchors).unflatten(-1, (2, -1, PAIR_RANK)).permute(2, 0, 3, 1, 4)
        logits: Tensor = met.permute(0, 3, 1, 2).float() + (left @ right.transpose(2, 3)).float()
        return logits
