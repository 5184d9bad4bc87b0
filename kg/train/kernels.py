"""Torch's operations, rearranged where a CPU runs the stock ones slowly. A GPU gets the stock."""

import random
from functools import cache
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

DROPOUT = 0.1
SURE_SIZE = 0.5  # times the root mean square: a row of a gradient this large is always kept
_MASK_BANK = 1 << 24


def dropout(x: Tensor, training: bool) -> Tensor:
    """Drawing fresh masks is slow, so they are cut from one long random bank."""
    if not training or x.is_cuda or x.numel() > _MASK_BANK // 2:
        return functional.dropout(x, DROPOUT, training)
    start = random.randrange(_MASK_BANK - x.numel())
    return x * _mask_bank(x.dtype)[start : start + x.numel()].view(x.shape)


def linear(layer: nn.Linear, x: Tensor) -> Tensor:
    """A product with a transposed view takes up to twice as long as one with a copy."""
    if x.is_cuda:
        return functional.linear(x, layer.weight, layer.bias)
    precision = torch.bfloat16 if torch.is_autocast_enabled("cpu") else torch.float32
    parts = (part.to(precision) for part in (x.flatten(0, -2), layer.weight, layer.bias))
    product: Tensor = _Product.apply(*parts)  # type: ignore[no-untyped-call]
    return product.view(*x.shape[:-1], -1)


def attention(query: Tensor, key: Tensor, value: Tensor, real: Tensor) -> Tensor:
    """Over [batch, head, piece, width]. With heads this narrow, plain products beat flash."""
    if query.is_cuda:
        return functional.scaled_dot_product_attention(query, key, value, real[:, None, None])
    padding = torch.where(real, 0, -1e4).to(query.dtype)
    parts = (query * query.shape[-1] ** -0.5, key.transpose(2, 3).contiguous(), value, padding)
    return torch.stack(
        [torch.baddbmm(pad, q, k).softmax(-1) @ v for q, k, v, pad in zip(*parts, strict=True)]
    )


@cache
def _mask_bank(dtype: torch.dtype) -> Tensor:
    draws = torch.rand(_MASK_BANK, generator=torch.Generator().manual_seed(0))
    return ((draws >= DROPOUT) / (1 - DROPOUT)).to(dtype)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        context.save_for_backward(x, weight)
        return torch.mm(x, weight.T.contiguous()).add_(bias)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        (x, weight), (gradient,) = context.saved_tensors, gradients
        rows, sampled = _sampled_rows(gradient)
        passed = torch.zeros_like(x).index_copy_(0, rows, sampled @ weight)
        return passed, sampled.T @ x[rows], gradient.sum(0)


def _sampled_rows(gradient: Tensor) -> tuple[Tensor, Tensor]:
    """Returns some rows of a gradient, scaled so that their expected sum is that of all.

    Most pieces are plainly no name and teach next to nothing, so a row is kept with a chance that
    grows with its size (Wang et al., "Efficient Backpropagation with Variance-Controlled Adaptive
    Sampling", 2024).
    """
    sizes = gradient.norm(dim=1).float()
    chances = (sizes / (SURE_SIZE * sizes.square().mean().sqrt() + 1e-20)).clamp(max=1)
    rows = (torch.rand(len(chances)) < chances).nonzero()[:, 0]
    return rows, gradient[rows] / chances[rows, None].to(gradient.dtype)
