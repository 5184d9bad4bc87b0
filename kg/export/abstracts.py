"""How much of the abstracts an output holds. They belong to their publishers or authors."""

from typing import Literal

from kg.graph.records import LinkedPaper
from kg.records import replace

Abstracts = Literal["whole", "cited", "none"]

_NAMES_IN_A_LABEL = 3


def abstracts_kept(whole: bool, cited: bool) -> Abstracts:
    """Returns what the user's two options ask for."""
    return "cited" if cited else "whole" if whole else "none"


def without_text(linked: LinkedPaper) -> LinkedPaper:
    """Returns the paper with its facts and their offsets, and no abstract to quote.

    A paper without a title may be labelled by words of its abstract. It gets a label of names.
    """
    label, entities = linked.label, linked.extraction.entities
    if not linked.paper.title and not any(label in entity.names for entity in entities):
        main = sorted(entities, key=lambda entity: -len(entity.mentions))[:_NAMES_IN_A_LABEL]
        label = f"Untitled: {', '.join(e.names[0] for e in main) or linked.paper.id}"
    found = linked.extraction
    if found.skipped:  # after the colon stands an error's message, which may quote the text
        found = replace(found, skipped=found.skipped.partition(":")[0])
    return replace(linked, label=label, paper=replace(linked.paper, abstract=""), extraction=found)
