"""The encoder in torch: a MiniLM with extra input features, piece heads and a pair head."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from kg.extract.heads import PIECE_HEADS
from kg.extract.pieces import FEATURES, MASK, WINDOW
from kg.train.batches import Batch
from kg.train.kernels import attention, dropout, linear
from kg.train.pair_head import PairHead

HIDDEN, HEAD_WIDTH, NORM_EPSILON = 384, 32, 1e-12
# Hiding a few pieces makes the heads read the context and not learn names by heart.
MASKED_SHARE = 0.08


class LayerSize(NamedTuple):
    heads: int = HIDDEN // HEAD_WIDTH
    units: int = 4 * HIDDEN  # of the feed-forward part


class Layer(nn.Module):
    def __init__(self, size: LayerSize) -> None:
        super().__init__()
        self.qkv = nn.Linear(HIDDEN, 3 * size.heads * HEAD_WIDTH)
        self.out = nn.Linear(size.heads * HEAD_WIDTH, HIDDEN)
        self.norm1 = nn.LayerNorm(HIDDEN, NORM_EPSILON)
        self.up = nn.Linear(HIDDEN, size.units)
        self.down = nn.Linear(size.units, HIDDEN)
        self.norm2 = nn.LayerNorm(HIDDEN, NORM_EPSILON)

    def forward(self, x: Tensor, real: Tensor) -> Tensor:
        projected = linear(self.qkv, x).unflatten(-1, (3, -1, HEAD_WIDTH))
        query, key, value = projected.permute(2, 0, 3, 1, 4).contiguous()
        attended = attention(query, key, value, real).transpose(1, 2).flatten(2)
        x = self.norm1(x + dropout(linear(self.out, attended), self.training))
        fed = linear(self.down, functional.gelu(linear(self.up, x)))
        normed: Tensor = self.norm2(x + dropout(fed, self.training))
        return normed


class Network(nn.Module):
    def __init__(self, sizes: Sequence[LayerSize]) -> None:
        super().__init__()
        self.embed = nn.ModuleDict({n: nn.Embedding(rows, HIDDEN) for n, rows in FEATURES.items()})
        self.position = nn.Embedding(WINDOW, HIDDEN)
        self.norm = nn.LayerNorm(HIDDEN, NORM_EPSILON)
        self.layers = nn.ModuleList(map(Layer, sizes))
        self.labels = nn.Linear(HIDDEN, sum(PIECE_HEADS.values()))
        self.pairs = PairHead(HIDDEN)
        # New features start silent, so that the pretrained body sees the input that it knows.
        for name in FEATURES.keys() - {"word", "segment"}:
            nn.init.zeros_(self.get_parameter(f"embed.{name}.weight"))

    def forward(self, features: Tensor) -> Tensor:
        """From padded features [batch, piece, feature] to hidden states."""
        word, *hints = cast(Iterable[nn.Embedding], self.embed.values())
        x: Tensor = self.position.weight[: features.shape[1]] + word(features[..., 0])
        # One product with all the small tables is quicker than a lookup in each.
        sizes = features.new_tensor([table.num_embeddings for table in hints])
        rows = features[..., 1:] + sizes.cumsum(0) - sizes
        chosen = x.new_zeros(*rows.shape[:2], int(sizes.sum())).scatter_(2, rows, 1)
        with torch.autocast(x.device.type, enabled=False):
            x = x + chosen @ torch.cat([table.weight for table in hints])
        x = dropout(self.norm(x), self.training)
        for layer in self.layers:
            x = layer(x, features[..., 0] != 0)
        return x

    def read(self, batch: Batch) -> Tensor:
        """Returns the hidden states. In training a few pieces are hidden, but never a marker."""
        features = batch.features.clone()
        draws = torch.rand(features.shape[:2], device=features.device)
        hidden = (draws < MASKED_SHARE * self.training) & (features[..., 2] > 0)
        features[..., 0].masked_fill_(hidden, MASK)
        states: Tensor = self(features)
        return states

    @property
    def sizes(self) -> list[LayerSize]:
        layers = cast(Iterable[Layer], self.layers)
        return [LayerSize(e.out.in_features // HEAD_WIDTH, e.up.out_features) for e in layers]

    @classmethod
    def of(cls, weights: dict[str, Tensor]) -> "Network":
        """Returns a network with layers of these weights' sizes. What they lack starts fresh."""
        depth = sum(name.startswith("layers.") and name.endswith("qkv.bias") for name in weights)
        network = cls(
            [
                LayerSize(
                    len(weights[f"layers.{layer}.qkv.bias"]) // (3 * HEAD_WIDTH),
                    len(weights[f"layers.{layer}.up.bias"]),
                )
                for layer in range(depth)
            ]
        )
        network.load_state_dict(network.state_dict() | weights)
        return network


def piece_logits(logits: Tensor) -> dict[str, Tensor]:
    """Splits the output of `Network.labels` into the piece heads."""
    parts = logits.float().split(list(PIECE_HEADS.values()), -1)
    return dict(zip(PIECE_HEADS, parts, strict=True))
