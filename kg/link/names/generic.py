"""What extraction takes for an entity, and is only a generic word or a symbol."""

import re

from kg.link.names.known import WORD, KnownNames
from kg.link.names.lexicon import Lexicon, Name
from kg.link.reindex import merged
from kg.records import Entity, Extraction

_FORMULA = re.compile(r"[\^_=<>≤≥√∑|\\(⁻]|^[\W\d]*[A-Za-z\u0370-\u03ff]?$|^[ΔΣ]")


def without_generic(extraction: Extraction, known: KnownNames, lexicon: Lexicon) -> Extraction:
    kept: list[int | None] = []
    for at, entity in enumerate(extraction.entities):
        for text in entity.names:
            if not _names_nothing(lexicon[text], entity, known):
                kept.append(at)
                break
        else:
            kept.append(None)
    return merged(extraction, kept)[0] if None in kept else extraction


def _names_nothing(name: Name, entity: Entity, known: KnownNames) -> bool:
    # Capitals or the paper's own claim make a name of any word, as of MIRAGE.
    may_be_a_name = entity.role == "introduces" or entity.type in ("Model", "Dataset")
    if name.key in known.generic:
        return not name.marked and (name.text.islower() or not may_be_a_name)
    if WORD.search(name.text) or not _FORMULA.search(name.text):
        return False
    is_versioned = may_be_a_name and entity.type != "Metric" and name.text[-1:].isdigit()  # π_0.5
    return name.key not in known.symbols and not (is_versioned and len(name.words) == 2)
