"""The spaCy pipeline. Importing this module registers its components."""

from pathlib import Path
from typing import Any, cast

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import compile_suffix_regex

from kg.extract import (  # noqa: F401
    abbreviations,
    claims,
    encoder,
    entities,
    relations,
    results,
    screen,
    sentences,
)


def make_nlp(model: Path | str | None = None) -> Language:
    nlp = spacy.blank("en")
    # Stock spaCy leaves the full stop on "Qwen3-8B." and "CIFAR-10-C.", as if they were initials.
    suffixes = compile_suffix_regex([*(nlp.Defaults.suffixes or ()), r"(?<=[\d-][A-Z])\."])
    tokenizer = cast(Any, nlp.tokenizer)
    tokenizer.suffix_search = suffixes.search
    tokenizer.max_cache_size = 200_000  # the stock 10,000 are full after a hundred abstracts
    for name in ("kg_screen", "kg_sentences", "kg_abbreviations"):
        nlp.add_pipe(name)
    nlp.add_pipe("kg_encoder", config={"model": str(model) if model else None})
    for name in ("kg_claims", "kg_entities", "kg_relations", "kg_results", "kg_cleaner"):
        nlp.add_pipe(name)
    return nlp


@Language.component("kg_cleaner")
def cleaner(doc: Doc) -> Doc:
    """Drops the hidden states, which weigh a hundred times as much as the rest of the `Doc`."""
    doc._.kg_reading = doc._.kg_anchors = None
    return doc
