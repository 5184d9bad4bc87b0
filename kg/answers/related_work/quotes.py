"""The sentences that a paper's row quotes, by their indexes."""

import re

from kg.answers.sentences.substance import is_definite, stands_alone, states_something
from kg.graph.evidence import result_sentence, sentence_text
from kg.graph.records import LinkedPaper
from kg.records import CLAIM_KINDS, SentenceKind

_MOST_CLAIMS = 2
_PROPOSAL = re.compile(r"\b(?:propos|introduc|present|develop|design|releas|construct)", re.I)


def contribution(linked: LinkedPaper) -> int | None:
    """Returns the first sentence that says what the paper proposes, or else what it does."""
    found = _telling(linked, "contribution") or _telling(linked, "method")
    return min(
        found, key=lambda index: not _PROPOSAL.search(sentence_text(linked, index)), default=None
    )


def main_claims(linked: LinkedPaper, quoted: int | None) -> list[int]:
    """Returns the first sentences with a result's number, or else the best result or finding."""
    found = linked.extraction
    kinds = [sentence.kind for sentence in found.sentences]
    start = kinds.index("contribution") if "contribution" in kinds else 0
    claims = [index for index in _telling(linked, *CLAIM_KINDS) if index != quoted]
    measured = {result_sentence(found, result) for result in found.results}
    if with_numbers := [index for index in claims if index in measured]:
        return with_numbers[:_MOST_CLAIMS]

    def rank(index: int) -> tuple[bool, ...]:
        text = sentence_text(linked, index)
        return (
            index < start,
            not stands_alone(text),
            kinds[index] != "result",
            not is_definite(text),
        )

    return sorted((index for index in claims if kinds[index] != "contribution"), key=rank)[:1]


def _telling(linked: LinkedPaper, *kinds: SentenceKind) -> list[int]:
    return [
        index
        for index, sentence in enumerate(linked.extraction.sentences)
        if sentence.kind in kinds and states_something(sentence_text(linked, index))
    ]
