"""A graph with every kind of node and awkward text, and its facts as the RDF has them."""

from collections import Counter

import pytest
from rdflib import RDF, RDFS, SKOS, Graph

from kg.graph.iris import slug
from kg.graph.thesaurus.reading import shipped_thesaurus
from kg.link.linker import link
from kg.rdf.terms import KG
from kg.records import RELATION_TYPES, RESULT_PARTS, ROLES, Authorship, Organization, replace
from tests.rdf.field import PAPERS, publish, told

TEXT = 'a "quoted" word, C:\\new\\" and\r\na line; more 🦉 中文 ends in \\'
FORMULA = "=HYPERLINK(1)"
TEAM = f"The {TEXT} Team"
_sentences = [
    ("gap", f"{FORMULA} fails on {TEXT}"),
    (
        "result",
        f"On Llama-2 and Llama-2-7B, Owl;Net gains 1,200.5 or 5-10 and −3 on NA, for {TEXT}",
    ),
]
_names = [
    ("Owl;Net", "Model", "introduces"),
    ("Llama-2-7B", "Model", "uses"),
    ("Llama-2", "Model", "uses"),
    ("NA", "Dataset", "uses"),
    (FORMULA, "Task", "uses"),
]
_values = [(value, "change", "Owl;Net", None, "NA", {}) for value in ("1,200.5", "5-10", "−3")]
_places = (Organization(f"University of {TEXT}"), Organization(FORMULA))
_people = ('Ann "Nan" O\'Lee', TEAM, TEAM)
_paper, _found = told(
    "odd", TEXT, _sentences, _names, [("Owl;Net", "evaluatedOn", "NA")], _values,
    authors=_people, authorships=tuple(Authorship(name, (), _places) for name in _people),
    keywords=(TEXT, FORMULA), venue=TEXT, references=("https://doi.org/10.1000/abc<1>",),
)  # fmt: skip
_twice = replace(_found.results[0], system=None)  # one number may stand for two results
ODD = (_paper, replace(_found, results=(*_found.results, _twice)))

CLASSES = ("Paper", "Entity", "Claim", "Gap", "Result", "Person", "Organization")
LINKS = (
    *("variantOf", "makesClaim", "statesGap", "reports", "involves", *RESULT_PARTS),
    *("author", "affiliation", "institution", "cites"),
)


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    papers = [(slug(paper.id), paper, found) for paper, found in (*PAPERS, ODD)]
    return publish(link(papers, (), 0, shipped_thesaurus()), tmp_path_factory.mktemp("awkward"))


@pytest.fixture(scope="session")
def tables(run_kg, awkward, tmp_path_factory):
    place = tmp_path_factory.mktemp("awkward") / "tables"
    run_kg("export", "--format", "csv", "-o", place, "--dir", awkward.path)
    return place


@pytest.fixture(scope="session")
def rdf(awkward):
    return Graph().parse(awkward.turtle)


def nodes_in(rdf):
    """Each node's IRI with its class."""
    return Counter((str(n), name) for name in CLASSES for n in rdf.subjects(RDF.type, KG[name]))


def edges_in(rdf):
    """Each edge's start, type and end. A role or a relation counts once for each of its papers."""
    terms = {name: KG[name] for name in LINKS} | {"broader": SKOS.broader}
    edges = [(a, name, b) for name, term in terms.items() for a, b in rdf.subject_objects(term)]
    for name in (*ROLES, *RELATION_TYPES):
        for each in rdf.subjects(RDF.predicate, KG[name]):
            edges.append((rdf.value(each, RDF.subject), name, rdf.value(each, RDF.object)))
    return Counter(tuple(map(str, edge)) for edge in edges)


def label_in(rdf, node):
    return str(rdf.value(node, RDFS.label) or "")
