"""What was found in a paper, as triples: its roles, claims, gaps and results, with evidence."""

from collections import defaultdict
from hashlib import blake2b

from kg.graph.evidence import (
    best_for_role,
    relation_sentence,
    result_sentence,
    sentences_naming,
)
from kg.graph.records import LinkedPaper
from kg.rdf.literals import number_or_words, probability, string
from kg.rdf.terms import kg, prov, rdf, rdfs
from kg.rdf.turtle import Objects, TurtleWriter
from kg.records import CLAIM_KINDS

_A_STATEMENT = f"a {kg.Statement}"
_SUBJECT, _PREDICATE, _OBJECT, _TEXT, _CONFIDENCE = (
    f"{term} " for term in (rdf.subject, rdf.predicate, rdf.object, kg.text, kg.confidence)
)


def write_paper(linked: LinkedPaper, turtle: TurtleWriter) -> None:
    """Writes one paper's facts. Its parts' IRIs derive from its own, so no other changes them."""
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
        self._naming = [sentences_naming(self._found, entity) for entity in self._found.entities]
        for index, sentences in enumerate(self._naming):
            for sentence in sentences:
                self._named_in[sentence].append(index)
        self._links: dict[str, list[str]] = defaultdict(list)
        self._statements: dict[str, list[str]] = {}
        self._parts: dict[str, dict[str, Objects]] = {}

    def write(self) -> None:
        self._add_roles()
        self._add_relations()
        self._add_claims_and_gaps()
        self._add_results()
        # After the colon stands an error's message, which may quote the text.
        skipped = string((self._found.skipped or "").partition(":")[0])
        own: dict[str, Objects] = {rdfs.label: self._label, kg.skipped: skipped}
        self._turtle.describe(self._paper, {**own, **self._links})
        for subject, lines in self._statements.items():
            self._turtle.state(subject, lines)
        for subject, properties in self._parts.items():
            self._turtle.describe(subject, properties)

    def _add_roles(self) -> None:
        self._links[kg.about] = self._entities
        for index, entity in enumerate(self._found.entities):
            role, name = getattr(kg, entity.role), self._entities[index]
            self._links[role].append(name)
            sentence = best_for_role(self._linked, entity.role, self._naming[index])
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
            _SUBJECT + subject,
            _PREDICATE + predicate,
            _OBJECT + target,
            self._derived,
            _TEXT + self._evidence(sentence),
            _CONFIDENCE + probability(confidence),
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
