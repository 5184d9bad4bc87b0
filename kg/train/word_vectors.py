"""Learns the vectors of words and word pairs from papers, with no labels.

A title or a sentence has to find the rest of its paper among the others of a batch, by the cosine
of the sums of their terms' vectors. `kg.graph.word_vectors` reads the result.
"""

import random
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from kg.errors import KgError
from kg.graph.word_vectors import terms
from kg.records import Paper

WORDS, PAIRS = 24_000, 16_000  # the commonest in abstracts, and in titles
_SENTENCE_END = re.compile(r"(?<=[.?]) (?=[A-Z])")
_LEAST_SENTENCES = 3
_RATE, _DECAY, _DROPPED = 0.02, 0.05, 0.15
_SHARPNESS = 14  # multiplies the cosines before the softmax
_LEVELS = 15  # on each side of zero, so that the file compresses to five bits a number

Text = NDArray[np.int64]  # the rows of its terms


def train_word_vectors(
    papers: Iterable[Paper],
    out: Path,
    *,
    width: int = 256,
    epochs: int = 12,
    batch: int = 2048,
    seed: int = 0,
) -> None:
    """Writes the vectors to a .npz file. The defaults are those of the shipped ones."""
    parted = [[paper.title, *_SENTENCE_END.split(paper.abstract)] for paper in papers]
    spread = Counter(term for parts in parted for term in dict.fromkeys(terms(" . ".join(parts))))
    titled = Counter(term for parts in parted for term in dict.fromkeys(terms(parts[0])))
    names = [term for term, _ in spread.most_common() if " " not in term][:WORDS]
    names += [term for term, _ in titled.most_common() if " " in term][:PAIRS]
    rows = {term: row for row, term in enumerate(names)}
    examples = [
        [np.array([rows[t] for t in terms(part) if t in rows], np.int64) for part in parts]
        for parts in parted
        if len(parts) > _LEAST_SENTENCES
    ]
    if len(examples) < 2:
        raise KgError("Word vectors need papers with abstracts of three sentences. Give more.")
    rarity = torch.tensor([np.log(len(examples) / spread[t]) for t in names]).float().clamp(min=0.5)
    vectors = _fit(examples, rarity, width, epochs, min(batch, len(examples)), seed)
    scale = np.abs(vectors).max(axis=1) / _LEVELS
    levels = np.rint(vectors / scale[:, None]).astype(np.int8)
    np.savez_compressed(out, names=np.array("\n".join(names).encode()), rows=levels, scale=scale)


def _fit(
    papers: list[list[Text]], rarity: torch.Tensor, width: int, epochs: int, batch: int, seed: int
) -> NDArray[np.float32]:
    torch.manual_seed(seed)
    chance = random.Random(seed)
    table = torch.nn.EmbeddingBag(len(rarity), width, mode="sum")
    torch.nn.init.normal_(table.weight, std=0.1)
    optimiser = torch.optim.AdamW(table.parameters(), _RATE, weight_decay=_DECAY, fused=True)

    def embed(texts: Sequence[Text]) -> torch.Tensor:
        flat = torch.from_numpy(np.concatenate(texts))
        starts = torch.tensor(np.cumsum([0, *map(len, texts[:-1])]))
        weights = rarity[flat] * (torch.rand(len(flat)) > _DROPPED)
        return functional.normalize(table(flat, starts, weights))

    steps = epochs * len(papers) // batch
    for step in range(steps):
        drawn = [
            (parts, 0 if chance.random() < 0.5 else chance.randrange(len(parts)))
            for parts in chance.sample(papers, batch)
        ]
        asked = embed([parts[n] for parts, n in drawn])
        rests = embed([np.unique(np.concatenate(parts[:n] + parts[n + 1 :])) for parts, n in drawn])
        functional.cross_entropy(_SHARPNESS * asked @ rests.T, torch.arange(batch)).backward()
        optimiser.param_groups[0]["lr"] = _RATE * (1 - step / steps)
        optimiser.step()
        optimiser.zero_grad()
    return np.asarray((table.weight.detach() * rarity[:, None]).numpy())
