"""The training loop that tuning, adapting and distilling share. It resumes from its checkpoint."""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path

import torch
from torch import Tensor, nn

from kg.progress import Progress

WARM_UP_SHARE = 0.05
CHECKPOINT_SECONDS = 60
_PRETRAINED = ("body.", "layers.", "embed.word.", "embed.segment.", "position.", "norm.")


@dataclass(frozen=True, slots=True)
class Schedule:
    name: str
    epochs: float
    rate: float  # of the pretrained body; new parts learn faster
    checkpoint: Path
    batch: int = 2200  # pieces, which is about eight abstracts
    seed: int = 0


def fit(
    model: nn.Module,
    loss_of: Callable[[list[int]], Tensor],
    lengths: Sequence[int],
    schedule: Schedule,
    progress: Progress,
) -> None:
    """`loss_of` takes a batch, as indices of the examples whose `lengths` are given."""
    model.to(training_device()).train()
    optimiser = _optimiser(model)
    batches = like_length_batches(lengths, schedule.batch, schedule.epochs, schedule.seed)
    steps = len(batches)
    first = _resume(schedule.checkpoint, model, optimiser)
    name = f"{schedule.name}, resumed at step {first:,}" if first else schedule.name
    saved_at = time.monotonic()
    torch.set_flush_denormal(True)
    with progress.stage(name, steps - first, "steps") as advance:
        for step, batch in enumerate(batches[first:], first):
            # Seeded by the step, so that a resumed run equals an unbroken one.
            random.seed(step)
            torch.manual_seed(step)
            done = (step + 0.5) / steps
            rate = schedule.rate * min(done / WARM_UP_SHARE, (1 - done) / (1 - WARM_UP_SHARE))
            for group in optimiser.param_groups:
                group["lr"] = rate * group["haste"]
            with mixed_precision():
                loss = loss_of(batch)
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            if time.monotonic() - saved_at > CHECKPOINT_SECONDS or step + 1 == steps:
                _save(schedule.checkpoint, model, optimiser, step + 1)
                saved_at = time.monotonic()
            advance()
    model.eval()


def training_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def mixed_precision() -> torch.autocast:
    device = training_device()
    return torch.autocast(device.type, torch.bfloat16, enabled=_has_bfloat16(device))


def like_length_batches(
    lengths: Sequence[int], pieces: int, epochs: float, seed: int = 0
) -> list[list[int]]:
    """Returns shuffled batches of indices, with little padding, epoch after epoch."""
    pieces = min(pieces, sum(lengths) // 3)  # so that a few short papers still give several steps
    every: list[list[int]] = []
    for epoch in range(ceil(epochs)):
        chance, batches, filled = random.Random(1000 * seed + epoch), list[list[int]](), pieces
        for at in sorted(range(len(lengths)), key=lambda at: lengths[at] + chance.uniform(0, 8)):
            if filled + lengths[at] / 2 > pieces:
                batches.append([])
                filled = 0
            batches[-1].append(at)
            filled += lengths[at]
        chance.shuffle(batches)
        every += batches[: ceil(min(epochs - epoch, 1) * len(batches))]
    return every


def _optimiser(model: nn.Module) -> torch.optim.Optimizer:
    groups: dict[int, list[nn.Parameter]] = defaultdict(list)
    for name, parameter in model.named_parameters():
        groups[_haste(name)].append(parameter)
    settings = [{"params": parameters, "haste": haste} for haste, parameters in groups.items()]
    return torch.optim.AdamW(settings, weight_decay=0.01, betas=(0.9, 0.98), fused=True)


def _haste(name: str) -> int:
    """Returns how many times faster than the pretrained body a parameter learns."""
    # A row of the layout's table is a whole input, where a weight of a layer is one of hundreds.
    return 1 if name.startswith(_PRETRAINED) else 30 if name == "pairs.layout.weight" else 4


def _has_bfloat16(device: torch.device) -> bool:
    """Without the instructions for it, bfloat16 is many times slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(getattr(torch.cpu, "_is_avx512_bf16_supported", bool)())


def _resume(path: Path, model: nn.Module, optimiser: torch.optim.Optimizer) -> int:
    if not path.exists():
        return 0
    state = torch.load(path, map_location="cpu")
    model.load_state_dict(state["model"])
    optimiser.load_state_dict(state["optimiser"])
    return int(state["step"])


def _save(path: Path, model: nn.Module, optimiser: torch.optim.Optimizer, step: int) -> None:
    partial = path.with_suffix(".partial")
    state = {"model": model.state_dict(), "optimiser": optimiser.state_dict(), "step": step}
    with partial.open("wb") as file:  # so that a full disk is an OSError
        torch.save(state, file)
    partial.replace(path)
