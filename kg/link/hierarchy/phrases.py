"""The concepts in a noun phrase: "multi-turn jailbreak defense" is under jailbreak defense."""

import re
from collections.abc import Iterator, Sequence

from kg.graph.spelling import joined
from kg.graph.thesaurus.concepts import Concept
from kg.link.drafts import DraftNode
from kg.link.hierarchy.descriptions import descriptions
from kg.link.names.documents import Document
from kg.link.names.known import KnownNames
from kg.link.names.lexicon import Lexicon, Name
from kg.link.names.wording import GENERIC_HEADS, types_agree
from kg.link.senses.subjects import UNRELATED, Subjects
from kg.reuse import Memo

_PHRASE_ENDS = frozenset(
    "of for with without in on to from by via under over at as across against between through "
    "using that which where whose designed built based trained tailored capable".split()
)
_PLAIN_HEADS = GENERIC_HEADS["Method"] | GENERIC_HEADS["Model"] | {"system", "task", "metric"}
_SPAN_ENDS = re.compile(r"(?i)-(?:based|driven|guided|powered|enhanced|assisted|augmented)$")
# After these words, a term means something else, as in "weakly supervised learning".
_ALTERS = re.compile(r"(?i)(?:\w+ly|non|no|pseudo|semi|self|anti|quasi|inverse|zero|post|pre)$")
_VAGUE = frozenset({"knowledge", "algorithm", "inference", "sensitivity"})  # these place nothing
_LONGEST_TERM, _LONGEST_PHRASE = 5, 12  # words
_DESCRIPTIONS_READ = 3  # of the papers that introduce a node, the oldest
_ON_SUBJECT = 0.35  # the cosine that one word before the head needs
_SURE_SUBJECT, _CLEAR_LEAD = 0.33, 0.2  # cosines, for a word with several meanings
_UNLISTED = 0.25  # the cosine granted to the plain meaning of a word with one listed meaning
_MEANINGS = ("meanings",)  # their key in the memo

Parent = Concept | DraftNode


class PhraseReader:
    def __init__(
        self, known: KnownNames, nodes: Sequence[DraftNode], lexicon: Lexicon, memo: Memo
    ) -> None:
        self._known, self._lexicon, self._subjects = known, lexicon, Subjects(known.thesaurus)
        # Terms that several papers use can be parents too, as in a field without a thesaurus.
        shared = [node for node in nodes if node.traits.users > 1 and not node.concept]
        self._terms = {
            node.name.key: node
            for node in sorted(shared, key=lambda node: len(node.occurrences))
            if " " in node.name.text and node.name.text.islower()
        }
        self._by_id: dict[str, Parent] = {**known.thesaurus.concepts, **self._terms}
        self._meanings = meanings = known.digests | {
            key: known.digests.get(key, b"") + term.type.encode()
            for key, term in self._terms.items()
        }
        # The last build's parents hold if the keys that it looked up for them mean the same.
        self._changed = {key for key, _ in meanings.items() ^ (memo.get(_MEANINGS) or {}).items()}
        memo.put(_MEANINGS, meanings)
        self._memo, self._looked_up = memo, list[str]()

    def parents(self, node: DraftNode) -> list[Parent]:
        """Returns the parents in its names, and in what its papers say that it is."""
        key = node.digest, node.type, self._terms.get(node.name.key) is node
        note = self._memo.get(key)
        if note is None or (self._changed and not self._changed.isdisjoint(note[1].split(" "))):
            self._looked_up = []
            ids = [p.id if isinstance(p, Concept) else p.name.key for p in self._read(node)]
            note = self._memo.put(key, (tuple(ids), " ".join(self._looked_up)))
        return list(map(self._by_id.__getitem__, note[0]))

    def _read(self, node: DraftNode) -> Iterator[Parent]:
        first = node.occurrences[0]
        for name in dict.fromkeys((node.name, first.name)):  # which may be a coinage's long form
            if " " in name.text:
                yield from self._parents(self._noun_phrase(name.text), node, first.document)
        if node.traits.users < len(node.occurrences):
            introducers = [o for o in node.occurrences if o.introduces]
            for o in sorted(introducers, key=lambda o: o.document.age)[:_DESCRIPTIONS_READ]:
                for text in descriptions(o):
                    yield from self._described(text, node, o.document)

    def _described(self, text: str, node: DraftNode, document: Document) -> Iterator[Parent]:
        """Yields the parents in the noun phrase with which the text starts."""
        words = self._noun_phrase(text.replace(",", ""))
        heads = [at for at, word in enumerate(words) if word.words[-1] in _PLAIN_HEADS]
        if heads:  # a verb may follow, as in "a method combining pruning and distillation"
            yield from self._parents(words[: heads[0] + 1], node, document)
        elif words and not any(word.text.endswith("ing") for word in words[1:-1]):
            yield from self._parents(words, node, document)

    def _noun_phrase(self, text: str) -> list[Name]:
        words = []
        for word in text.split()[:_LONGEST_PHRASE]:
            if word.lower() in _PHRASE_ENDS:
                break
            words.append(self._lexicon[word])
        return words

    def _parents(
        self, words: Sequence[Name], node: DraftNode, document: Document
    ) -> Iterator[Parent]:
        """Yields the longest terms that do not overlap, from the phrase's end to its start."""
        end = len(words)
        while end > 0:
            is_head, last = end == len(words), words[end - 1]
            if "-" in last.text:
                last = self._lexicon[_SPAN_ENDS.sub("", last.text) or last.text]
            for start in range(max(0, end - _LONGEST_TERM), end):
                key = joined(sum([name.words for name in words[start : end - 1]], ()) + last.words)
                self._looked_up.append(key)
                if key not in self._meanings or (start and _ALTERS.match(words[start - 1].text)):
                    continue
                parent = self._term(
                    key, last if start == end - 1 else None, node, is_head, document
                )
                if parent and parent is not node:
                    if _may_be_above(parent, node, is_head):
                        yield parent
                    end = start + 1
                    break
            end -= 1

    def _term(
        self, key: str, only_word: Name | None, node: DraftNode, is_head: bool, document: Document
    ) -> Parent | None:
        known = self._known
        concept = known.wordings.get(key) or known.abbreviations.get(key)
        if key in _VAGUE:
            return None
        if only_word and concept:
            is_meant = self._word_means(only_word, concept, node, is_head, document)
            return concept if is_meant else None
        if meanings := not concept and known.meanings(key):
            meant = self._meant(meanings, document)
            return meant if meant and (is_head or meant.papers) else None
        return concept or (self._terms.get(key) if is_head else None)

    def _word_means(
        self, word: Name, concept: Concept, node: DraftNode, is_head: bool, document: Document
    ) -> bool:
        """Says whether one word means the concept. "Coding" in a paper on compression does not."""
        plain = [n.text for n in self._known.names[concept.id] if n.key == word.key]
        if not any(text.islower() for text in plain):
            return self._known.is_spelt_so(word)
        if plain[0].endswith("ics") and not word.text.endswith("s"):  # "semantic" names no field
            return False
        if is_head and concept.type == node.type != "Concept":  # the same type is enough
            return True
        least = UNRELATED if is_head else _ON_SUBJECT
        return "-" in word.text or self._subjects.allow(document, concept, least)

    def _meant(self, meanings: Sequence[Concept], document: Document) -> Concept | None:
        nearness = {each: self._subjects.nearness(document, each) for each in meanings}
        first, second, *_ = *sorted(nearness.values(), reverse=True), _UNLISTED
        is_clear = first >= max(_SURE_SUBJECT, second + _CLEAR_LEAD)
        return max(meanings, key=nearness.__getitem__) if is_clear else None


def _may_be_above(parent: Parent, node: DraftNode, is_head: bool) -> bool:
    """Says whether the types allow it. A head says what a thing is, and the rest its subject."""
    if parent.type == "Dataset":
        return False
    if isinstance(parent, Concept) and not parent.typed:
        return True
    if is_head:
        return types_agree(parent.type, node.type)
    return "Metric" not in (parent.type, node.type)
