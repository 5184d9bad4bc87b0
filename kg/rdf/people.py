"""Authors and institutions as triples, with their IRIs in the registries that identify them."""

from collections.abc import Iterable

from kg.graph.records import Author, Institution
from kg.rdf.literals import distinct, string, strings, web_iri
from kg.rdf.terms import foaf, kg, owl, rdfs, skos
from kg.rdf.turtle import Objects, TurtleWriter
from kg.read.details.iris import OPENALEX, ORCID, ROR


def write_author(author: Author, turtle: TurtleWriter) -> None:
    properties = _described(author, kg.Organization if author.is_group else kg.Person)
    if author.institutions:
        properties[kg.affiliation] = list(map(turtle.iri, author.institutions))
    turtle.describe(turtle.iri(author.id), properties)


def write_institution(institution: Institution, turtle: TurtleWriter) -> None:
    turtle.describe(turtle.iri(institution.id), _described(institution, kg.Organization))


def same_as(iris: Iterable[str]) -> list[str]:
    """Returns the IRIs that stand for the thing itself, and not for a web page about it."""
    return distinct(web_iri(iri) for iri in iris if iri.startswith((ORCID, OPENALEX, ROR)))


def _described(node: Author | Institution, kind: str) -> dict[str, Objects]:
    label = string(node.label) or string(node.id)
    properties: dict[str, Objects] = {"a": kind, rdfs.label: label}
    if node.spellings:
        properties[skos.altLabel] = [other for other in strings(node.spellings) if other != label]
    if node.iris:
        same = properties[owl.sameAs] = same_as(node.iris)
        properties[foaf.page] = [
            iri for iri in distinct(map(web_iri, node.iris)) if iri not in same
        ]
    return properties
