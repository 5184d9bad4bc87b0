"""The place of each node in the hierarchy."""

from collections.abc import Sequence

from kg.graph.thesaurus.concepts import Thesaurus
from kg.link.drafts import DraftNode
from kg.link.names.lexicon import Lexicon


def link_broader(
    nodes: Sequence[DraftNode], thesaurus: Thesaurus, lexicon: Lexicon
) -> list[DraftNode]:
    """Sets each node's `broader`, and returns the concepts above them that no paper names."""
    of_concept: dict[str, DraftNode] = {}
    for node in sorted(nodes, key=lambda node: -len(node.occurrences)):
        concept = thesaurus.always.get(node.name.key)
        if concept and concept.id not in of_concept:
            node.concept, of_concept[concept.id] = concept, node
    placed = list(nodes)
    for node in placed:
        for parent in node.concept.broader if node.concept else ():
            if parent not in of_concept:
                each = thesaurus.concepts[parent]
                above = DraftNode([], lexicon[each.label], each.label, each.type, concept=each)
                of_concept[parent] = above
                placed.append(above)
            node.broader += (of_concept[parent],)
        if node.family and not node.concept:
            node.broader = (node.family,)
    return placed[len(nodes) :]
