"""What one recent paper brings: its entry, and its datasets, code and claims to outperform."""

import re
from collections import defaultdict
from collections.abc import Callable

from kg.answers.records import Claim, Role
from kg.digest.novelty import Novelty
from kg.digest.records import Code, DigestReader, Entry, Win
from kg.graph.arrays import Mask
from kg.graph.evidence import result_sentence, sentence_text
from kg.records import SentenceKind

_SHORTEST_TELLING = 45  # characters: more than "We make two main contributions."
_SURE = 0.75
_COMPARES = re.compile(
    r"\b(?:outperform|surpass|beat|exceed|superior|than\b|over\b|compared (?:to|with))",
    re.IGNORECASE,
)
_CONCEDES = re.compile(r"\b(?:competitive (?:perf|res|with)|comparable|although|still)", re.I)
_SCHEME = re.compile(r"^https?://(?:www\.)?", re.IGNORECASE)


class PaperFacts:
    def __init__(self, graph: DigestReader, novelty: Novelty, number: int) -> None:
        self._graph, self._novelty, self._number = graph, novelty, number
        self._linked = graph.paper(number)

    def entry(self) -> Entry:
        paper = self._linked.paper
        introduces = self._introduced(self._novelty.is_first)
        quoted = {role["sentence"] for role in introduces} - {self._linked.label}
        contribution = None if quoted else next(iter(self._claims("contribution")), None)
        return {
            **self._graph.cite(self._linked),
            "date": paper.date or str(paper.year or ""),
            "authors": list(paper.authors),
            "venue": paper.venue,
            "code": list(paper.code),
            "introduces": introduces,
            "contribution": contribution,
            "claim": self._main_claim(quoted),
        }

    def datasets(self) -> list[Role]:
        return self._introduced(self._novelty.is_new, "Dataset")

    def code(self) -> list[Code]:
        linked, found = self._linked, list[Code]()
        for url in linked.paper.code:
            address = _SCHEME.sub("", url)
            if self._novelty.is_new(self._number, self._novelty.having(address)):
                texts = (sentence_text(linked, n) for n in range(len(linked.extraction.sentences)))
                sentence = next((text for text in texts if address in text), None)
                found.append({"paper": self._graph.cite(linked), "url": url, "sentence": sentence})
        return found

    def wins(self) -> list[Win]:
        """Returns a record for each sentence. It names who beats what only where that is sure."""
        linked, by_sentence = self._linked, defaultdict(list)
        for relation in (*linked.extraction.relations, *linked.unsure):
            if relation.type == "outperforms":
                stated = self._graph.relation(linked, relation)
                is_fact = relation not in linked.unsure and relation.confidence >= _SURE
                text = stated["sentence"]
                if is_fact or (_COMPARES.search(text) and not _CONCEDES.search(text)):
                    by_sentence[text].append((stated, is_fact))
        return [
            {
                "paper": self._graph.cite(linked),
                "sentence": sentence,
                "confidence": max(stated["confidence"] for stated, _ in found),
                "relations": [stated for stated, is_fact in found if is_fact],
            }
            for sentence, found in by_sentence.items()
        ]

    def _introduced(self, is_new: Callable[[int, Mask], bool], *types: str) -> list[Role]:
        """Returns what the paper introduces, without the versions and sizes of that."""
        linked = self._linked
        roles = {
            node: self._graph.role(linked, index)
            for index, node in enumerate(linked.nodes)
            if linked.extraction.entities[index].role == "introduces"
            if not types or self._graph.named(linked, index)["type"] in types
            if is_new(self._number, self._novelty.naming(node))
        }
        return [roles[node] for node in roles if self._graph.node(node).variant_of not in roles]

    def _main_claim(self, quoted: set[str]) -> Claim | None:
        """Returns the first result with a number, or else the first result or finding."""
        found = self._linked.extraction
        places = (result_sentence(found, result) for result in found.results)
        numbered = {sentence_text(self._linked, place) for place in places if place is not None}
        claims = self._claims("result", "finding") or self._claims("theory")
        return min(
            claims,
            key=lambda claim: (claim["sentence"] in quoted, claim["sentence"] not in numbered),
            default=None,
        )

    def _claims(self, *kinds: SentenceKind) -> list[Claim]:
        return [
            self._graph.claim(self._linked, index)
            for index, sentence in enumerate(self._linked.extraction.sentences)
            if sentence.kind in kinds and sentence.end - sentence.start >= _SHORTEST_TELLING
        ]
