"""Cutting out the attention heads and feed-forward units that the loss needs least.

The squared slope of the loss at a part's gate says what closing it costs (Molchanov et al.,
"Importance Estimation for Neural Network Pruning", 2019).
"""

from collections.abc import Iterable

import torch
from torch import Tensor

from kg.train.network import HEAD_WIDTH, LayerSize, Network

_UNITS_TOGETHER = 16  # the int8 kernels take this many columns at a time


def pruned(network: Network, losses: Iterable[Tensor], total: LayerSize) -> Network:
    """Returns a network with `total` heads and units in all. Each layer keeps some of both."""
    names = [
        f"layers.{n}.{part}.weight" for part in ("out", "down") for n in range(len(network.layers))
    ]
    exits = [network.get_parameter(name) for name in names]
    worth = [weight.new_zeros(()) for weight in exits]
    depth = len(network.layers)
    for loss in losses:
        for at, slope in enumerate(torch.autograd.grad(loss, exits)):
            at_gate = (slope * exits[at].detach()).sum(0)
            worth[at] = worth[at] + at_gate.view(-1, HEAD_WIDTH if at < depth else 1).sum(1) ** 2
    heads = _best(worth[:depth], total.heads, 1)
    units = _best(worth[depth:], total.units, _UNITS_TOGETHER)
    weights = network.state_dict()
    for layer in range(depth):
        kept = heads[layer].repeat_interleave(HEAD_WIDTH)
        parts = ("qkv", kept.repeat(3), "out", kept), ("up", units[layer], "down", units[layer])
        for entry, rows, exit_, columns in parts:
            for name in (f"layers.{layer}.{entry}.weight", f"layers.{layer}.{entry}.bias"):
                weights[name] = weights[name][rows]
            weights[f"layers.{layer}.{exit_}.weight"] = weights[f"layers.{layer}.{exit_}.weight"][
                :, columns
            ]
    return Network.of(weights)


def _best(worth: list[Tensor], total: int, step: int) -> list[Tensor]:
    """Marks the `total` worthiest in all layers, in whole steps and one step at least."""
    every = torch.cat(worth)
    least = every.topk(min(total, len(every))).values[-1]
    counts = (max(1, round(int((each >= least).sum()) / step)) * step for each in worth)
    return [
        each.argsort(descending=True).argsort() < count
        for each, count in zip(worth, counts, strict=True)
    ]
