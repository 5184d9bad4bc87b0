"""Lines under headings, wrapped to the terminal."""

import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from typing import TypeVar

from kg.graph.records import LinkedPaper
from kg.words import printable

Item = TypeVar("Item")

ROLE_HEADINGS = {
    "introduces": "Introduces",
    "comparesWith": "Compares with",
    "uses": "Uses",
    "mentions": "Mentions",
}
VERBS = {
    "introduces": "introduces",
    "comparesWith": "compares with",
    "uses": "uses",
    "mentions": "mentions",
    "outperforms": "outperforms",
    "buildsOn": "builds on",
    "evaluatedOn": "is evaluated on",
    "addresses": "addresses",
    "variantOf": "is a variant of",
}
_WIDEST = 100


class Page:
    def __init__(self, limit: int | None = None) -> None:
        self.limit = limit
        self._lines: list[str] = []
        # In a pipe, a line stays whole for grep.
        self._width = min(shutil.get_terminal_size().columns, _WIDEST) if sys.stdout.isatty() else 0

    def line(self, text: str, depth: int = 0) -> None:
        text, indent = printable(" ".join(text.split())), "  " * depth
        if self._width and " " in text:
            self._lines += textwrap.wrap(
                text,
                self._width,
                initial_indent=indent,
                subsequent_indent=f"{indent}  ",
                break_long_words=False,
                break_on_hyphens=False,
            )
        else:
            self._lines.append(indent + text)

    def quote(self, sentence: str, depth: int = 2) -> None:
        self.line(f"“{sentence}”", depth)

    def section(self, heading: str, items: Sequence[Item]) -> Iterator[Item]:
        """Gives the items to write under the heading, up to the limit. No items, no heading."""
        if items:
            self._lines.append("")
            self.line(f"{heading} ({len(items):,})")
            shown = items[: self.limit]
            yield from shown
            if len(shown) < len(items):
                self.line(f"and {len(items) - len(shown):,} more (--all lists them)", 1)

    def __str__(self) -> str:
        return "\n".join(self._lines)


def cited(paper: LinkedPaper) -> str:
    """Its label and year, with the id that `kg show` and corrections take."""
    year = f" ({paper.paper.year})" if paper.paper.year else ""
    return f"{paper.label}{year} [{paper.id}]"
