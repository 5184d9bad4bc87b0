"""The families of entities, as a networkx graph with an edge from each variant to its family."""

import networkx as nx

from kg.graph.columns import NodeColumns


def ancestor_pairs(nodes: NodeColumns) -> list[tuple[int, int]]:
    """Returns a pair of numbers for each node and each family above it, at any height."""
    upward = nx.DiGraph([edge for edge in enumerate(nodes.variant_of) if edge[1] >= 0])
    return [(node, family) for node in upward for family in nx.descendants(upward, node)]
