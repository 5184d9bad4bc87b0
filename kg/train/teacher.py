"""A large teacher, for a GPU: ModernBERT with the student's heads.

It reads its own tokens. Two new layers then work on the student's word pieces, so that both label
the same things.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from kg.extract.heads import PIECE_HEADS
from kg.extract.pieces import FEATURES
from kg.progress import Progress
from kg.train.batches import Batch, padded
from kg.train.fit import Schedule, fit
from kg.train.modernbert import Block, ModernBert, norm
from kg.train.pair_head import PairHead

WEIGHTS, TOKENIZER = "model.safetensors", "tokenizer.json"
_TUNING_MASKS, _ADAPTING_MASKS = 0.04, 0.22  # shares of the tokens
_LONGEST = 1024  # tokens of an unlabelled paper


class Teacher(nn.Module):
    def __init__(self, source: str) -> None:
        """Loads a folder that `save` wrote, or a ModernBERT from a folder or by its hub name."""
        super().__init__()
        weights, tokenizer = (
            str(Path(source, name)) if Path(source).is_dir() else hf_hub_download(source, name)
            for name in (WEIGHTS, TOKENIZER)
        )
        state = {_our_name(name): value for name, value in load_file(weights).items()}
        self.tokenizer = Tokenizer.from_file(tokenizer)
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self._mask = self.tokenizer.get_vocab()["[MASK]"]
        words, width = state["body.embeddings.tok_embeddings.weight"].shape
        inner = state["body.layers.0.mlp.Wo.weight"].shape[1]
        depth = sum(name.startswith("body.") and "Wqkv" in name for name in state)
        self.body = ModernBert(words, width, inner, depth)
        self.last = nn.Linear(width, width)
        self.hints = nn.ModuleList(nn.Embedding(n, width) for n in list(FEATURES.values())[1:])
        self.bridge = nn.ModuleList(Block(width, inner, is_global=True) for _ in range(2))
        self.first_norm, self.last_norm = norm(width), norm(width)
        self.labels, self.pairs = nn.Linear(width, sum(PIECE_HEADS.values())), PairHead(width)
        # The new parts start silent, so that the heads first see what the body knows.
        for name, parameter in self.named_parameters():
            if name.startswith(("last.", "hints.")) or (
                name.startswith("bridge.") and "Wo" in name
            ):
                nn.init.zeros_(parameter)
        self.load_state_dict(
            {name: state.get(name, new) for name, new in self.state_dict().items()}
        )

    def save(self, folder: Path) -> None:
        self.tokenizer.save(str(folder / TOKENIZER))
        halved = {name: value.half() for name, value in self.state_dict().items()}
        save_file(halved, folder / WEIGHTS)

    def read(self, batch: Batch) -> Tensor:
        """Returns a hidden state for each of the student's pieces."""
        device = batch.features.device
        encodings = self.tokenizer.encode_batch([example.text for example in batch.examples])
        share = _TUNING_MASKS * self.training
        states = self.first_norm(self.masked([each.ids for each in encodings], share)[0])
        aligned = []
        for example, encoding in zip(batch.examples, encodings, strict=True):
            ends = np.array([end for _, end in encoding.offsets[:-1]])
            first, last = example.offsets.T
            aligned.append(
                np.column_stack((ends.searchsorted(first, "right"), ends.searchsorted(last)))
            )
        windows = torch.arange(len(states), device=device)[:, None, None]
        first_state, last_state = states[windows, padded(aligned, 0, device)].unbind(2)
        hints = (table(batch.features[..., n]) for n, table in enumerate(self.hints, 1))
        x = (first_state + self.last(last_state) + sum(hints)).float()
        for block in self.bridge:
            x = block(x, batch.features[..., 0] != 0)
        return functional.dropout(self.last_norm(x), 0.1, self.training)

    def masked(self, texts: Sequence[Sequence[int]], share: float) -> tuple[Tensor, Tensor, Tensor]:
        """Reads texts with a share of their tokens hidden: the states, those places, the tokens."""
        tokens = padded([np.array(text) for text in texts], -1, self.body.word_bias.device)
        real = tokens >= 0
        hidden = (torch.rand(tokens.shape, device=tokens.device) < share) & real
        shown = tokens.clamp(min=0).masked_fill(hidden, self._mask)
        return self.body(shown, real), hidden, tokens


def _our_name(name: str) -> str:
    if name.startswith(("model.", "head.")):
        return "body." + name.removeprefix("model.")
    return "body.word_bias" if name == "decoder.bias" else name


def adapt(teacher: Teacher, texts: Sequence[str], schedule: Schedule, progress: Progress) -> None:
    """Adapts the teacher to a field's language: it learns to restore hidden tokens."""
    tokens = [np.array(teacher.tokenizer.encode(text).ids[:_LONGEST]) for text in texts]

    def loss_of(chosen: list[int]) -> Tensor:
        states, hidden, wanted = teacher.masked(
            [tokens[at].tolist() for at in chosen], _ADAPTING_MASKS
        )
        logits = teacher.body.word_logits(states[hidden]).float()
        return functional.cross_entropy(logits, wanted[hidden], reduction="sum") / max(
            len(logits), 1
        )

    fit(teacher, loss_of, [len(each) for each in tokens], schedule, progress)
