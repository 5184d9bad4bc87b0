"""Fitting a model's confidences on labelled papers that it did not learn from."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import cast

import numpy as np
from numpy.typing import NDArray

from kg.evaluate.as_read import as_read
from kg.evaluate.comparison import compare
from kg.evaluate.labels import Labelled
from kg.extract.calibration import Calibration, Cues, Curve, Fact
from kg.extract.encoder import Encoder
from kg.extract.extractor import Extractor
from kg.extract.model_folder import CALIBRATION

# The later facts take the confidence of their entities as a cue.
ROUNDS: tuple[tuple[Fact, ...], ...] = (
    ("entity", "sentence"),
    ("role", "relation", "value", "part"),
)
# How strongly a weight is held to its earlier value, so that a few papers cannot upset it.
_PULL = 4.0
_NEWTON_STEPS = 25


@dataclass(frozen=True)
class _Recorder(Calibration):
    """Keeps the cues of the facts that are being fitted, and lets all of those through."""

    cues: dict[Fact, list[Cues]] = field(default_factory=dict)

    def confidence(self, fact: Fact, cues: Cues) -> float | None:
        chance = super().confidence(fact, cues)
        if fact not in self.cues:
            return chance
        self.cues[fact].append(cues)
        return chance or 0.0


def calibrate(model: Path, labelled: Sequence[Labelled], advance: Callable[[], None]) -> None:
    """Rewrites the model's calibration. `advance` is called once for each paper and round."""
    extract = Extractor(model)
    encoder = cast(Encoder, extract.nlp.get_pipe("kg_encoder"))
    curves = dict(encoder.calibration.curves)
    for facts in ROUNDS:
        recorder = encoder.calibration = _Recorder(curves, {fact: [] for fact in facts})
        verdicts: dict[Fact, list[bool | None]] = defaultdict(list)
        for paper, labels in labelled:
            read = as_read(paper)
            compared = compare((paper, labels), (read, extract(read.title, read.abstract)))
            for fact in facts:
                verdicts[fact] += compared.verdicts[fact]
            advance()
        for fact in facts:
            pairs = zip(recorder.cues[fact], verdicts[fact], strict=True)
            judged = [(cues, right) for cues, right in pairs if right is not None]
            cues, right = [cues for cues, _ in judged], [right for _, right in judged]
            curves[fact] = fit_curve(curves[fact], cues, right)
    Calibration(curves).save(model / CALIBRATION)


def fit_curve(earlier: Curve, cues: Sequence[Cues], right: Sequence[bool]) -> Curve:
    """Logistic regression by Newton's method, with the earlier curve as its prior."""
    if not cues:
        return earlier
    names = sorted({name for each in cues for name in each} | earlier.weights.keys())
    table = np.array([[1, *(each.get(name, 0) for name in names)] for each in cues], dtype=float)
    prior = np.array([earlier.bias, *(earlier.weights.get(name, 0) for name in names)], dtype=float)
    # From zero, where the loss curves most, the steps do not overshoot.
    weights: NDArray[np.float64] = np.zeros_like(prior)
    for _ in range(_NEWTON_STEPS):
        chance = 1 / (1 + np.exp(-(table @ weights).clip(-30, 30)))
        slope = table.T @ (chance - np.array(right)) + _PULL * (weights - prior)
        curvature = (table.T * chance * (1 - chance)) @ table + _PULL * np.eye(len(prior))
        weights -= np.linalg.solve(curvature, slope)
    bias, *fitted = weights.round(4).tolist()
    return replace(earlier, weights=dict(zip(names, fitted, strict=True)), bias=bias)
