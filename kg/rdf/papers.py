"""A paper as triples: its metadata, roles, claims, gaps and results, and the evidence for each."""

from collections import defaultdict
from datetime import date
from functools import lru_cache
from hashlib import blake2b
from urllib.parse import quote, unquote

from rdflib import XSD

from kg.graph.evidence import (
    relation_sentence,
    result_sentence,
    role_sentence,
    sentences_naming,
)
from kg.graph.records import LinkedPaper
from kg.rdf.literals import distinct, number_or_words, probability, string, strings, typed, web_iri
from kg.rdf.people import same_as
from kg.rdf.terms import dcterms, foaf, kg, owl, prov, rdf, rdfs
from kg.rdf.turtle import Objects, TurtleWriter
from kg.read.identifiers import find_arxiv, without_version
from kg.records import CLAIM_KINDS

_A_STATEMENT = f"a {kg.Statement}"


def write_paper(linked: LinkedPaper, turtle: TurtleWriter) -> None:
    """Writes one paper. Its parts' IRIs derive from its own, so no other paper changes them."""
    _PaperTriples(linked, turtle).write()


class _PaperTriples:
    def __init__(self, linked: LinkedPaper, turtle: TurtleWriter) -> None:
        self._linked, self._found, self._turtle = linked, linked.extraction, turtle
        self._paper = turtle.iri(linked.id)
        self._derived = f"{prov.wasDerivedFrom} {self._paper}"
        self._slug = linked.id.removeprefix("paper/")
        self._part = turtle.part_iris(linked.id)
        self._entities = [turtle.iri(node) for node in linked.nodes]
        self._label = string(linked.label) or string(self._slug)
        abstract = linked.paper.abstract
        self._sentences = [string(abstract[s.start : s.end]) for s in self._found.sentences]
        self._named_in: dict[int, list[int]] = defaultdict(list)
        for index, entity in enumerate(self._found.entities):
            for sentence in sentences_naming(self._found, entity):
                self._named_in[sentence].append(index)
        self._links: dict[str, list[str]] = defaultdict(list)
        self._statements: dict[str, list[str]] = {}
        self._parts: dict[str, dict[str, Objects]] = {}

    def write(self) -> None:
        self._add_roles()
        self._add_relations()
        self._add_claims_and_gaps()
        self._add_results()
        self._turtle.describe(self._paper, {**self._metadata(), **self._links})
        for subject, lines in self._statements.items():
            self._turtle.state(subject, lines)
        for subject, properties in self._parts.items():
            self._turtle.describe(subject, properties)

    def _metadata(self) -> dict[str, Objects]:
        linked, paper, iri = self._linked, self._linked.paper, self._turtle.iri
        return {
            "a": kg.Paper,
            rdfs.label: self._label,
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
            kg.arxiv: _arxiv(self._linked),
            foaf.page: web_iri(paper.url),
            kg.code: distinct(map(web_iri, paper.code)),
            dcterms.abstract: string(paper.abstract),
            # After the colon stands an error's message, which may quote the text.
            kg.skipped: string((self._found.skipped or "").partition(":")[0]),
        }

    def _add_roles(self) -> None:
        self._links[kg.about] = self._entities
        for index, entity in enumerate(self._found.entities):
            role, name = getattr(kg, entity.role), self._entities[index]
            self._links[role].append(name)
            sentence = role_sentence(self._linked, index)
            self._add_statement(self._paper, role, name, sentence, entity.role_confidence)

    def _add_relations(self) -> None:
        # Where a paper states a relation twice, the surest comes last and stays.
        for relation in sorted(self._found.relations, key=lambda relation: relation.confidence):
            self._add_statement(
                self._entities[relation.head],
                getattr(kg, relation.type),
                self._entities[relation.tail],
                relation_sentence(self._linked, relation),
                relation.confidence,
            )

    def _add_statement(
        self, subject: str, predicate: str, target: str, sentence: int | None, confidence: float
    ) -> None:
        fact = f"{subject} {predicate} {target}".replace(self._turtle.base, "")
        digest = blake2b(fact.encode(), digest_size=5).hexdigest()
        # As finished lines, which is quicker: these are half of the graph's triples.
        self._statements[self._part("statement", digest)] = [
            _A_STATEMENT,
            f"{rdf.subject} {subject}",
            f"{rdf.predicate} {predicate}",
            f"{rdf.object} {target}",
            self._derived,
            f"{kg.text} {self._evidence(sentence)}",
            f"{kg.confidence} {probability(confidence)}",
        ]

    def _add_claims_and_gaps(self) -> None:
        for index, sentence in enumerate(self._found.sentences):
            is_claim = sentence.kind in CLAIM_KINDS
            if not (is_claim or sentence.kind == "gap") or not self._sentences[index]:
                continue
            name = self._part("claim" if is_claim else "gap", index + 1)
            self._links[kg.makesClaim if is_claim else kg.statesGap].append(name)
            self._parts[name] = {
                "a": kg.Claim if is_claim else kg.Gap,
                kg.claimKind: string(sentence.kind) if is_claim else "",
                kg.involves: [self._entities[entity] for entity in self._named_in[index]],
                kg.text: self._sentences[index],
                kg.confidence: probability(sentence.confidence),
            }

    def _add_results(self) -> None:
        seen: dict[int, int] = defaultdict(int)
        for result in self._found.results:
            if not (value := number_or_words(result.value)):
                continue
            seen[result.start] += 1
            repeat = f".{seen[result.start]}" if seen[result.start] > 1 else ""
            name = self._part("result", f"{result.start}{repeat}")
            sentence = result_sentence(self._found, result)
            self._links[kg.reports].append(name)
            self._parts[name] = {
                "a": kg.Result,
                kg.resultKind: string(result.kind),
                kg.value: value,
                kg.unit: string(result.unit or ""),
                kg.direction: string(result.direction or ""),
                kg.system: self._entity(result.system),
                kg.metric: self._entity(result.metric),
                kg.dataset: self._entity(result.dataset),
                kg.baseline: self._entity(result.baseline),
                kg.text: self._evidence(sentence),
                kg.confidence: probability(result.confidence),
            }

    def _entity(self, index: int | None) -> str:
        return "" if index is None else self._entities[index]

    def _evidence(self, sentence: int | None) -> str:
        return self._label if sentence is None else self._sentences[sentence] or self._label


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
