"""How much of the map each mark needs. A unit is a pixel when the map fills a laptop's screen."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kg.graph.arrays import Floats, top
from kg.graph.records import Theme
from kg.view.overview import Mark

FULL_FRAME = np.array([1380.0, 700.0])
SMALLEST_RADIUS = 2.0
PAPER_RADIUS = 7.5
_LARGEST_RADIUS = 24.0
_LABELLED_SHARE = 0.18  # of the frame; the other labels appear on zooming in
_LINE = 22  # characters, as in `web/js/draw/labels.js`
_CORNERS = 1.2  # how far a shape reaches, in radii
_LEAST_HALVES = (12.0, 7.0)


@dataclass(frozen=True, slots=True)
class MarkSizes:
    radius_unit: float  # a radius is the smallest one, and this times the root of the papers
    halves: Floats  # half the width and height of each mark with its label
    lift: Floats  # how far the mark lies above the middle of that box


def size_marks(marks: Sequence[Mark]) -> MarkSizes:
    papers = np.array([mark.papers for mark in marks], dtype=np.float64)
    growth = (_LARGEST_RADIUS - SMALLEST_RADIUS) / float(papers.max(initial=1)) ** 0.5
    unit = round(min(5.5 if len(marks) < 100 else 4.0, growth), 4)
    radii = SMALLEST_RADIUS + unit * np.sqrt(papers)
    is_paper = np.array([mark.type == "Paper" for mark in marks], dtype=bool)
    radii[is_paper] = PAPER_RADIUS

    fonts = np.minimum(9.6 + radii * 0.29, 16)
    letters, lines = _wrapped(np.array([len(mark.label) for mark in marks], dtype=np.float64))
    widths, heights = letters * fonts * 0.54, lines * fonts * 1.2
    order = top(np.where(is_paper, 0.5, papers + 1), len(marks))
    fitting = np.cumsum((widths * heights)[order]) < _LABELLED_SHARE * FULL_FRAME.prod()
    labelled = np.isin(np.arange(len(marks)), order[fitting])
    lift, reach = labelled * heights / 2, radii * _CORNERS
    halves = np.column_stack([np.maximum(reach, labelled * widths / 2), reach + lift])
    return MarkSizes(unit, np.maximum(halves, _LEAST_HALVES), lift)


def name_size(theme: Theme) -> tuple[float, float]:
    """Returns half the width and height of a theme's name: its heading, and under it the rest."""
    lengths = np.array([len(label) for label in theme.heading], dtype=np.float64)
    letters, lines = _wrapped(lengths) if len(lengths) == 1 else (lengths * 0.9, np.ones(2))
    width = max(float(letters.max()) * 9.4, len(" · ".join(theme.rest)) * 5.8)
    return width / 2 + 2, 10 * float(lines.sum()) + (9 if theme.rest else 2)


def _wrapped(lengths: Floats) -> tuple[Floats, Floats]:
    """Returns the longest line and the number of lines."""
    long = lengths > _LINE
    return np.where(long, np.minimum(lengths * 0.6, _LINE), lengths), np.where(long, 2.0, 1.0)
