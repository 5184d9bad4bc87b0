"""What may be called new: only that whose words stand in no earlier paper."""

from kg.answers.records import Reader
from kg.graph.arrays import Mask
from kg.graph.matrix import GraphArrays
from kg.graph.search_index import SearchIndex


class Novelty:
    """Papers go by their numbers. Words match by their stems, in any case."""

    def __init__(self, graph: Reader, arrays: GraphArrays, recent: Mask) -> None:
        self._graph, self._index = graph, SearchIndex(graph)
        self._dates, self._recent = arrays.dates, recent

    def is_first(self, paper: int, text: str, node: str = "") -> bool:
        """Says whether no paper that may be older than this one has the text or names the node."""
        first, last = self._dates.first, self._dates.last
        older = (last > 0) & (last < first[paper])
        later = (last[paper] > 0) & (first > last[paper])
        return not (self._having(text, node) & (older | ~(self._recent | later))).any()

    def is_unseen(self, text: str, node: str = "") -> bool:
        """Says whether only recent papers have the text or name the node."""
        return not (self._having(text, node) & ~self._recent).any()

    def is_new(self, paper: int, text: str, node: str = "") -> bool:
        """Says whether the paper is the first with it, and the graph did not have it before."""
        return self.is_unseen(text, node) and self.is_first(paper, text, node)

    def _having(self, text: str, node: str) -> Mask:
        having = self._index.with_any([text])
        having[self._graph.paper_numbers(node)] = True
        return having
