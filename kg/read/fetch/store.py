"""Where fetched papers go: a library, or memory on their way to a file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from kg.read.fetch.query import QueryState
from kg.read.fetch.services.base import Hit


class Store(Protocol):
    """The papers of one query, or those that one service gave for ids."""

    state: QueryState

    def held(self) -> dict[str, bool]:
        """Returns the keys taken so far, each with whether asking again could add nothing."""

    def add(self, hits: Sequence[Hit]) -> None:
        """Keeps the papers together with `state`: both, or neither."""


@dataclass(slots=True)
class MemoryStore:
    hits: dict[str, Hit]  # may be shared, so that a later service's record replaces a bare title
    state: QueryState

    def held(self) -> dict[str, bool]:
        return {}

    def add(self, hits: Sequence[Hit]) -> None:
        self.hits |= {hit.key: hit for hit in hits}
