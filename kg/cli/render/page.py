"""Lines under headings, wrapped to the terminal."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import TypeVar

from kg.answers.records import Listing
from kg.cli.render.table import terminal_width
from kg.words import one_line

Item = TypeVar("Item")

_WIDEST = 100


class Page:
    """Prints an answer. A paper's text can never move the cursor or start a line of its own."""

    def __init__(self) -> None:
        self._width = min(terminal_width() or 0, _WIDEST)

    def line(self, text: str, depth: int = 0) -> None:
        text, indent = one_line(text), "  " * depth
        if not self._width:
            return print(indent + text)
        wrapper = textwrap.TextWrapper(self._width, indent, f"{indent}  ")
        wrapper.break_long_words = wrapper.break_on_hyphens = False
        return print(wrapper.fill(text))

    def section(self, heading: str, found: Listing[Item] | Sequence[Item]) -> Iterator[Item]:
        """Yields the items to print under the heading, and then says how many were cut."""
        items, total = (
            (found["items"], found["total"]) if isinstance(found, dict) else (found, len(found))
        )
        if items:
            print(f"\n{heading} ({total:,})")
            yield from items
            if total > len(items):
                self.line(f"and {total - len(items):,} more (--limit 0 lists them)", 1)


def sure(confidence: float | None) -> str:
    return "" if confidence is None else f"({confidence:.0%} sure)"
