import re

import pytest
import rdflib
from rdflib import OWL, RDF, RDFS, SH, SKOS, URIRef

import kg
from kg.rdf import terms, vocabulary
from kg.rdf.terms import KG


@pytest.fixture(scope="module")
def ontology():
    return rdflib.Graph().parse(vocabulary.ONTOLOGY / "kg.ttl")


@pytest.fixture(scope="module")
def shapes():
    return rdflib.Graph().parse(vocabulary.ONTOLOGY / "shapes.ttl")


def ours(graph):
    nodes = {node for triple in graph for node in triple if isinstance(node, URIRef)}
    return {node for node in nodes if str(node).startswith(vocabulary.KG)}


def test_every_term_has_a_label_and_a_definition_and_every_property_a_domain_and_range(ontology):
    for term in ours(ontology):
        is_class = (term, RDF.type, OWL.Class) in ontology
        for needed in [RDFS.label, RDFS.comment, *([] if is_class else [RDFS.domain, RDFS.range])]:
            assert len(set(ontology.objects(term, needed))) == 1, (term, needed)


def test_a_graph_uses_the_terms_of_the_ontology_and_no_others(field):
    graph = kg.open(field.path).rdflib()
    used = {*graph.predicates(), *graph.objects(None, RDF.type), *ours(graph)}
    assert set(map(str, used)) == vocabulary.terms() - {str(KG.Assertion), str(KG.skipped)}


def test_the_writer_cannot_spell_a_term_that_the_ontology_lacks():
    with pytest.raises(KeyError):
        _ = terms.kg.invents


def test_terms_are_aligned_with_other_vocabularies_but_never_equated(ontology, field):
    aligned = {*ontology.objects(None, SKOS.closeMatch), *ontology.objects(None, RDFS.subClassOf)}
    for host in ("linkedpaperswithcode.com", "w3id.org/cskg", "orkg.org", "semopenalex.org"):
        assert any(host in term for term in aligned)
    assert not {OWL.sameAs, OWL.equivalentClass} & set(ontology.predicates())
    same = kg.open(field.path).rdflib().objects(None, OWL.sameAs)
    assert {iri.split("/")[2] for iri in same} == {"orcid.org", "ror.org"}  # from identifiers


def test_the_shapes_cover_every_term_and_know_no_others(ontology, shapes):
    assert set(ontology.subjects(RDF.type, OWL.Class)) <= set(shapes.objects(None, SH.targetClass))
    assert ours(shapes) == ours(ontology)


def test_the_docs_name_every_term(ontology, root):
    named = re.findall(r"kg:(\w+)", (root / "docs/schema.md").read_text(encoding="utf-8"))
    assert {KG[name] for name in named} == ours(ontology)
