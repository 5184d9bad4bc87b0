"""Points whose distances follow a graph's, by stress majorisation (Gansner, Koren and North)."""

import networkx as nx
import numpy as np

from kg.graph.arrays import Floats

_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
_ROUNDS = 80


def embed(lengths: Floats) -> Floats:
    """Returns points centred on the origin. `lengths` is square, with 0 for no edge."""
    turns = np.arange(len(lengths))
    angles = turns * _GOLDEN_ANGLE
    points = np.column_stack([np.cos(angles), np.sin(angles)]) * np.sqrt(turns)[:, None]
    if len(lengths) < 2:
        return np.asarray(points)
    wanted = nx.floyd_warshall_numpy(nx.from_numpy_array(lengths))
    apart = np.isinf(wanted)
    wanted[apart] = max(wanted[~apart].max(), 2)
    np.fill_diagonal(wanted, 1)
    for round_ in range(_ROUNDS):
        # Equal weights at first find the overall shape; then near pairs count for more.
        weights = 1 / wanted**2 if round_ > _ROUNDS // 2 else np.ones_like(wanted)
        np.fill_diagonal(weights, 0)
        gaps = points[:, None] - points
        distances = np.maximum(np.hypot(gaps[..., 0], gaps[..., 1]), 1e-9)
        targets = points + gaps * (wanted / distances)[..., None]
        means = (weights[..., None] * targets).sum(axis=1) / weights.sum(axis=1)[:, None]
        points = 0.2 * points + 0.8 * means
    return np.asarray(points - points.mean(axis=0))
