"""The rdflib terms that the graph is written in. A term outside its namespace raises."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import pyoxigraph
import rdflib
from rdflib.namespace import ClosedNamespace, DefinedNamespace

from kg.rdf import vocabulary

KG = ClosedNamespace(
    vocabulary.KG,
    [
        iri.removeprefix(vocabulary.KG)
        for iri in vocabulary.terms()
        if iri.startswith(vocabulary.KG)
    ],
)


def empty_graph(prefixes: dict[str, str]) -> rdflib.Graph:
    graph = rdflib.Graph(bind_namespaces="none")
    for prefix, namespace in prefixes.items():
        graph.bind(prefix, namespace)
    return graph


def rdflib_term(term: Any) -> rdflib.term.Node:
    if isinstance(term, pyoxigraph.NamedNode):
        return rdflib.URIRef(term.value)
    if not isinstance(term, pyoxigraph.Literal):
        return rdflib.BNode(str(term).removeprefix("_:"))
    if term.language or term.datatype.value == str(rdflib.XSD.string):
        return rdflib.Literal(term.value, lang=term.language)
    return rdflib.Literal(term.value, datatype=term.datatype.value)


def rdflib_triples(
    quads: Iterable[pyoxigraph.Quad],
) -> Iterator[tuple[rdflib.term.Node, rdflib.term.Node, rdflib.term.Node]]:
    convert = cache(rdflib_term)
    for quad in quads:
        yield convert(quad.subject), convert(quad.predicate), convert(quad.object)


PREFIXES = empty_graph(vocabulary.NAMESPACES).namespace_manager


class _PrefixedNames:
    """Gives a namespace's terms as Turtle, each made once, as a graph uses them by the million."""

    def __init__(self, namespace: ClosedNamespace | type[DefinedNamespace]) -> None:
        self._namespace = namespace

    def __getattr__(self, name: str) -> str:
        prefixed = self._namespace[name].n3(PREFIXES)
        setattr(self, name, prefixed)
        return prefixed


kg = _PrefixedNames(KG)
dcterms = _PrefixedNames(rdflib.DCTERMS)
foaf = _PrefixedNames(rdflib.FOAF)
owl = _PrefixedNames(rdflib.OWL)
prov = _PrefixedNames(rdflib.PROV)
rdf = _PrefixedNames(rdflib.RDF)
rdfs = _PrefixedNames(rdflib.RDFS)
skos = _PrefixedNames(rdflib.SKOS)
void = _PrefixedNames(rdflib.VOID)
