"""Each theme's ground: what is near its marks and nearer them than any others, and its colour."""

import numpy as np

from kg.graph.arrays import Floats, Mask

_RAYS = 56
_STEP = 5.0
_MARGIN = 16.0
_BORDER = 9.0  # left open between two themes
_SMOOTHING = np.array([1, 3, 5, 6, 5, 3, 1]) / 24
_HUES = (212, 28, 150, 340, 268, 46, 188, 6, 100, 305, 236, 70, 170, 322, 125, 286)


def outline(points: Floats, halves: Floats, own: Mask) -> Floats:
    """Returns a group's outline, traced by rays from its middle so that it has no holes or bays."""
    centre = points[own].mean(axis=0)
    extent = (np.abs(points[own] - centre) + halves[own]).max(axis=0) + _MARGIN
    angles = np.arange(_RAYS) * 2 * np.pi / _RAYS
    rays = np.column_stack([np.cos(angles), np.sin(angles)]) * extent / extent.max()
    lengths = np.arange(0, 1.45 * extent.max(), _STEP)
    samples = centre + rays[:, None] * lengths[:, None]

    rivals = ~own & (np.abs(points - centre) < extent + halves + _MARGIN).all(axis=1)
    to_own = _distance(samples, points[own], halves[own])
    inside = (to_own < _MARGIN) & (
        to_own + _BORDER < _distance(samples, points[rivals], halves[rivals])
    )
    radii = (inside * lengths).max(axis=1)
    radii = np.convolve(np.pad(radii, len(_SMOOTHING) // 2, "wrap"), _SMOOTHING, "valid")
    return np.asarray(centre + rays * radii[:, None])


def hues(centres: Floats) -> list[int]:
    """Returns for each theme in turn the free hue that is least like those of its neighbours."""
    taken: list[int] = []
    for centre in centres:
        free = np.array([hue for hue in _HUES if hue not in taken] or _HUES)
        turn = np.abs((free[:, None] - np.array(taken) + 180) % 360 - 180)
        nearness = 1 / (1 + ((centres[: len(taken)] - centre) ** 2).sum(axis=1) / 1e4) ** 2
        taken.append(int(free[np.argmin((np.maximum(70 - turn, 0) @ nearness).round(6))]))
    return taken


def _distance(samples: Floats, points: Floats, halves: Floats) -> Floats:
    """Returns the distance from each sample to the nearest box."""
    x, y = (
        np.maximum(np.abs(samples[..., None, a] - points[:, a]) - halves[:, a], 0) for a in (0, 1)
    )
    return np.asarray(np.sqrt((x * x + y * y).min(axis=-1, initial=np.inf)))
