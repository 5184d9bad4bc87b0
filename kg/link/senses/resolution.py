"""One name, several things: which does a paper mean that neither defines nor introduces it?

The candidates are what other papers define the name as, or coin it for. Each gets a score in nats:
the logarithm of its number of papers, plus the affinity of those papers with this one, less a cost
for another type or other capitals. The best must beat both the next and "none of these".
"""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from kg.graph.spelling import tokens
from kg.link.names.context import LEAST_LIKENESS, Contexts, Profile, affinity
from kg.link.names.groups import akin
from kg.link.names.lexicon import Name
from kg.link.names.uses import Use, commonest_type, grouped
from kg.link.senses.coinages import ESTABLISHED, find_coinages
from kg.records import EntityType

CONTEXT_WEIGHT = 40.0
COINAGE_COST = 1.5  # most coined names are never used by anyone else, save those of datasets
CASE_COST = 1.5
AKIN_TYPE_COST, OTHER_TYPE_COST = 0.5, 2.2
MARGIN = 0.7
NONE_OF_THESE = {1: 9.0, 2: 2.3, 3: 2.2, 4: 1.4, 5: 0.5, 6: 0.5}  # by the length of the name
_NONE_OF_THESE_IF_LONGER = -1.0
_INITIALISM = re.compile(r"\D+|\D[24]\D+")  # few have a digit, unless for "to" or "for"
_MOST_SENSES = 40
_BEYOND_CONTEXT = 6.0
_MANY_PAPERS = 5000


@dataclass(slots=True, eq=False)
class _Sense:
    thing: str
    uses: list[Use] = field(default_factory=list)  # that define or coin the name
    forms: set[str] = field(default_factory=set)
    followers: int = 0  # if it is the name's usual meaning, how many use the name bare
    papers: Profile = field(default_factory=Profile)
    head_start: float = 0.0
    type: EntityType = "Method"
    maker: Use | None = None  # set if only its makers vouch for it


def resolve_senses(uses: Sequence[Use], group_of: Mapping[str, str], contexts: Contexts) -> None:
    """Moves each use from the group of its wording to the thing that it means."""
    groups = grouped((use.thing, use) for use in uses)
    givers: dict[str, list[tuple[Name, Use]]] = {}
    for key, members in groups.items():
        _part_datasets_from_their_task(key, members)
        for made in find_coinages(members, contexts):
            for use in made:
                use.thing = f"{key} by {made[0].source.id}"
                for name in (use.linked_as, *(name for name in use.others if name.marked)):
                    givers.setdefault(group_of.get(name.key, name.key), []).append((name, use))
    abbreviations = set()
    for key, members in groups.items():
        for use in members:
            for short in use.shorts:
                if (group := group_of.get(short.key, key)) != key:
                    abbreviations.add(group)
                    givers.setdefault(group, []).append((short, use))
    # Long forms first, so that an abbreviation finds them settled.
    for key in sorted(groups, key=lambda key: key in abbreviations):
        if users := [use for use in groups[key] if use.thing == key]:
            if key in givers:
                _resolve(key, users, _senses(givers[key]), contexts)
            if len(users) > 1 and len(key) <= max(NONE_OF_THESE):
                _part_by_type([use for use in users if use.thing == key], contexts)


def _part_datasets_from_their_task(key: str, uses: Sequence[Use]) -> None:
    """The ChartQA dataset is named after chart question answering, and is not that task."""
    datasets = [use for use in uses if use.entity.type == "Dataset" and use.shorts]
    if datasets and commonest_type(uses) == "Task":
        usual = {s.key for use in uses if use.entity.type != "Dataset" for s in use.shorts}
        for use in datasets:
            if use.shorts[0].key not in usual:
                use.thing = f"{key} as {use.shorts[0].key}"


def _senses(givers: Sequence[tuple[Name, Use]]) -> list[_Sense]:
    senses: dict[str, _Sense] = {}
    for name, use in givers:
        sense = senses.get(use.thing) or senses.setdefault(use.thing, _Sense(use.thing))
        sense.uses.append(use)
        sense.forms.add(_form(name))
    for sense in senses.values():
        sense.type = commonest_type(sense.uses)
        if all(use.entity.role == "introduces" for use in sense.uses):
            sense.maker = min(sense.uses, key=lambda use: use.source.age)
    return sorted(senses.values(), key=lambda sense: -len(sense.uses))[:_MOST_SENSES]


def _resolve(key: str, users: list[Use], senses: list[_Sense], contexts: Contexts) -> None:
    users = _without_ordinary_words(users, senses)
    if not users:
        return
    floor = _none_of_these(key, senses)
    for sense in senses:
        sense.papers = contexts.profile(use.source for use in sense.uses)
        if sense.maker is None or len(senses) == 1:
            sense.head_start = _head_start(contexts.papers)
    candidates = senses
    if len(users) >= ESTABLISHED and (len(key) > 2 or not key.isalpha()):
        candidates = _with_usual_sense(key, users, senses, floor, contexts)
    for use in users:
        possible = [s for s in candidates if not (s.maker and use.source.precedes(s.maker.source))]
        if not possible:
            continue
        form = _form(use.name)
        scores = {sense: _prior(sense, use.entity.type, form) for sense in possible}
        first, second, *_ = *sorted(scores.values(), reverse=True), floor
        if first < max(second, floor) + _BEYOND_CONTEXT:  # most uses need no look at the text
            for sense in possible:
                scores[sense] += CONTEXT_WEIGHT * contexts.closeness(use.source, sense.papers)
        best, *rest = sorted(possible, key=lambda sense: -scores[sense])
        lead = scores[best] - floor
        if rest and not best.followers:
            lead = min(lead, scores[best] - scores[rest[0]] - MARGIN)
        if lead > 0 and best.thing != key:
            use.thing = best.thing
            use.explain(_why(best, len(senses)), round(math.exp(-lead / 2), 2))


def _none_of_these(key: str, senses: Sequence[_Sense]) -> float:
    """The score of a meaning that no paper of the corpus gives."""
    length = len(key) if _INITIALISM.fullmatch(key) else len(key) + 3
    lone = sum(len(sense.uses) == 1 for sense in senses)
    # Where many meanings were seen only once, more are unseen (Good and Turing).
    return NONE_OF_THESE.get(length, _NONE_OF_THESE_IF_LONGER) + 0.5 * math.log(max(lone, 1))


def _head_start(papers: int) -> float:
    """A meaning that turns up among a few papers is likely to be a well-known one."""
    return min(max(0.35 * math.log(_MANY_PAPERS / papers), 0), 1.6)


def _without_ordinary_words(users: list[Use], senses: Sequence[_Sense]) -> list[Use]:
    """The word "drift" is not DRIFT. But a rare "lora" is LoRA."""
    if any(form.islower() for sense in senses for form in sense.forms):
        return users
    if not any(sense.maker for sense in senses):  # a phrase in full abbreviates nothing
        users = [use for use in users if use.name.marked or " " not in use.name.text]
    plain = [use for use in users if len(use.name.words) == 1 and use.name.text.islower()]
    if 4 * len(plain) < len(users):
        return users
    return [use for use in users if use.name.marked or len(use.name.words) > 1]


def _with_usual_sense(
    key: str, users: list[Use], senses: list[_Sense], floor: float, contexts: Contexts
) -> list[_Sense]:
    """Decides what a well-known name means for all its users at once, so as not to split them.

    If no sense fits them, they are one more.
    """
    pool, kind = contexts.profile(use.source for use in users), commonest_type(users)
    forms = Counter(_form(use.name) for use in users)
    scores = {
        # A coinage that several papers went on to use is no longer an unlikely one.
        sense: _prior(replace(sense, maker=None), kind, forms.most_common(1)[0][0])
        + CONTEXT_WEIGHT * affinity(pool.mean, sense.papers.mean)
        for sense in senses
        if sense.maker is None or is_early_enough(sense.maker, users)
    }
    fitting = [sense for sense in scores if scores[sense] > floor]
    usual = max(fitting, key=lambda sense: scores[sense], default=_Sense(key))
    usual.followers, usual.maker = len(users), None
    usual.forms.update(forms)
    if len(users) > len(usual.uses):
        known = users + usual.uses
        usual.papers, usual.type = contexts.profile(u.source for u in known), commonest_type(known)
    return senses if fitting else [*senses, usual]


def is_early_enough(maker: Use, uses: Sequence[Use]) -> bool:
    """Hardly any paper used the name before. Dates are sometimes wrong, so a few may have."""
    return 20 * sum(use.source.precedes(maker.source) for use in uses) <= len(uses)


def _prior(sense: _Sense, kind: EntityType, form: str) -> float:
    """The score without the context."""
    score = math.log(len(sense.uses) + sense.followers) + sense.head_start
    if kind != sense.type:
        score -= AKIN_TYPE_COST if akin(kind, sense.type) else OTHER_TYPE_COST
    if not any(known in form for known in sense.forms):
        score -= CASE_COST
    return score - COINAGE_COST * (sense.maker is not None and sense.type != "Dataset")


def _form(name: Name) -> str:
    """The name's letters in their own case."""
    return "".join(tokens(name.text)).removesuffix("s")


def _why(sense: _Sense, senses: int) -> str:
    among = f", the likeliest of {senses} meanings by context" if senses > 1 else ""
    if any(use.entity.role != "introduces" for use in sense.uses):
        return f"other papers define it so{among}"
    return f"the name that {sense.uses[0].source.id} introduces{among}"


def _part_by_type(uses: Sequence[Use], contexts: Contexts) -> None:
    """A short name that nobody defines may be a dataset here and a method there."""
    kinds = grouped((_kind(use), use) for use in uses)
    if len(kinds) < 2:
        return
    usual = max(kinds, key=lambda kind: (len(kinds[kind]), kind))
    capitals = {kind: 2 * sum(u.name.marked for u in us) > len(us) for kind, us in kinds.items()}
    usual_papers = [use.source for use in kinds.pop(usual)]
    for kind, members in kinds.items():
        initialism = all(use.name.text.isupper() and use.name.text.isalpha() for use in members)
        # One paper's type for a longer name is more often a slip of extraction.
        is_telling = len(members) > 1 or len(members[0].name.key) < 4
        if capitals[kind] != capitals[usual] or (
            initialism
            and is_telling
            and 8 * len(members) > len(uses)
            and contexts.likeness(usual_papers, (use.source for use in members)) < LEAST_LIKENESS
        ):
            for use in members:
                use.thing += f" as {kind}"


def _kind(use: Use) -> str:
    return use.entity.type if use.entity.type in ("Dataset", "Metric") else "Method"
