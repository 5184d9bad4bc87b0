"""The one name by which each entity of each paper is linked."""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from itertools import chain, product
from typing import Any

from kg.link.names.documents import Document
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
from kg.link.names.occurrences import Occurrence
from kg.link.names.wording import roots
from kg.records import Entity, Mention, Paper
from kg.reuse import digest

_BETWEEN = re.compile(
    r"(?i)(?: \w+)? ?[(:,—–] ?(?:(?:an?|the|or|short for|called|dubbed|termed) )?"
)
# For the spellings of an entity: its distinct names, and those that may stand for it.
_Parsed = dict[tuple[str, ...], tuple[list[Name], list[Name]]]


def collect_occurrences(documents: Sequence[Document], lexicon: Lexicon) -> list[Occurrence]:
    """Fills in each document's occurrences, in the order of its entities, and returns them all."""
    spellings = [each.noted("spellings", partial(_spellings, each)) for each in documents]
    counts: Counter[str] = Counter()
    for text, count in Counter(chain.from_iterable(chain.from_iterable(spellings))).items():
        counts[lexicon[text].key] += count
    parsed: _Parsed = {}

    @cache
    def ranks(texts: tuple[str, ...]) -> list[int]:
        """Returns all that a choice among names takes from other papers: which are commoner."""
        written = [counts[lexicon[text].key] for text in texts]
        return list(map(sorted({1, *written}).index, written))

    def choose(document: Document, order: list[list[int]]) -> tuple[Any, ...]:
        rows = list(map(_row, _chosen(document, lexicon, counts, parsed)))
        return order, digest(document.digest, rows), rows

    def fill(document: Document, its_spellings: list[tuple[str, ...]]) -> None:
        order = [ranks(texts) for texts in its_spellings if len(texts) > 1]
        _, document.stamp, rows = document.noted(
            "occurrences", partial(choose, document, order), holds=lambda note: note[0] == order
        )
        document.occurrences = _from_rows(document, its_spellings, rows, lexicon)

    for document, its_spellings in zip(documents, spellings, strict=True):
        fill(document, its_spellings)
    return [o for document in documents for o in document.occurrences]


def noted_occurrences(document: Document, lexicon: Lexicon) -> list[Occurrence]:
    """Returns those that `collect_occurrences` last gave it."""
    return _from_rows(
        document, document.note("spellings"), document.note("occurrences")[2], lexicon
    )


def _from_rows(
    document: Document, spellings: list[tuple[str, ...]], rows: list[Any], lexicon: Lexicon
) -> list[Occurrence]:
    return [
        Occurrence(
            document, place, texts, kind, role, sure, sure_of_role,
            name := lexicon[text], name,
            shorts and [lexicon[each] for each in shorts],
            others and [lexicon[each] for each in others],
        )
        for texts, (place, kind, role, sure, sure_of_role, text, shorts, others)
        in zip(spellings, rows, strict=True)
    ]  # fmt: skip


def _spellings(document: Document) -> list[tuple[str, ...]]:
    return [entity.names for entity in document.extraction.entities]


def _row(o: Occurrence) -> tuple[Any, ...]:
    shorts = tuple([name.text for name in o.shorts]) if o.shorts else ()
    others = tuple([name.text for name in o.others]) if o.others else ()
    kind, role = sys.intern(o.type), sys.intern(o.role)
    return o.place, kind, role, o.confidence, o.role_confidence, o.name.text, shorts, others


def _chosen(
    document: Document, lexicon: Lexicon, counts: Counter[str], parsed: _Parsed
) -> list[Occurrence]:
    document.occurrences = occurrences = list[Occurrence]()
    for place, e in enumerate(document.extraction.entities):
        name, shorts, others = _sorted_names(e, lexicon, counts, parsed)
        about = (e.names, e.type, e.role, e.confidence, e.role_confidence)
        occurrences.append(Occurrence(document, place, *about, name, name, shorts, others))
    for occurrence in occurrences:
        name = occurrence.name
        if name.marked and len(name.words) == 1 and len(name.key) < 7:
            _find_definition(occurrence, lexicon)
        if name.compact and occurrence.introduces and not occurrence.shorts:
            _find_long_form(occurrence)
        if occurrence.type == "Task" and not occurrence.others:
            _find_fuller_task(occurrence)
    return occurrences


def _sorted_names(
    entity: Entity, lexicon: Lexicon, counts: Counter[str], parsed: _Parsed
) -> tuple[Name, Sequence[Name], Sequence[Name]]:
    """Returns the name by which to link it, its abbreviations, and the rest."""
    if len(entity.names) == 1:
        return lexicon[entity.names[0]], (), ()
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
    return name, shorts, others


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
            and (other.type == occurrence.type or len(short.key) > 2)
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
            if is_new and _stand_together(coined, other, document.paper):
                coined.name = coined.linked_as = other.name
                coined.shorts = other.shorts = (short,)
                other.type, other.role = coined.type, "introduces"
                return


def _stand_together(one: Occurrence, other: Occurrence, paper: Paper) -> bool:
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
    if len(fuller) != 1 or occurrence.role == "mentions":
        return
    [task] = fuller
    earlier = {m.field for m in task.mentions if _place(m) < _start(occurrence)}
    # A term in its own right, unlike a plain word, must follow both title and abstract in this.
    is_term = " " in occurrence.name.text or occurrence.name.marked or bool(occurrence.shorts)
    if task.type == "Task" and task.role != "mentions" and len(earlier) > is_term:
        occurrence.others, occurrence.shorts = (occurrence.name,), ()
        occurrence.name = occurrence.linked_as = task.name


def _start(occurrence: Occurrence) -> tuple[bool, int]:
    return min(map(_place, occurrence.mentions), default=(True, 0))


def _place(mention: Mention) -> tuple[bool, int]:
    return mention.field != "title", mention.start
