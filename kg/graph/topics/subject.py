"""What a user asks about. Commands import this as they start, so it stays light."""

from collections.abc import Sequence
from dataclasses import dataclass

from kg.graph.filters import NO_FILTER, PaperFilter


@dataclass(frozen=True, slots=True)
class Subject:
    """With no words and no filter, it is the whole graph."""

    words: Sequence[str] = ()  # the arguments as typed
    exact: bool = False
    filter: PaperFilter = NO_FILTER

    @property
    def text(self) -> str:
        return " ".join(self.words).strip()
