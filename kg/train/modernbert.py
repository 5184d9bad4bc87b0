"""The body of ModernBERT (Warner et al. 2024), with its weights' published names.

It is written out so that a rented GPU machine needs nothing but torch.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

_HEAD_WIDTH = 64
_REACH = 64  # tokens on each side, in the two layers of three that are local
_GLOBAL_BASE, _LOCAL_BASE = 160_000.0, 10_000.0  # of the rotary positions


def norm(width: int) -> nn.LayerNorm:
    return nn.LayerNorm(width, 1e-5, bias=False)


def _linear(inputs: int, outputs: int) -> nn.Linear:
    return nn.Linear(inputs, outputs, bias=False)


class Block(nn.Module):
    def __init__(self, width: int, inner: int, *, is_global: bool, is_first: bool = False) -> None:
        super().__init__()
        self.is_global = is_global
        self.attn_norm, self.mlp_norm = nn.Identity() if is_first else norm(width), norm(width)
        self.attn = nn.ModuleDict({"Wqkv": _linear(width, 3 * width), "Wo": _linear(width, width)})
        self.mlp = nn.ModuleDict({"Wi": _linear(width, 2 * inner), "Wo": _linear(inner, width)})

    def forward(self, x: Tensor, real: Tensor) -> Tensor:
        projected = self.attn["Wqkv"](self.attn_norm(x)).unflatten(-1, (3, -1, _HEAD_WIDTH))
        query, key, value = projected.permute(2, 0, 3, 1, 4)
        places = torch.arange(x.shape[1], device=x.device)
        apart, seen = (places[:, None] - places).abs(), real[:, None, None]
        if not self.is_global:
            seen = seen & (apart <= _REACH) | (apart == 0)  # padding must see something too
        base = _GLOBAL_BASE if self.is_global else _LOCAL_BASE
        steps = torch.arange(0, _HEAD_WIDTH, 2, device=x.device) / _HEAD_WIDTH
        angles = (places[:, None] * base**-steps).repeat(1, 2)
        turned = (_turned(part, angles) for part in (query, key))
        attended = functional.scaled_dot_product_attention(next(turned), next(turned), value, seen)
        x = x + self.attn["Wo"](attended.transpose(1, 2).flatten(2))
        fed, gate = self.mlp["Wi"](self.mlp_norm(x)).chunk(2, -1)
        summed: Tensor = x + self.mlp["Wo"](functional.gelu(fed) * gate)
        return summed


def _turned(x: Tensor, angles: Tensor) -> Tensor:
    first, second = x.chunk(2, -1)
    return (x * angles.cos() + torch.cat([-second, first], -1) * angles.sin()).to(x.dtype)


class ModernBert(nn.Module):
    def __init__(self, words: int, width: int, inner: int, depth: int) -> None:
        super().__init__()
        self.embeddings = nn.ModuleDict(
            {"tok_embeddings": nn.Embedding(words, width), "norm": norm(width)}
        )
        self.layers = nn.ModuleList(
            Block(width, inner, is_global=n % 3 == 0, is_first=n == 0) for n in range(depth)
        )
        self.final_norm = norm(width)
        self.head = nn.ModuleDict({"dense": _linear(width, width), "norm": norm(width)})
        self.word_bias = nn.Parameter(torch.zeros(words))

    def forward(self, tokens: Tensor, real: Tensor) -> Tensor:
        x = self.embeddings["norm"](self.embeddings["tok_embeddings"](tokens)).float()
        for layer in self.layers:
            x = layer(x, real)
        normed: Tensor = self.final_norm(x)
        return normed

    def word_logits(self, states: Tensor) -> Tensor:
        projected = self.head["norm"](functional.gelu(self.head["dense"](states)))
        table = self.get_parameter("embeddings.tok_embeddings.weight")
        return functional.linear(projected, table, self.word_bias)
