"""The public MiniLM weights that the shipped model began from."""

from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

from kg.train.network import Network

_WEIGHTS = "model.safetensors"
_EMBEDDINGS = {
    "embed.word.weight": "word_embeddings.weight",
    "embed.segment.weight": "token_type_embeddings.weight",
    "position.weight": "position_embeddings.weight",
    "norm.weight": "LayerNorm.weight",
    "norm.bias": "LayerNorm.bias",
}
_LAYER_PARTS = {
    "qkv": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "out": ("attention.output.dense",),
    "norm1": ("attention.output.LayerNorm",),
    "up": ("intermediate.dense",),
    "down": ("output.dense",),
    "norm2": ("output.LayerNorm",),
}


def from_minilm(source: str) -> Network:
    """A network with a MiniLM's body and fresh heads, from a file of weights or a hub's name."""
    theirs = load_file(source if Path(source).is_file() else hf_hub_download(source, _WEIGHTS))
    torch.manual_seed(0)
    state = {ours: theirs[f"embeddings.{name}"] for ours, name in _EMBEDDINGS.items()}
    for layer in range(sum(name.endswith("query.weight") for name in theirs)):
        for ours, names in _LAYER_PARTS.items():
            for kind in ("weight", "bias"):
                parts = [theirs[f"encoder.layer.{layer}.{name}.{kind}"] for name in names]
                state[f"layers.{layer}.{ours}.{kind}"] = torch.cat(parts)
    return Network.of(state)
