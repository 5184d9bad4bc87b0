"""The sentence that shows why a paper is in a group."""

from kg.graph.evidence import role_sentence, sentence_text
from kg.graph.records import LinkedPaper
from kg.records import ENTITY_TYPES
from kg.trends.findings.landscape import CLAIM
from kg.trends.series import Group


def quote(paper: LinkedPaper, group: Group) -> str:
    """Returns the sentence, if there is one. For a theme it is the paper's contribution."""
    if group.type in ENTITY_TYPES:
        naming = (n for n, node in enumerate(paper.nodes) if group.id.endswith(node))
        sentence = next((role_sentence(paper, entity) for entity in naming), None)
    else:
        kind = group.label if group.type == CLAIM else "contribution"
        sentences = enumerate(paper.extraction.sentences)
        sentence = next((n for n, each in sentences if each.kind == kind), None)
    return "" if sentence is None else sentence_text(paper, sentence)
