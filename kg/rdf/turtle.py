"""Lays out terms as Turtle statements, a subject at a time.

No library's serialiser fits. rdflib's holds the whole graph in memory, and takes some thirty times
as long. `pyoxigraph.serialize` needs an object for each triple: given finished terms, it takes 0.8
times as long as making the terms and writing them takes here. It also declares the prefixes anew in
each call, while `load.py` needs each paper's text by itself to patch the store.
"""

import re
from collections.abc import Mapping

from rdflib import URIRef

from kg.rdf.vocabulary import INSTANCE_KINDS

_PLAIN_ID = re.compile(rf"({'|'.join(INSTANCE_KINDS)})/(\w(?:[\w.-]*[\w-])?)", re.ASCII)

Objects = str | list[str]


class TurtleWriter:
    """Collects statements and counts their triples."""

    def __init__(self, base: str) -> None:
        self.base = base
        self.triples = 0
        self._blocks: list[str] = []

    def iri(self, instance_id: str) -> str:
        """Returns the IRI of a paper, an entity or a part of one, with a prefix if it can."""
        if plain := _PLAIN_ID.fullmatch(instance_id):
            return f"{plain[1]}:{plain[2]}"
        return URIRef(self.base + instance_id).n3()

    def describe(self, subject: str, properties: Mapping[str, Objects]) -> None:
        """Adds a subject's triples, and leaves out properties without a value."""
        lines = []
        for predicate, objects in properties.items():
            if objects:
                if isinstance(objects, list):
                    self.triples += len(objects) - 1
                    objects = ", ".join(objects)
                lines.append(f"{predicate} {objects}")
        self.triples += len(lines)
        self._blocks.append(subject + " " + " ;\n  ".join(lines) + " .\n")

    def flush(self) -> bytes:
        """Returns the text of what was described since the last call."""
        text = "".join(self._blocks) + "\n"
        self._blocks.clear()
        return text.encode()


def prefix_lines(prefixes: Mapping[str, str]) -> bytes:
    return "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in prefixes.items()).encode()
