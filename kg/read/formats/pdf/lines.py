"""A PDF's page as lines of text, each with its place and its type."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from statistics import median
from typing import Any, NamedTuple

from kg.read.formats.pdf.runs import MAYBE_SPACE, Run, runs_of

_BOLD = re.compile(r"bold|black|heavy|demi|medi|-bd|\.bi?\b|bx|cmb\d|t[bz]i?$", re.IGNORECASE)
_SCRIPT = re.compile(r"<sup>.*?</sup>|</?sub>")
# Gaps, in font sizes.
_SPACE, _WIDE_SPACE, _COLUMN_GAP = 0.14, 0.7, 2.5


@dataclass(frozen=True, slots=True)
class Line:
    """Lengths are in points, from the page's top left."""

    text: str  # with <sup> and <sub>, and two spaces for a wide one
    plain: str  # without what is raised, which is mostly footnote marks
    left: float
    right: float
    baseline: float
    size: float
    font: str  # of most of its letters

    @property
    def is_bold(self) -> bool:
        return bool(_BOLD.search(self.font))

    def has_size_of(self, other: "Line") -> bool:
        return abs(self.size - other.size) <= 0.04 * self.size

    def is_below(self, other: "Line") -> bool:
        """Returns whether it stands lower in the same column."""
        overlaps = self.left < other.right and other.left < self.right
        return overlaps and self.baseline > other.baseline + 0.5 * self.size


class Page(NamedTuple):
    lines: list[Line]  # from top to bottom
    margin: str  # text that is turned on its side, as arXiv's stamp is
    width: float
    height: float


def read_page(page: Any) -> Page:
    """Returns the lines of one of pypdfium2's pages."""
    runs = _without_line_numbers(runs_of(page))
    groups: list[list[Run]] = []
    for run in runs:
        if not run.is_upright:
            continue
        if groups and _continues(groups[-1], run):
            groups[-1].append(run)
        else:
            groups.append([run])
    lines = sorted(map(_line, groups), key=lambda line: (round(line.baseline), line.left))
    margin = "".join(run.text + run.after for run in runs if not run.is_upright)
    return Page(lines, margin.replace(MAYBE_SPACE, ""), *page.get_size())


def single_spaced(page: Page) -> Page:
    """Returns a double-spaced page pressed together, so that its gaps are those of print."""
    prose = [line for line in page.lines if line.right - line.left > page.width / 2]
    gaps = [(b.baseline - a.baseline) / b.size for a, b in pairwise(prose) if b.has_size_of(a)]
    if len(gaps) < 3 or not 1.8 < (spacing := median(gaps)) < 3:
        return page
    scale = 1.45 / spacing
    lines = [replace(line, baseline=line.baseline * scale) for line in page.lines]
    return page._replace(lines=lines, height=page.height * scale)


def _without_line_numbers(runs: list[Run]) -> list[Run]:
    """Returns the runs without the numbers that count a manuscript's lines in its left margin."""
    lefts = sorted(run.left for run in runs if run.is_upright and not run.text.isdecimal())
    edge = lefts[len(lefts) // 50] if lefts else 0  # a header may begin further out
    numbers = {run for run in runs if run.text.isdecimal() and run.right < edge - 2}
    return [run for run in runs if run not in numbers] if len(numbers) >= 10 else runs


def _continues(line: list[Run], run: Run) -> bool:
    """Returns whether a run is part of the line, perhaps raised or lowered."""
    main = max(line[-12:], key=lambda each: each.size)
    size = max(main.size, run.size)
    gap = run.left - line[-1].right
    return abs(run.baseline - main.baseline) < 0.6 * size and -2 * size < gap < _COLUMN_GAP * size


def _line(runs: list[Run]) -> Line:
    fonts, levels = Counter[str](), Counter[int]()
    for run in runs:
        fonts[run.font] += len(run.text)
        levels[round(run.baseline)] += min(len(run.text), 6) * round(run.size**3)
    baseline = levels.most_common(1)[0][0]
    level = [run for run in runs if abs(run.baseline - baseline) <= 1]
    sizes = Counter[float]()
    for run in level:
        sizes[round(run.size, 1)] += len(run.text)
    # Small capitals are smaller letters of the same type, and stand for lower case.
    is_capitals = "".join(run.text for run in level).isupper()
    letters = [run.size for run in level if any(map(str.isalpha, run.text))]
    size = max(letters) if is_capitals and letters else sizes.most_common(1)[0][0]

    def script(pair: tuple[Run, str]) -> str:
        rise = (baseline - pair[0].baseline) / size if pair[0].size < 0.9 * size else 0
        return "sup" if rise > 0.2 else "sub" if rise < -0.12 else ""

    text = ""
    for tag, part in groupby(zip(runs, _spaces(runs, size), strict=True), script):
        words = "".join(
            (run.text.lower() if is_capitals and not tag and run.size < 0.9 * size else run.text)
            + space
            for run, space in part
        )
        inner = words.rstrip()
        text += f"<{tag}>{inner}</{tag}>{words[len(inner) :]}" if tag else words
    font = fonts.most_common(1)[0][0]
    plain = " ".join(_SCRIPT.sub("", text).split())
    return Line(text, plain, runs[0].left, runs[-1].right, level[0].baseline, size, font)


def _spaces(runs: list[Run], size: float) -> list[str]:
    """Returns the space after each run. PDFium adds a false one where the level changes."""
    spaces = []
    for run, following in pairwise(runs):
        gap = (following.left - run.right) / size
        is_stated = run.after == " " and abs(following.baseline - run.baseline) <= 1
        is_seen = gap > (_SPACE if run.after else 1.5 * _SPACE)
        spaces.append("  " if gap > _WIDE_SPACE else " " if is_stated or is_seen else "")
    return [*spaces, ""]
