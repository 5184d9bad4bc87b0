"""What a paper's records say, as triples. None of it waits for extraction or linking."""

from datetime import date
from functools import lru_cache
from urllib.parse import quote, unquote

from rdflib import XSD

from kg.graph.records import LinkedPaper
from kg.rdf.literals import distinct, string, strings, typed, web_iri
from kg.rdf.people import same_as
from kg.rdf.terms import dcterms, foaf, kg, owl
from kg.rdf.turtle import TurtleWriter
from kg.read.identifiers import find_arxiv, without_version


def write_record(linked: LinkedPaper, turtle: TurtleWriter) -> None:
    paper, iri = linked.paper, turtle.iri
    turtle.describe(
        iri(linked.id),
        {
            "a": kg.Paper,
            dcterms.title: string(paper.title),
            dcterms.creator: strings(paper.authors),
            kg.author: list(map(iri, linked.authors)),
            kg.institution: list(map(iri, linked.institutions)),
            dcterms.issued: _issued(paper.date, paper.year),
            kg.year: "" if paper.year is None else str(paper.year),
            kg.venue: string(paper.venue),
            kg.category: strings(paper.categories),
            kg.keyword: strings(paper.keywords),
            kg.cites: list(map(iri, linked.cites)),
            dcterms.references: distinct(web_iri(r) for r in paper.references if " " not in r),
            kg.citationCount: "" if paper.citation_count is None else str(paper.citation_count),
            owl.sameAs: same_as(paper.outside_ids),
            dcterms.identifier: string(paper.id),
            kg.citationKey: string(paper.key),
            kg.doi: paper.doi and web_iri(_doi_address(paper.doi)),
            kg.arxiv: _arxiv(linked),
            foaf.page: web_iri(paper.url),
            kg.code: distinct(map(web_iri, paper.code)),
            dcterms.abstract: string(paper.abstract),
        },
    )


@lru_cache(maxsize=4096)
def _issued(written: str, year: int | None) -> str:
    """Returns the date of publication, as exact as the source gives it."""
    for datatype, filler in ((XSD.date, ""), (XSD.gYearMonth, "-01")):
        try:
            if date.fromisoformat(written + filler).isoformat() == written + filler:
                return typed(written, datatype)
        except ValueError:
            continue
    return typed(f"{year:04}", XSD.gYear) if year and 0 < year < 10000 else ""


def _doi_address(doi: str) -> str:
    """Returns the DOI as an address in lower case, as OpenAlex writes it."""
    return "https://doi.org/" + quote(doi.lower(), safe="/:;()", errors="replace")


def _arxiv(linked: LinkedPaper) -> str:
    identity = unquote(linked.id.removeprefix("paper/")).replace("arxiv-", "arxiv:", 1)
    found = find_arxiv(identity, linked.paper.id, linked.paper.url, linked.paper.doi)
    return found and web_iri(f"https://arxiv.org/abs/{without_version(found)}")
