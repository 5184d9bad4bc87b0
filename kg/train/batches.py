"""Examples as padded tensors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from kg.extract.layout import layout
from kg.extract.pieces import PAD
from kg.train.examples import IGNORED, Example

PADDING = -2  # the owner of an anchor that only fills the batch


@dataclass(frozen=True, slots=True)
class Batch:
    """The fields of `Example` and of its `Layout`, each with a first axis for the window."""

    examples: Sequence[Example]
    features: Tensor
    labels: Tensor
    edges: Tensor
    owners: Tensor
    fillers: Tensor
    relations: Tensor
    buckets: Tensor
    surroundings: Tensor

    @classmethod
    def of(cls, examples: Sequence[Example], device: torch.device) -> "Batch":
        layouts = [layout(e.window, e.edges, e.sentences, e.groups) for e in examples]
        columns = (
            ([e.window.features for e in examples], PAD),
            ([e.labels for e in examples], IGNORED),
            ([e.edges for e in examples], 0),
            ([e.owners for e in examples], PADDING),
            ([e.fillers for e in examples], IGNORED),
            ([e.relations for e in examples], 0),
            ([each.buckets for each in layouts], 0),
            ([each.surroundings for each in layouts], 0),
        )
        return cls(examples, *(padded(arrays, fill, device) for arrays, fill in columns))


def padded(arrays: Sequence[NDArray[Any]], fill: int, device: torch.device) -> Tensor:
    """Stacks arrays, each filled up to the largest along every axis."""
    shape = np.max([array.shape for array in arrays], axis=0)
    table = np.full((len(arrays), *shape), fill, dtype=arrays[0].dtype)
    for row, array in zip(table, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(table).to(device)
