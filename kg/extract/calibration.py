"""From the encoder's raw scores to confidences that mean what they say.

Each kind of fact has a logistic regression over a few cues, fitted on labelled papers that the
encoder did not learn from, and a least confidence below which the fact is not reported.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import repeat
from math import exp, log
from operator import mul
from pathlib import Path
from typing import Literal

Fact = Literal["entity", "role", "sentence", "relation", "value", "part"]
Cues = Mapping[str, float]

_LEAST_CHANCE = 1e-3  # keeps a cue finite where the encoder is certain


@dataclass(frozen=True, slots=True)
class Curve:
    weights: dict[str, float]  # by cue; a cue that is not here counts for nothing
    bias: float = 0.0
    least: float = 0.0


@dataclass(frozen=True)
class Calibration:
    curves: dict[Fact, Curve]

    @classmethod
    def load(cls, path: Path) -> "Calibration":
        stored = json.loads(path.read_text(encoding="utf-8"))
        return cls({fact: Curve(**curve) for fact, curve in stored.items()})

    def save(self, path: Path) -> None:
        stored = {fact: asdict(curve) for fact, curve in self.curves.items()}
        path.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8", newline="\n")

    def confidence(self, fact: Fact, cues: Cues) -> float | None:
        """The chance that the fact is right, or None if that is too low to report it."""
        curve = self.curves[fact]
        score = curve.bias + sum(map(mul, map(curve.weights.get, cues, repeat(0)), cues.values()))
        chance = round(1 / (1 + exp(-max(score, -30))), 3)
        return chance if chance >= curve.least else None


def log_chance(chance: float) -> float:
    return log(max(chance, _LEAST_CHANCE))


def logit(chance: float) -> float:
    chance = min(max(chance, _LEAST_CHANCE), 1 - _LEAST_CHANCE)
    return log(chance / (1 - chance))


def mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)
