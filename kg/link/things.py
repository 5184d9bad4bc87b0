"""What is settled about one thing from all its uses: its label, spellings, type and origin."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

from kg.graph.spelling import name_key
from kg.link.names.lexicon import Lexicon, Name, initials, is_shorthand
from kg.link.names.uses import Source, Use, commonest_type
from kg.link.senses.coinages import ESTABLISHED, announces, is_credible_maker
from kg.link.senses.resolution import is_early_enough
from kg.records import EntityType

# How many times more papers must write only the abbreviation than only the long form.
_SHORT_LABEL_LEAD = 4
_TITLE_CASE = re.compile(r"\b[A-Z][a-z]+\b")


@dataclass(slots=True, eq=False)
class Thing:
    """A node in the making. Corrections change it in place."""

    uses: list[Use]
    name: Name  # what papers call it, from which its id is made
    label: str
    type: EntityType
    family: "Thing | None" = None
    id: str = ""
    renamed: bool = False
    retyped: bool = False
    maker: Source | None = None  # where a correction says who introduced it

    @classmethod
    def of(cls, uses: list[Use], lexicon: Lexicon) -> "Thing":
        name = uses[0].name
        if any(use.shorts or use.name is not name for use in uses):
            name = _usual_name(uses, lexicon)
        return cls(uses, name, name.text, commonest_type(uses))

    def origin(self) -> Source | None:
        """The oldest paper that introduces it, unless the name was in use before."""
        makers = [use for use in self.uses if use.entity.role == "introduces"]
        if self.maker or not makers:
            return self.maker
        if len(self.uses) == 1:
            return makers[0].source
        maker = min(filter(is_credible_maker, makers), key=lambda u: u.source.age, default=None)
        if maker is None or len(self.uses) == len(makers):
            return maker.source if maker else None
        # A common term in plain words is seldom new, whatever one abstract seems to say.
        plain = self.name.text.islower() and len(self.uses) > 2
        unsaid = len(self.uses) - len(makers) >= ESTABLISHED and not announces(maker)
        if (plain or unsaid) and not any(m.field == "title" for m in maker.entity.mentions):
            return None
        return maker.source if is_early_enough(maker, self.uses) else None

    def spellings(self, linked_by: Set[str]) -> tuple[str, ...]:
        """Other than the label. `linked_by` has the key of every name that stands for some node."""
        if all(use.entity.names == (self.label,) for use in self.uses):
            return ()
        counts = Counter(text for use in self.uses for text in use.entity.names)
        if stray := self._stray_names(linked_by):
            counts = Counter({t: n for t, n in counts.items() if name_key(t) not in stray})
        distinct: dict[str, str] = {self.label.casefold(): self.label}
        for text in sorted(counts, key=lambda text: (-counts[text], text)):
            distinct.setdefault(text.casefold(), text)
        return tuple(distinct.values())[1:]

    def _stray_names(self, linked_by: Set[str]) -> set[str]:
        """The keys of what a paper calls the thing loosely, or was misread to call it."""
        aliases = Counter(name.key for use in self.uses for name in use.others)
        if not aliases:
            return set()
        stray = set()
        for use in self.uses:
            for name in use.others:
                vouched = aliases[name.key] > 1 or len(self.uses) == 1
                coined = use.entity.role == "introduces" and name.compact
                free = name.key not in linked_by and not is_shorthand(name, use.name)
                if not (vouched and (coined or free)):
                    stray.add(name.key)
        return stray - {name.key for use in self.uses for name in (use.name, *use.shorts)}


def _usual_name(uses: Sequence[Use], lexicon: Lexicon) -> Name:
    shorts = Counter(s.key for use in uses for s in use.shorts if " " not in s.text)
    by_key: dict[str, dict[str, int]] = {}
    for name, count in Counter([name for use in uses for name in (use.name, *use.shorts)]).items():
        by_key.setdefault(name.key, {})[name.text] = count
    written = {key: sum(texts.values()) for key, texts in by_key.items()}

    def best(keys: Sequence[str]) -> Name:
        key = min(keys, key=lambda key: (-written[key], len(key), key))
        return lexicon[_best_spelling(by_key[key])]

    long = best([key for key in by_key if key not in shorts] or list(by_key))
    if not shorts:
        return long
    short = best(list(shorts))
    only_short = sum(use.name.key == short.key for use in uses)
    only_long = sum(not use.shorts and use.name.key not in shorts for use in uses)
    if len(short.key) < 3:
        return long
    if only_short > _SHORT_LABEL_LEAD * only_long + 1 and 2 * only_short >= shorts[short.key]:
        return short
    coined = any(use.entity.role == "introduces" and short in use.shorts for use in uses)
    is_a_name = len(short.key) > 3 or short.key != initials(long)
    return short if coined and is_a_name and not only_long else long


def _best_spelling(counts: Mapping[str, int]) -> str:
    """Titles and definitions capitalise plain words, so a fair share in lower case decides."""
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
