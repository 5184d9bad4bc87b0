"""An outline as the taxonomy figure of a survey: a tree from left to right, in plain SVG."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape

from kg.answers.outline.tree import Outline, own_papers, paper_count, subtopics
from kg.cli.render.related_work import byline
from kg.words import one_line

_SIZE, _LINE, _PADDING = 12, 15, 5  # pixels
_GAP, _REACH, _MARGIN = 5, 22, 8  # between boxes, between columns, and around the figure
_ROOT_WIDTH, _BRANCH_WIDTH, _LIST_WIDTH = 124, 190, 380
_BOLD = 1.22  # how much wider bold text may be
_LONGEST_ITEM = 44  # characters
# Okabe and Ito's colours, which stay apart for the colour-blind. They only repeat the lines.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")


@dataclass
class _Box:
    lines: list[str]
    x: float
    width: float
    is_heading: bool
    children: list["_Box"] = field(default_factory=list)

    @property
    def height(self) -> float:
        return len(self.lines) * _LINE + 2 * _PADDING

    @property
    def inner(self) -> float:
        return sum(child.room + _GAP for child in self.children) - _GAP

    @property
    def room(self) -> float:
        return max(self.height, self.inner)


def svg_tree(outline: Outline, limit: int) -> str:
    """Returns the figure, with up to `limit` methods or papers beside each branch."""
    width = _ROOT_WIDTH + _REACH + _depth(outline) * (_BRANCH_WIDTH + _REACH) + _LIST_WIDTH
    root = _heading(outline, _MARGIN, _ROOT_WIDTH, _MARGIN + width, limit)
    width, height = width + 2 * _MARGIN, round(root.room + 2 * _MARGIN)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="kg-outline" width="{width}" '
        f'height="{height}" viewBox="0 0 {width} {height}" role="img" '
        f'font-family="Helvetica, Arial, sans-serif" font-size="{_SIZE}">\n'
        f"<title>{_text(outline['label'])}</title>\n"
        f'<rect width="{width}" height="{height}" fill="#fff"/>\n'
        f"{''.join(_drawn(root, _MARGIN, None))}</svg>\n"
    )


def _depth(branch: Outline) -> int:
    return max((1 + _depth(child) for child in subtopics(branch)), default=0)


def _heading(branch: Outline, x: float, width: float, right: float, limit: int) -> _Box:
    words = [*one_line(branch["label"]).split(), f"({paper_count(branch):,})"]
    box, x = _Box(_wrapped(words, width / _BOLD), x, width, True), x + width + _REACH
    box.children = [_heading(child, x, _BRANCH_WIDTH, right, limit) for child in subtopics(branch)]
    if papers := own_papers(branch):
        names = [
            p["method"] or (byline(p["authors"], p["year"]) if p["authors"] else p["title"])
            for p in papers[: limit or None]
        ]
        items = [_shortened(one_line(name)) + "," for name in names]
        more = len(papers) - len(items)
        items[-1] = items[-1].removesuffix(",")
        items += [f"and {more:,} more"] * bool(more)
        box.children.append(_Box(_wrapped(items, right - x), x, right - x, False))
    return box


def _drawn(box: _Box, top: float, colour: str | None) -> Iterator[str]:
    middle, stroke = top + box.room / 2, colour or "#444"
    y, fill = middle - box.height / 2, 0.14 if box.is_heading else 0
    yield (
        f'<rect x="{box.x}" y="{y}" width="{box.width}" height="{box.height}" rx="4" '
        f'stroke="{stroke}" fill="{stroke}" fill-opacity="{fill}"/>\n'
    )
    weight = ' font-weight="bold"' * box.is_heading
    for number, line in enumerate(box.lines, 1):
        baseline = y + _PADDING + number * _LINE - 3.5
        yield f'<text x="{box.x + _PADDING + 2}" y="{baseline}"{weight}>{_text(line)}</text>\n'
    top, start = middle - box.inner / 2, box.x + box.width
    for number, child in enumerate(box.children):
        path = f"M{start} {middle}H{start + _REACH / 2}V{top + child.room / 2}H{child.x}"
        yield f'<path d="{path}" fill="none" stroke="{stroke}"/>\n'
        yield from _drawn(child, top, colour or _COLOURS[number % len(_COLOURS)])
        top += child.room + _GAP


def _wrapped(items: list[str], width: float) -> list[str]:
    lines: list[str] = []
    for item in items:
        if lines and _width(f"{lines[-1]} {item}") <= width - 2 * _PADDING - 4:
            lines[-1] += f" {item}"
        else:
            lines.append(item)
    return lines


def _width(text: str) -> float:
    """Returns a little more than Helvetica needs. The viewer's font is unknown."""

    def ems(letter: str) -> float:
        if letter in "mwMW" or unicodedata.east_asian_width(letter) in "WF":
            return 0.95
        return 0.31 if letter in " ,.:()-iljtfrI" else 0.72 if letter.isupper() else 0.57

    return _SIZE * sum(map(ems, text))


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_ITEM else name[:_LONGEST_ITEM].rsplit(" ", 1)[0] + "…"


def _text(text: str) -> str:
    return escape("".join(filter(str.isprintable, one_line(text))))
