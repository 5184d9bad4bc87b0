"""The graph in any RDF syntax, streamed from the store."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, BinaryIO

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, Store, serialize

from kg.export.abstracts import Abstracts
from kg.folder import Generation
from kg.graph.records import LinkedPaper
from kg.rdf import formats
from kg.rdf.store import reading
from kg.rdf.vocabulary import NAMESPACES, prefixes
from kg.words import printable

_ABSTRACT = NamedNode(NAMESPACES["dcterms"] + "abstract")
_COUNT = NamedNode(NAMESPACES["void"] + "triples")
_LABEL = NamedNode(NAMESPACES["rdfs"] + "label")
_TEXT = NamedNode(NAMESPACES["kg"] + "text")
# Without any kg:text, the shapes would fail and the ready-made questions would find nothing.
_LEFT_OUT = Literal("[left out]")


def write_triples(
    generation: Generation,
    format: str,
    out: BinaryIO,
    abstracts: Abstracts = "whole",
    papers: Iterable[LinkedPaper] = (),
) -> None:
    """Writes the store's triples. With no abstracts, `papers` gives untitled ones their labels."""
    syntax = RdfFormat.from_media_type(formats.TRIPLES[format])
    base = generation.settings.base
    with reading(generation.store) as store:
        quads: Iterable[Quad] = store if abstracts == "whole" else _without_abstracts(store)
        if abstracts == "none":
            labels = {NamedNode(base + p.id): p.label for p in papers if not p.paper.title}
            quads = _without_sentences(quads, labels)
        serialize(quads, out, syntax, prefixes=prefixes(base))


def _without_abstracts(store: Store) -> Iterator[Quad]:
    left_out = sum(1 for _ in store.quads_for_pattern(None, _ABSTRACT, None))
    for quad in store:
        predicate = quad.predicate
        if predicate == _COUNT:
            yield Quad(quad.subject, predicate, Literal(int(quad.object.value) - left_out))
        elif predicate != _ABSTRACT:
            yield quad


def _without_sentences(quads: Iterable[Quad], labels: Mapping[Any, str]) -> Iterator[Quad]:
    for quad in quads:
        predicate = quad.predicate
        if predicate == _TEXT:
            yield Quad(quad.subject, predicate, _LEFT_OUT)
        elif predicate == _LABEL and (label := labels.get(quad.subject)):
            yield Quad(quad.subject, predicate, Literal(printable(label)))
        else:
            yield quad
