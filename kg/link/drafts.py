"""What is settled about a node from its occurrences: its label, spellings, type and origin."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

from kg.graph.spelling import name_key
from kg.graph.thesaurus.concepts import Concept
from kg.link.names.documents import Document
from kg.link.names.known import form
from kg.link.names.lexicon import Lexicon, Name, initials
from kg.link.names.occurrences import Occurrence, commonest_type, counted, digest_of
from kg.link.senses.coinages import ESTABLISHED, announces, is_credible_introducer
from kg.link.senses.resolution import is_early_enough
from kg.link.titles import title_subjects
from kg.link.traits import Traits
from kg.records import EntityType
from kg.reuse import Memo, digest

# How many times more papers must write only the abbreviation than only the long form.
_SHORT_LABEL_LEAD = 4
_NO_TRAITS = Traits()
_TITLE_CASE = re.compile(r"\b[A-Z][a-z]+\b")


@dataclass(slots=True, eq=False)
class DraftNode:
    """A node while it is being linked. Corrections change it in place."""

    occurrences: Sequence[Occurrence]  # to go through them may open their papers
    name: Name  # what papers call it, from which its id is made
    label: str
    type: EntityType
    concept: Concept | None = None
    digest: bytes = b""  # of all that its traits are made from
    traits: Traits = _NO_TRAITS
    family: "DraftNode | None" = None
    broader: tuple["DraftNode", ...] = ()
    same_as: tuple[str, ...] = ()
    unnamed: bool = False
    id: str = ""
    renamed: bool = False
    retyped: bool = False
    introducer: Document | None = None  # where a correction says who introduced it

    @classmethod
    def of(
        cls, occurrences: Sequence[Occurrence], lexicon: Lexicon, concept: Concept | None = None
    ) -> "DraftNode":
        if concept:
            kind = concept.type if concept.typed or not occurrences else commonest_type(occurrences)
            return cls(occurrences, lexicon[concept.label], concept.label, kind, concept)
        name = occurrences[0].name
        if len(occurrences) > 1 or occurrences[0].shorts:
            name = _usual_name(occurrences, lexicon)
        return cls(occurrences, name, name.text, commonest_type(occurrences))

    @classmethod
    def of_group(
        cls,
        group: Sequence[Occurrence],
        concept: Concept | None,
        made_from: bytes,
        lexicon: Lexicon,
        memo: Memo,
    ) -> "DraftNode":
        """Returns a node with its traits, and opens the group only if no build has seen it."""
        if kept := memo.get(made_from):
            label, kind, traits = kept
            return cls(group, lexicon[label], label, kind, concept, made_from, Traits._make(traits))
        node = cls.of(group, lexicon, concept)
        node.digest, node.traits = made_from, Traits.of(group, node._origin_id(), lexicon)
        memo.put(made_from, (node.label, node.type, tuple(node.traits)))
        return node

    def settle_again(self, lexicon: Lexicon) -> None:
        """Brings its traits up to date after corrections."""
        self.traits = Traits.of(self.occurrences, self._origin_id(), lexicon)
        made_from = digest_of(self.occurrences, self.concept)
        self.digest = digest(made_from, self.name.text, self.traits.origin)

    def _origin_id(self) -> str | None:
        return origin.id if (origin := self._origin()) else None

    def _origin(self) -> Document | None:
        """Returns the oldest paper that introduces it, unless the name was in use before."""
        introducers = [o for o in self.occurrences if o.introduces]
        if self.introducer or not introducers:
            return self.introducer
        is_known = bool(self.concept and self.concept.papers)
        if len(self.occurrences) == 1 and not is_known:
            return introducers[0].document
        credible = filter(is_credible_introducer, introducers)
        introducer = min(credible, key=lambda o: o.document.age, default=None)
        if introducer is None or (len(self.occurrences) == len(introducers) and not is_known):
            return introducer.document if introducer else None
        if is_known:
            is_said = self._is_announced_as_concept(introducer)
        else:
            # A common term in plain words is seldom new, whatever one abstract seems to say.
            plain = self.name.text.islower() and len(self.occurrences) > 2
            users = len(self.occurrences) - len(introducers)
            unsaid = users >= ESTABLISHED and not announces(introducer)
            is_said = not (plain or unsaid) or introducer.is_in_title
        first = introducer.document
        # Dates that give only a year leave much room, but not for a third of a name's users.
        earlier = sum(o.document.age[0] < first.age[0] for o in self.occurrences)
        is_first = is_early_enough(first, self.occurrences) and earlier <= max(
            len(self.occurrences) // 3, 1
        )
        return first if is_said and is_first else None

    def _is_announced_as_concept(self, introducer: Occurrence) -> bool:
        """Says whether a paper plainly brings a well-known thing, and is not merely about it."""
        document, names = introducer.document, self.concept.names if self.concept else ()
        if document.noted("subject", lambda: title_subjects(document.paper)) & {
            *map(name_key, names)
        }:
            return True
        name = introducer.name
        is_another = name.compact and all(form(name) != form(Name.of(each)) for each in names)
        is_plain = name.text.rpartition(" ")[2].islower() and not introducer.shorts
        return announces(introducer) and not (is_plain or name.text.islower() or is_another)

    def spellings(self, linked_by: Set[str], lexicon: Lexicon) -> tuple[str, ...]:
        """Returns its spellings but the label. `linked_by` has the keys of all nodes' own names."""
        written, unless_taken = self.traits.spellings, self.traits.unless_taken
        if written == (self.label,):
            return ()
        stray = {key for key in unless_taken if key in linked_by}
        distinct = {self.label.casefold(): self.label}
        for text in written:
            if not stray or lexicon[text].key not in stray:
                distinct.setdefault(text.casefold(), text)
        return tuple(distinct.values())[1:]


def _usual_name(occurrences: Sequence[Occurrence], lexicon: Lexicon) -> Name:
    names = counted([name for o in occurrences for name in (o.name, *o.shorts)])
    if len(names) == 1:
        return occurrences[0].name
    shorts = counted([s.key for o in occurrences for s in o.shorts if " " not in s.text])
    by_key: dict[str, dict[str, int]] = {}
    for name, count in names.items():
        by_key.setdefault(name.key, {})[name.text] = count
    written = {key: sum(texts.values()) for key, texts in by_key.items()}

    def best(keys: Sequence[str]) -> Name:
        key = (
            keys[0] if len(keys) == 1 else min(keys, key=lambda key: (-written[key], len(key), key))
        )
        return lexicon[_best_spelling(by_key[key])]

    long = best([key for key in by_key if key not in shorts] or list(by_key))
    if not shorts:
        return long
    short = best(list(shorts))
    only_short = sum(o.name.key == short.key for o in occurrences)
    only_long = sum(not o.shorts and o.name.key not in shorts for o in occurrences)
    if len(short.key) < 3:
        return long
    if only_short > _SHORT_LABEL_LEAD * only_long + 1 and 2 * only_short >= shorts[short.key]:
        return short
    coined = any(o.introduces and short in o.shorts for o in occurrences)
    is_a_name = len(short.key) > 3 or short.key != initials(long)
    return short if coined and is_a_name and not only_long else long


def _best_spelling(counts: Mapping[str, int]) -> str:
    """Returns the commonest spelling. Titles add capitals, so a fair share in lower case wins."""
    if len(counts) == 1:
        return next(iter(counts))
    folded: Counter[str] = Counter()
    for text, count in counts.items():
        folded[text.lower()] += count
    usual = min(folded, key=lambda text: ("(" in text, -folded[text], text))
    cases = sorted(
        (text for text in counts if text.lower() == usual), key=lambda t: (-counts[t], t)
    )
    plain = _TITLE_CASE.sub(lambda word: word.group().lower(), cases[0])
    return plain if 5 * counts.get(plain, 0) >= folded[usual] else cases[0]
