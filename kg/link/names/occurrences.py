"""Each entity of each paper, with the one name by which it is linked."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from kg.link.names.lexicon import (
    Lexicon,
    Name,
    abbreviates,
    abbreviates_its_end,
    capitalised_form_in,
    initialisms,
    initials,
    is_a_version,
    is_padded,
    is_shorthand,
    long_form_in,
)
from kg.link.names.wording import roots
from kg.records import Entity, EntityType, Extraction, Mention, Paper

# A preprint is in use for a while before the date that its paper bears.
_LEAD_MONTHS, _LEAD_MONTHS_BY_YEAR = 2, 6
_BETWEEN = re.compile(
    r"(?i)(?: \w+)? ?[(:,—–] ?(?:(?:an?|the|or|short for|called|dubbed|termed) )?"
)
# For the spellings of an entity: its distinct names, and those that may stand for it.
_Parsed = dict[tuple[str, ...], tuple[list[Name], list[Name]]]


@dataclass(slots=True, eq=False)
class Document:
    """A paper while it is being linked."""

    id: str
    paper: Paper
    extraction: Extraction
    occurrences: list["Occurrence"] = field(default_factory=list)

    @property
    def months(self) -> tuple[int, int] | None:
        """Returns the first month in which its names may have been known, and its date's last."""
        if self.paper.year is None:
            return None
        january = 12 * self.paper.year
        if self.paper.date[5:7].isdecimal():
            month = january + int(self.paper.date[5:7]) - 1
            return month - _LEAD_MONTHS, month
        return january - _LEAD_MONTHS_BY_YEAR, january + 11

    @property
    def age(self) -> tuple[int, str, str]:
        """Returns a key that sorts the oldest paper first, and those without a date last."""
        return self.paper.year or 9999, self.paper.date or "9999", self.id

    def precedes(self, other: "Document") -> bool:
        """Says whether it was written too early to have taken a name from the other."""
        ours, theirs = self.months, other.months
        return ours is not None and theirs is not None and ours[1] < theirs[0]

    def shares_authors(self, other: "Document") -> bool:
        """Says whether they share two authors, or one if either has hardly more than that."""
        ours, theirs = set(self.paper.authors), set(other.paper.authors)
        return len(ours & theirs) >= (2 if min(len(ours), len(theirs)) > 2 else 1)


@dataclass(slots=True, eq=False)
class Occurrence:
    """One entity of one paper."""

    document: Document
    entity: Entity
    name: Name  # as the paper writes it
    linked_as: Name  # the same, or with an abbreviation in it spelt out
    shorts: Sequence[Name] = ()  # the abbreviations of `name` that the paper gives
    others: Sequence[Name] = ()  # the rest of its names
    node_key: str = ""  # equal for the occurrences of one node
    why: str = ""
    doubt: float = 0.0

    @property
    def introduces(self) -> bool:
        return self.entity.role == "introduces"

    def revise(self, entity: Entity) -> None:
        """Puts a corrected entity in the place of this one."""
        self.entity = entity
        entities = tuple(o.entity for o in self.document.occurrences)
        self.document.extraction = replace(self.document.extraction, entities=entities)

    def explain(self, why: str, doubt: float) -> None:
        """Records why it joined its node. Of several steps, the most doubtful is kept."""
        if doubt >= self.doubt:
            self.why, self.doubt = why, doubt


def commonest_type(occurrences: Sequence[Occurrence]) -> EntityType:
    """Returns the type by a vote that weighs confidence, and counts an introduction twice."""
    if len(occurrences) == 1:
        return occurrences[0].entity.type
    votes: dict[EntityType, float] = {}
    for occurrence in occurrences:
        weight = occurrence.entity.confidence * (2 if occurrence.introduces else 1)
        votes[occurrence.entity.type] = votes.get(occurrence.entity.type, 0) + weight
    return max(votes, key=lambda kind: (round(votes[kind], 6), kind))


def grouped(pairs: Iterable[tuple[str, Occurrence]]) -> dict[str, list[Occurrence]]:
    groups: dict[str, list[Occurrence]] = {}
    for key, occurrence in pairs:
        groups.setdefault(key, []).append(occurrence)
    return groups


def collect_occurrences(documents: Sequence[Document], lexicon: Lexicon) -> list[Occurrence]:
    """Fills in each document's occurrences, in the order of its entities, and returns them all."""
    counts = Counter(
        lexicon[text].key
        for document in documents
        for entity in document.extraction.entities
        for text in entity.names
    )
    parsed: _Parsed = {}
    for document in documents:
        entities = document.extraction.entities
        document.occurrences = [_occurrence(document, e, lexicon, counts, parsed) for e in entities]
        for occurrence in document.occurrences:
            name = occurrence.name
            if name.marked and len(name.words) == 1 and len(name.key) < 7:
                _find_definition(occurrence, lexicon)
            if name.compact and occurrence.introduces and not occurrence.shorts:
                _find_long_form(occurrence)
            if occurrence.entity.type == "Task" and not occurrence.others:
                _find_fuller_task(occurrence)
    return [o for document in documents for o in document.occurrences]


def _occurrence(
    document: Document, entity: Entity, lexicon: Lexicon, counts: Counter[str], parsed: _Parsed
) -> Occurrence:
    if len(entity.names) == 1:
        name = lexicon[entity.names[0]]
        return Occurrence(document, entity, name, name)
    if entity.names not in parsed:
        names = list({lexicon[text].key: lexicon[text] for text in reversed(entity.names)}.values())
        parsed[entity.names] = names, _most_exact(names, counts)
    names, full = parsed[entity.names]
    is_new = entity.role == "introduces"

    def rank(name: Name) -> tuple[bool, bool, int, int, str]:
        """Prefers the name that the paper defines, then the commonest or, if new, the rarest."""
        own = any(abbreviates(short, name) for short in names) or (is_new and name.compact)
        exact = any(_is_initialism(short, name) for short in names)
        return own, exact, counts[name.key] * (-1 if is_new else 1), len(name.key), name.key

    def stands_for(short: Name, name: Name) -> bool:
        """Says whether `short` abbreviates this name and not another, as RL does beside RLVR."""
        spelt = [other for other in names if _is_initialism(short, other)]
        return abbreviates(short, name) and (name in spelt or not spelt or _is_wording(name, spelt))

    name = full[0] if len(full) == 1 else max(full or names, key=rank)
    shorts = [short for short in names if stands_for(short, name)]
    others = [other for other in names if other is not name and other not in shorts]
    return Occurrence(document, entity, name, name, shorts, others)


def _is_initialism(short: Name, long: Name) -> bool:
    return short.marked and len(long.words) > 1 and short.key in initialisms(long)


def _is_wording(name: Name, others: Sequence[Name]) -> bool:
    """Says whether the name only adds a word to one, as "vision-language foundation model" does."""
    return any(is_padded(name, other) and name.words[-1] == other.words[-1] for other in others)


def _most_exact(names: Sequence[Name], counts: Counter[str]) -> list[Name]:
    terms = [name for name in names if counts[name.key] > 1]  # whose padding others write too
    return [
        name
        for name in names
        if not any(says_less(name, other) for other in names)
        and not any(set(name.words) < set(term.words) for term in terms)
    ]


def says_less(name: Name, other: Name) -> bool:
    """Says whether `other` is the more exact of two names that one paper gives an entity."""
    if name is other:
        return False
    if abbreviates(name, other) or (other.numbers and is_a_version(other, name)):
        return True
    if is_shorthand(name, other):
        return not is_padded(other, name)
    if name.marked or (len(name.words) < 2 and len(other.words) < 2):
        return False
    # As "diffusion models" by "pixel-space diffusion", or "speech recognition" by "noisy ASR".
    ours, theirs = roots(name.words), roots(other.words)
    return (set(ours) < set(theirs) and ours[:1] != theirs[:1]) or (
        other.marked
        and len(other.words) > 1
        and len(name.words) > 1
        and other.words[-1].endswith(initials(name))
    )


def _find_definition(occurrence: Occurrence, lexicon: Lexicon) -> None:
    """Links an abbreviation by a long form in its paper that extraction did not tie to it."""
    short = occurrence.name
    text = long_form_in(occurrence.document.paper.abstract, short) or next(
        (other.text for other in occurrence.others if abbreviates_its_end(short, other)), None
    )
    if text is None and not occurrence.introduces:
        spelt = (
            other.name.text
            for other in occurrence.document.occurrences
            if len(other.name.words) >= len(short.key) > 1
            and short.key in initialisms(other.name)
            and (other.entity.type == occurrence.entity.type or len(short.key) > 2)
            and (not other.shorts or other.shorts[0].key == short.key)
        )
        text = next(spelt, None) or capitalised_form_in(occurrence.document.paper.abstract, short)
    if text is not None:
        occurrence.name = occurrence.linked_as = lexicon[text]
        occurrence.shorts = (short,)
        occurrence.others = [name for name in occurrence.others if name is not occurrence.name]


def _find_long_form(coined: Occurrence) -> None:
    """Ties a coined name to a long form that stands beside it, but came out as another entity."""
    document, short = coined.document, coined.name
    for other in document.occurrences:
        if " " in other.name.text and not other.shorts and abbreviates(short, other.name):
            is_new = other.introduces or short.key in initialisms(other.name)
            if is_new and _stand_together(coined.entity, other.entity, document.paper):
                coined.name = coined.linked_as = other.name
                coined.shorts = other.shorts = (short,)
                other.revise(replace(other.entity, type=coined.entity.type, role="introduces"))
                return


def _stand_together(one: Entity, other: Entity, paper: Paper) -> bool:
    """Says whether only a bracket, a colon or "a" parts two of their mentions."""
    for pair in product(one.mentions[:4], other.mentions[:4]):
        first, second = sorted(pair, key=_place)
        text = paper.title if first.field == "title" else paper.abstract
        if first.field == second.field and _BETWEEN.fullmatch(text, first.end, second.start):
            return True
    return False


def _find_fuller_task(occurrence: Occurrence) -> None:
    """Links "deblurring" as "texture deblurring" in a paper that is about just that."""
    endings = tuple(f" {name.text.lower()}" for name in (occurrence.name, *occurrence.shorts))
    fuller = [o for o in occurrence.document.occurrences if o.name.text.lower().endswith(endings)]
    if len(fuller) != 1 or occurrence.entity.role == "mentions":
        return
    [task] = fuller
    earlier = {m.field for m in task.entity.mentions if _place(m) < _start(occurrence)}
    # A term in its own right, unlike a plain word, must follow both title and abstract in this.
    is_term = " " in occurrence.name.text or occurrence.name.marked or bool(occurrence.shorts)
    if task.entity.type == "Task" and task.entity.role != "mentions" and len(earlier) > is_term:
        occurrence.others, occurrence.shorts = (occurrence.name,), ()
        occurrence.name = occurrence.linked_as = task.name


def _start(occurrence: Occurrence) -> tuple[bool, int]:
    return min(map(_place, occurrence.entity.mentions), default=(True, 0))


def _place(mention: Mention) -> tuple[bool, int]:
    return mention.field != "title", mention.start
