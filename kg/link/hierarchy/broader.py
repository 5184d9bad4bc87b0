"""The place of each node in the hierarchy.

A concept has the thesaurus's parents. Any other node goes under its family, under what its own
words name, and under what its paper says that it is.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import networkx as nx

from kg.graph.thesaurus.concepts import Concept
from kg.link.drafts import DraftNode
from kg.link.hierarchy.phrases import Parent, PhraseReader
from kg.link.names.known import KnownNames
from kg.link.names.lexicon import Lexicon
from kg.reuse import Memo


def link_broader(
    nodes: Sequence[DraftNode],
    known: KnownNames,
    lexicon: Lexicon,
    successors: Mapping[str, DraftNode | None],
    memo: Memo,
) -> list[DraftNode]:
    """Sets each node's `broader`, and returns the concepts above them that no paper names.

    `successors` has for each concept that a correction merged or dropped the node in its place.
    """
    concepts = known.thesaurus.concepts
    of_concept = {node.concept.id: node for node in nodes if node.concept}
    placed = list(nodes)

    def nodes_of(concept: Concept) -> Iterator[DraftNode]:
        if concept.id not in successors:
            if concept.id not in of_concept:
                of_concept[concept.id] = DraftNode.of([], lexicon, concept)
                of_concept[concept.id].unnamed = True
                placed.append(of_concept[concept.id])
            yield of_concept[concept.id]
        elif successor := successors[concept.id]:
            yield successor
        else:
            yield from (node for parent in concept.broader for node in nodes_of(concepts[parent]))

    reader = PhraseReader(known, nodes, lexicon, memo)
    wanted: dict[DraftNode, list[DraftNode]] = {}
    for node in placed:
        if node.concept:
            stated: Sequence[Parent] = [concepts[id] for id in node.concept.broader]
        elif node.type == "Dataset" or node.family or not node.occurrences:
            stated = ()  # a dataset is under nothing but its family, and a version goes with that
        else:
            stated = reader.parents(node)
        parents = [node.family] if node.family else []
        for parent in stated:
            parents += nodes_of(parent) if isinstance(parent, Concept) else [parent]
        if parents:
            wanted[node] = list(dict.fromkeys(parents)) if len(parents) > 1 else parents

    # Only a node that is a parent can close a loop, and few are.
    upward: nx.DiGraph[DraftNode] = nx.DiGraph()
    upward.add_nodes_from({parent for parents in wanted.values() for parent in parents})
    upward.add_edges_from((node, node.family) for node in list(upward) if node.family)
    for node in filter(upward.has_node, wanted):
        for above in wanted[node]:
            if not _is_under(above, node, upward):
                upward.add_edge(node, above)
        wanted[node] = list(upward[node])

    @cache
    def ancestors(node: DraftNode) -> set[DraftNode]:
        return nx.descendants(upward, node)

    for node, parents in wanted.items():
        if node.concept is None and len(parents) > 1:
            implied = set().union(*map(ancestors, parents))
            node.broader = tuple([p for p in parents if p is node.family or p not in implied])
        else:
            node.broader = tuple(parents)
    return placed[len(nodes) :]


def _is_under(node: DraftNode, other: DraftNode, upward: "nx.DiGraph[DraftNode]") -> bool:
    """Says whether a link from the other to the node would close a loop."""
    return node is other or (bool(upward.pred[other]) and other in nx.descendants(upward, node))
