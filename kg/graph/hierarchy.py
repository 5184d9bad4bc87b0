"""The hierarchy of entities, as networkx graphs with an edge from each node to those above it."""

from collections.abc import Iterable

import networkx as nx

from kg.graph.columns import NodeColumns
from kg.graph.thesaurus.concepts import Concept, Thesaurus


class Hierarchy:
    """Follows `broader`, which includes each variant's family. Nodes go by their numbers."""

    def __init__(self, nodes: NodeColumns) -> None:
        links = [(node, parent) for node, above in enumerate(nodes.broader) for parent in above]
        self.upward = nx.DiGraph(links)

    def narrower(self, node: int) -> list[int]:
        """Returns the nodes directly under a node."""
        return list(self.upward.predecessors(node)) if node in self.upward else []

    def descendants(self, node: int) -> set[int]:
        """Returns the nodes under a node at any depth, without itself."""
        return nx.ancestors(self.upward, node) if node in self.upward else set()

    def ancestors(self, node: int) -> set[int]:
        """Returns the nodes above a node at any height, without itself."""
        return nx.descendants(self.upward, node) if node in self.upward else set()


def concepts_under(thesaurus: Thesaurus, ids: Iterable[str]) -> list[Concept]:
    """Returns these concepts and all under them, whether or not papers name them."""
    concepts = thesaurus.concepts
    downward = nx.DiGraph([(up, each.id) for each in concepts.values() for up in each.broader])
    tops = [top for top in ids if top in concepts]
    downward.add_nodes_from(tops)
    return [concepts[each] for layer in nx.bfs_layers(downward, tops) for each in sorted(layer)]


def ancestor_pairs(nodes: NodeColumns) -> list[tuple[int, int]]:
    """Returns a pair of numbers for each node and each family above it, at any height."""
    upward = nx.DiGraph([edge for edge in enumerate(nodes.variant_of) if edge[1] >= 0])
    return [(node, family) for node in upward for family in nx.descendants(upward, node)]
