"""The place of each node in the hierarchy.

A concept has the thesaurus's parents. Any other node goes under its family, under what its own
words name, and under what its paper says that it is.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import networkx as nx

from kg.graph.thesaurus.concepts import Concept
from kg.link.drafts import DraftNode
from kg.link.hierarchy.descriptions import descriptions
from kg.link.hierarchy.phrases import PhraseReader
from kg.link.names.known import KnownNames
from kg.link.names.lexicon import Lexicon

_DESCRIPTIONS_READ = 3  # of the papers that name a node, the oldest


def link_broader(
    nodes: Sequence[DraftNode],
    known: KnownNames,
    lexicon: Lexicon,
    successors: Mapping[str, DraftNode | None],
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

    reader = PhraseReader(known, nodes, lexicon)
    upward: nx.DiGraph[DraftNode] = nx.DiGraph()
    upward.add_edges_from((node, node.family) for node in nodes if node.family)
    for node in placed:
        stated = [concepts[id] for id in node.concept.broader] if node.concept else None
        for parent in _derived(node, reader) if stated is None else stated:
            for above in nodes_of(parent) if isinstance(parent, Concept) else [parent]:
                if not _is_under(above, node, upward):
                    upward.add_edge(node, above)

    @cache
    def ancestors(node: DraftNode) -> set[DraftNode]:
        return nx.descendants(upward, node)

    for node, parents in upward.adjacency():
        is_derived = node.concept is None and len(parents) > 1
        implied = set().union(*map(ancestors, parents)) if is_derived else set()
        node.broader = tuple(each for each in parents if each is node.family or each not in implied)
    return placed[len(nodes) :]


def _is_under(node: DraftNode, other: DraftNode, upward: "nx.DiGraph[DraftNode]") -> bool:
    """Says whether a link from the other to the node would close a loop."""
    if node is other or node not in upward or other not in upward:
        return node is other
    return bool(upward.pred[other]) and other in nx.descendants(upward, node)


def _derived(node: DraftNode, reader: PhraseReader) -> Iterator[Concept | DraftNode]:
    if node.type == "Dataset" or node.family or not node.occurrences:
        return  # a dataset is under nothing but its family, and a version is placed with that
    first = node.occurrences[0]
    for text in dict.fromkeys([node.name.text, first.name.text]):  # a coined name, its long form
        yield from reader.parents_of_name(text, node, first.document)
    introducers = sorted(
        (o for o in node.occurrences if o.introduces), key=lambda o: o.document.age
    )
    for occurrence in introducers[:_DESCRIPTIONS_READ]:
        for phrase in descriptions(occurrence):
            yield from reader.parents_by_description(phrase, node, occurrence.document)
