"""The sentence to cite for a fact. The RDF, the explorer and `kg show` all cite the same one."""

import re
from bisect import bisect_right
from operator import attrgetter

from kg.graph.records import LinkedPaper
from kg.records import Entity, Extraction, Relation, Result, Role, SentenceKind

_BEST_KINDS: dict[Role, tuple[SentenceKind, ...]] = {
    "introduces": ("contribution", "method", "theory", "result", "finding", "availability"),
    "comparesWith": ("result", "finding", "method", "theory", "contribution"),
    "uses": ("contribution", "method", "result", "finding", "theory"),
    "mentions": ("background", "gap"),
}
_CUES = {  # in lower case, as to ignore case is five times as slow
    "introduces": re.compile(r"propos|introduc|present|releas|develop|call|term|dub|name"),
    "comparesWith": re.compile(r"outperform|surpass|compar|than|baseline|\bover\b|against"),
}

_START = attrgetter("start")
_SURE_WIN = 0.75
_COMPARES = re.compile(
    r"\b(?:outperform|surpass|beat|exceed|superior|than\b|over\b|compared (?:to|with))",
    re.IGNORECASE,
)
_CONCEDES = re.compile(r"\b(?:competitive (?:perf|res|with)|comparable|although|still)", re.I)
_CLAUSE = re.compile(r" (?:against|by|that|which) ")


def sentences_naming(extraction: Extraction, entity: Entity) -> list[int]:
    """Returns the indexes of the abstract's sentences in which the entity stands, in order."""
    naming, sentences = list[int](), extraction.sentences
    for mention in entity.mentions:
        if mention.field == "abstract":
            index = bisect_right(sentences, mention.start, key=_START) - 1
            if index >= 0 and mention.start < sentences[index].end and index not in naming:
                naming.append(index)
    naming.sort()
    return naming


def role_sentence(paper: LinkedPaper, entity: int) -> int | None:
    """Returns the index of the sentence that best shows the entity's role; None for the title."""
    found = paper.extraction.entities[entity]
    return best_for_role(paper, found.role, sentences_naming(paper.extraction, found))


def best_for_role(paper: LinkedPaper, role: Role, naming: list[int]) -> int | None:
    if len(naming) < 2:
        return naming[0] if naming else None
    kinds, cue = _BEST_KINDS[role], _CUES.get(role)

    def rank(index: int) -> tuple[bool, bool, int]:
        kind = paper.extraction.sentences[index].kind
        cued = cue is not None and cue.search(sentence_text(paper, index).lower()) is not None
        return kind not in kinds, not cued, kinds.index(kind) if kind in kinds else 0

    return min(naming, key=rank)


def relation_sentence(paper: LinkedPaper, relation: Relation) -> int | None:
    """Returns the index of the sentence that states the relation; None for the title."""
    if relation.sentence is not None:
        return relation.sentence
    head, tail = (paper.extraction.entities[end] for end in (relation.head, relation.tail))
    if all(any(m.field == "title" for m in end.mentions) for end in (head, tail)):
        return None
    heads, tails = (sentences_naming(paper.extraction, end) for end in (head, tail))
    naming = [index for index in tails if index in heads] or tails or heads
    if relation.type in ("outperforms", "evaluatedOn"):
        naming.sort(key=lambda index: paper.extraction.sentences[index].kind != "result")
    return next(iter(naming), None)


def sentence_text(paper: LinkedPaper, index: int | None) -> str:
    """Returns the sentence with this index or, for None, the title."""
    if index is None:
        return paper.label
    sentence = paper.extraction.sentences[index]
    return paper.paper.abstract[sentence.start : sentence.end]


def contribution(linked: LinkedPaper) -> str | None:
    """Returns the first sentence that says what the paper contributes, does or finds."""
    kinds: list[str] = [sentence.kind for sentence in linked.extraction.sentences]
    stating = [kind for kind in ("contribution", "method", "theory", "finding") if kind in kinds]
    return sentence_text(linked, kinds.index(stating[0])) if stating else None


def claim(linked: LinkedPaper) -> str:
    """Returns what a paper says that it is: "We propose X, a defense", without "against ..."."""
    return _CLAUSE.split(contribution(linked) or "", 1)[0]


def wins(linked: LinkedPaper) -> dict[str, dict[Relation, bool]]:
    """Returns each sentence that claims to outperform, with its relations and if each is sure."""
    by_sentence: dict[str, dict[Relation, bool]] = {}
    for relation in (*linked.extraction.relations, *linked.unsure):
        if relation.type == "outperforms":
            is_sure = relation not in linked.unsure and relation.confidence >= _SURE_WIN
            text = sentence_text(linked, relation_sentence(linked, relation))
            if is_sure or (_COMPARES.search(text) and not _CONCEDES.search(text)):
                by_sentence.setdefault(text, {})[relation] = is_sure
    return by_sentence


def result_sentence(found: Extraction, result: Result) -> int | None:
    for index, sentence in enumerate(found.sentences):
        if sentence.start <= result.start < sentence.end:
            return index
    return None
