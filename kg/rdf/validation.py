"""A graph against `shapes.ttl`.

pySHACL needs its data in memory. No shape looks further than the classes of a node's neighbours,
so a graph of any size can be checked a batch of nodes at a time.
"""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyshacl
import rdflib
from pyoxigraph import BlankNode, Literal, NamedNode, Quad, RdfFormat, Store
from rdflib.namespace import RDF, SH

from kg.errors import KgError
from kg.rdf.terms import rdflib_term, rdflib_triples
from kg.rdf.vocabulary import ONTOLOGY

Subject = NamedNode | BlankNode

_BATCH = 5000
_TYPE = NamedNode(str(RDF.type))
_LARGE_FILE = 15_000_000  # bytes; a larger one is loaded to disk


@dataclass(frozen=True, slots=True)
class Violation:
    node: rdflib.term.Node
    rule: str
    path: rdflib.URIRef | None
    found: tuple[rdflib.term.Node, ...]  # the value at fault or, for a count, all that there are


@contextmanager
def loaded(file: Path) -> Iterator[Store]:
    syntax = RdfFormat.from_extension(file.suffix[1:].lower())
    if syntax is None:
        raise KgError(f"{file} does not end in .ttl, .nt, .jsonld, .rdf or .xml. Rename it.")
    with TemporaryDirectory(prefix="kg-", ignore_cleanup_errors=True) as folder:
        store = Store(folder) if file.stat().st_size > _LARGE_FILE else Store()
        try:
            with file.open("rb") as data:
                data.seek(3 if data.read(3) == b"\xef\xbb\xbf" else 0)
                store.bulk_load(data, syntax, base_iri=file.resolve().as_uri())
        except SyntaxError as error:
            raise KgError(f"{file} is not valid {syntax.name}: {error.msg}") from None
        yield store


def holds_a_graph(store: Store) -> bool:
    """Returns whether any shape applies to the data. Data that none applies to would conform."""
    classes = _shapes().objects(None, SH.targetClass)
    return any(any(store.quads_for_pattern(None, _TYPE, NamedNode(str(c)))) for c in classes)


def subjects(store: Store, most: int | None) -> list[Subject]:
    """Returns the first subjects. On disk they are in hash order, so these are a fair sample."""
    found: Any = store.query("SELECT DISTINCT ?node { ?node ?property ?value }")
    return [row[0] for row in islice(found, most)]


def violations(
    store: Store, nodes: Sequence[Subject], advance: Callable[[], None] = lambda: None
) -> Iterator[Violation]:
    # rdflib logs a traceback for each ill-typed literal. The shapes report those.
    logging.getLogger("rdflib.term").setLevel(logging.ERROR)
    for start in range(0, len(nodes), _BATCH):
        yield from _check(store, nodes[start : start + _BATCH], advance)


def _shapes() -> rdflib.Graph:
    return rdflib.Graph().parse(data=(ONTOLOGY / "shapes.ttl").read_bytes(), format="turtle")


def _check(store: Store, nodes: Sequence[Subject], advance: Callable[[], None]) -> list[Violation]:
    shapes = _shapes()
    backward = [NamedNode(str(path)) for path in shapes.objects(None, SH.inversePath)]
    data = rdflib.Graph()
    data.addN((*triple, data) for triple in rdflib_triples(_surroundings(store, nodes, backward)))

    # Neighbours are there only in part, so the shapes must aim at the batch and not at classes.
    shapes_of = defaultdict(list)
    for shape, kind in shapes.subject_objects(SH.targetClass):
        shapes_of[kind].append(shape)
    shapes.remove((None, SH.targetClass, None))
    for node in map(rdflib_term, nodes):
        for kind in data.objects(node, RDF.type):
            shapes.addN((shape, SH.targetNode, node, shapes) for shape in shapes_of[kind])

    _, report, _ = pyshacl.validate(data, shacl_graph=shapes, inplace=True)
    for _ in nodes:
        advance()
    found = {_violation(report, result, data) for result in report.objects(None, SH.result)}
    return sorted(found, key=repr)


def _surroundings(store: Store, nodes: Sequence[Subject], backward: list[NamedNode]) -> list[Quad]:
    quads = [quad for node in nodes for quad in store.quads_for_pattern(node, None, None)]
    neighbours: set[Any] = {quad.object for quad in quads if not isinstance(quad.object, Literal)}
    for node in nodes:
        for path in backward:
            for quad in store.quads_for_pattern(None, path, node):
                quads.append(quad)
                neighbours.add(quad.subject)
    for neighbour in neighbours.difference(nodes):
        quads += store.quads_for_pattern(neighbour, _TYPE, None)
    return quads


def _violation(report: rdflib.Graph, result: rdflib.term.Node, data: rdflib.Graph) -> Violation:
    node, path, value, rule = (
        report.value(result, part)
        for part in (SH.focusNode, SH.resultPath, SH.value, SH.resultMessage)
    )
    assert node is not None
    path = path if isinstance(path, rdflib.URIRef) else None
    if value is None:
        found = tuple(sorted(data.objects(node, path), key=str)) if path else ()
    else:
        found = () if value == node and not path else (value,)
    return Violation(node, str(rule), path, found)


def explanation(violation: Violation, names: rdflib.namespace.NamespaceManager) -> str:
    def written(term: rdflib.term.Node) -> str:
        text = term.n3(names)
        return text if len(text) <= 100 else text[:100] + "…"

    lines = [written(violation.node), f"  {violation.rule}"]
    values = ", ".join(map(written, violation.found[:5]))
    if violation.path:
        path = written(violation.path)
        lines.append(f"  It has {path} {values}." if values else f"  It has no {path}.")
    elif values:
        lines.append(f"  The fault is with {values}.")
    return "\n".join(lines)
