"""Lays out terms as Turtle statements, a subject at a time.

No library's serialiser fits. rdflib's holds the whole graph in memory, and takes some thirty times
as long. `pyoxigraph.serialize` needs an object for each triple: given finished terms, it takes 0.8
times as long as making the terms and writing them takes here. It also declares the prefixes anew in
each call, while an update needs each paper's text by itself.
"""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from rdflib import URIRef

from kg.rdf.vocabulary import INSTANCE_KINDS

_PLAIN_ID = re.compile(rf"({'|'.join(INSTANCE_KINDS)})/(\w(?:[\w.-]*[\w-])?)", re.ASCII)
_NEXT_LINE = " ;\n  "

Objects = str | list[str]


class Text(NamedTuple):
    data: bytes
    triples: int


class TurtleWriter:
    """Collects statements and counts their triples, from one `flush` to the next."""

    def __init__(self, base: str) -> None:
        self.base = base
        self.triples = 0
        self._blocks: list[str] = []
        self.iri = lru_cache(maxsize=1 << 15)(self._iri)

    def _iri(self, instance_id: str) -> str:
        """Returns the IRI of a paper, an entity or a part of one, with a prefix if it can."""
        if plain := _PLAIN_ID.fullmatch(instance_id):
            return f"{plain[1]}:{plain[2]}"
        return URIRef(self.base + instance_id).n3()

    def part_iris(self, paper_id: str) -> Callable[[str, object], str]:
        """Returns what gives a paper's part its IRI, from its kind and a suffix of plain signs."""
        slug = paper_id.removeprefix("paper/")
        if _PLAIN_ID.fullmatch(f"{paper_id}_0"):
            return lambda kind, suffix: f"{kind}:{slug}_{suffix}"
        return lambda kind, suffix: self.iri(f"{kind}/{slug}_{suffix}")

    def describe(self, subject: str, properties: Mapping[str, Objects]) -> None:
        """Adds a subject's triples, and leaves out properties without a value."""
        lines = []
        for predicate, objects in properties.items():
            if objects:
                if isinstance(objects, list):
                    self.triples += len(objects) - 1
                    objects = ", ".join(objects)
                lines.append(f"{predicate} {objects}")
        self.state(subject, lines)

    def state(self, subject: str, lines: list[str]) -> None:
        """Adds a subject's triples, each given as its predicate and object."""
        self.triples += len(lines)
        self._blocks.append(f"{subject} {_NEXT_LINE.join(lines)} .\n")

    def flush(self) -> Text:
        """Returns the text of what was described since the last call."""
        self._blocks.append("\n")
        text = Text("".join(self._blocks).encode(), self.triples)
        self._blocks, self.triples = [], 0
        return text


def statements(text: bytes) -> list[bytes]:
    """Returns the statements of a writer's text, in which no term holds a line break."""
    return [statement + b" .\n" for statement in text.split(b" .\n")[:-1]]


def prefix_lines(prefixes: Mapping[str, str]) -> bytes:
    return "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in prefixes.items()).encode()
