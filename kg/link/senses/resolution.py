"""Which of its meanings a name has in a paper that neither defines nor introduces it.

The candidates are what other papers define the name as, or coin it for. Each gets a score in nats:
the logarithm of its number of papers, plus the affinity of those papers with this one, less a cost
for another type or other capitals. The best must beat both the next and "none of these".
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from kg.graph.spelling import tokens
from kg.link.names.groups import types_agree
from kg.link.names.lexicon import Name
from kg.link.names.occurrences import Document, Occurrence, commonest_type, grouped
from kg.link.names.vectors import LEAST_LIKENESS, PaperVectors, Profile, affinity
from kg.link.senses.coinages import ESTABLISHED, find_coinages
from kg.records import EntityType

CONTEXT_WEIGHT = 40.0
COINAGE_COST = 1.5  # most coined names are never used by anyone else, save those of datasets
CASE_COST = 1.5
NEAR_TYPE_COST, OTHER_TYPE_COST = 0.5, 2.2
MARGIN = 0.7
NONE_OF_THESE = {1: 9.0, 2: 2.3, 3: 2.2, 4: 1.4, 5: 0.5, 6: 0.5}  # by the length of the name
_NONE_OF_THESE_IF_LONGER = -1.0
_INITIALISM = re.compile(r"\D+|\D[24]\D+")  # few have a digit, unless for "to" or "for"
_MOST_SENSES = 40
_BEYOND_CONTEXT = 6.0
_MANY_PAPERS = 5000


@dataclass(slots=True, eq=False)
class _Sense:
    node_key: str
    occurrences: list[Occurrence] = field(default_factory=list)  # that define or coin the name
    forms: set[str] = field(default_factory=set)
    followers: int = 0  # if it is the name's usual meaning, how many use the name bare
    papers: Profile = field(default_factory=Profile)
    head_start: float = 0.0
    type: EntityType = "Method"
    introducer: Document | None = None  # set if only its introducers vouch for it


def resolve_senses(
    occurrences: Sequence[Occurrence], group_of: Mapping[str, str], vectors: PaperVectors
) -> None:
    """Moves each occurrence from the group of its wording to the entity that it means."""
    groups = grouped((o.node_key, o) for o in occurrences)
    definitions: dict[str, list[tuple[Name, Occurrence]]] = defaultdict(list)
    for key, members in groups.items():
        _split_datasets_from_their_task(key, members)
        for made in find_coinages(members, vectors):
            for occurrence in made:
                occurrence.node_key = f"{key} by {made[0].document.id}"
                for name in (occurrence.linked_as, *(n for n in occurrence.others if n.marked)):
                    definitions[group_of.get(name.key, name.key)].append((name, occurrence))
    abbreviations = set()
    for key, members in groups.items():
        for occurrence in members:
            for short in occurrence.shorts:
                if (group := group_of.get(short.key, key)) != key:
                    abbreviations.add(group)
                    definitions[group].append((short, occurrence))
    # Long forms first, so that an abbreviation finds them settled.
    for key in sorted(groups, key=lambda key: key in abbreviations):
        if users := [o for o in groups[key] if o.node_key == key]:
            if key in definitions:
                _resolve(key, users, _senses(definitions[key]), vectors)
            if len(users) > 1 and len(key) <= max(NONE_OF_THESE):
                _split_by_type([o for o in users if o.node_key == key], vectors)


def _split_datasets_from_their_task(key: str, occurrences: Sequence[Occurrence]) -> None:
    """Keeps a dataset such as ChartQA apart from the task that it is named after."""
    datasets = [o for o in occurrences if o.entity.type == "Dataset" and o.shorts]
    if datasets and commonest_type(occurrences) == "Task":
        usual = {s.key for o in occurrences if o.entity.type != "Dataset" for s in o.shorts}
        for occurrence in datasets:
            if occurrence.shorts[0].key not in usual:
                occurrence.node_key = f"{key} as {occurrence.shorts[0].key}"


def _senses(definitions: Sequence[tuple[Name, Occurrence]]) -> list[_Sense]:
    senses: dict[str, _Sense] = {}
    for name, occurrence in definitions:
        key = occurrence.node_key
        sense = senses.get(key) or senses.setdefault(key, _Sense(key))
        sense.occurrences.append(occurrence)
        sense.forms.add(_form(name))
    for sense in senses.values():
        sense.type = commonest_type(sense.occurrences)
        if all(o.introduces for o in sense.occurrences):
            sense.introducer = min((o.document for o in sense.occurrences), key=lambda d: d.age)
    return sorted(senses.values(), key=lambda sense: -len(sense.occurrences))[:_MOST_SENSES]


def _resolve(
    key: str, users: list[Occurrence], senses: list[_Sense], vectors: PaperVectors
) -> None:
    users = _without_ordinary_words(users, senses)
    if not users:
        return
    floor = _none_of_these(key, senses)
    for sense in senses:
        sense.papers = vectors.profile(sense.occurrences)
        if sense.introducer is None or len(senses) == 1:
            sense.head_start = _head_start(vectors.papers)
    candidates = senses
    if len(users) >= ESTABLISHED and (len(key) > 2 or not key.isalpha()):
        candidates = _with_usual_sense(key, users, senses, floor, vectors)
    for occurrence in users:
        document = occurrence.document
        possible = [s for s in candidates if not (s.introducer and document.precedes(s.introducer))]
        if not possible:
            continue
        form = _form(occurrence.name)
        scores = {sense: _prior(sense, occurrence.entity.type, form) for sense in possible}
        first, second, *_ = *sorted(scores.values(), reverse=True), floor
        if first < max(second, floor) + _BEYOND_CONTEXT:  # most uses need no look at the text
            for sense in possible:
                scores[sense] += CONTEXT_WEIGHT * vectors.closeness(document, sense.papers)
        best, *rest = sorted(possible, key=lambda sense: -scores[sense])
        lead = scores[best] - floor
        if rest and not best.followers:
            lead = min(lead, scores[best] - scores[rest[0]] - MARGIN)
        if lead > 0 and best.node_key != key:
            occurrence.node_key = best.node_key
            occurrence.explain(_why(best, len(senses)), round(math.exp(-lead / 2), 2))


def _none_of_these(key: str, senses: Sequence[_Sense]) -> float:
    """Returns the score of a meaning that no paper of the corpus gives."""
    length = len(key) if _INITIALISM.fullmatch(key) else len(key) + 3
    lone = sum(len(sense.occurrences) == 1 for sense in senses)
    # Where many meanings were seen only once, more are unseen (Good and Turing).
    return NONE_OF_THESE.get(length, _NONE_OF_THESE_IF_LONGER) + 0.5 * math.log(max(lone, 1))


def _head_start(papers: int) -> float:
    """Returns a bonus for a meaning that turns up among few papers, as it is likely well known."""
    return min(max(0.35 * math.log(_MANY_PAPERS / papers), 0), 1.6)


def _without_ordinary_words(users: list[Occurrence], senses: Sequence[_Sense]) -> list[Occurrence]:
    """Drops plain words: "drift" is not DRIFT, though a rare "lora" is LoRA."""
    if any(form.islower() for sense in senses for form in sense.forms):
        return users
    if not any(sense.introducer for sense in senses):  # a phrase in full abbreviates nothing
        users = [o for o in users if o.name.marked or " " not in o.name.text]
    plain = [o for o in users if len(o.name.words) == 1 and o.name.text.islower()]
    if 4 * len(plain) < len(users):
        return users
    return [o for o in users if o.name.marked or len(o.name.words) > 1]


def _with_usual_sense(
    key: str, users: list[Occurrence], senses: list[_Sense], floor: float, vectors: PaperVectors
) -> list[_Sense]:
    """Decides what a well-known name means for all its users at once, so as not to split them.

    If no sense fits them, they are one more.
    """
    pool, kind = vectors.profile(users), commonest_type(users)
    forms = Counter(_form(o.name) for o in users)
    scores = {
        # A coinage that several papers went on to use is no longer an unlikely one.
        sense: _prior(replace(sense, introducer=None), kind, forms.most_common(1)[0][0])
        + CONTEXT_WEIGHT * affinity(pool.mean, sense.papers.mean)
        for sense in senses
        if sense.introducer is None or is_early_enough(sense.introducer, users)
    }
    fitting = [sense for sense in scores if scores[sense] > floor]
    usual = max(fitting, key=lambda sense: scores[sense], default=_Sense(key))
    usual.followers, usual.introducer = len(users), None
    usual.forms.update(forms)
    if len(users) > len(usual.occurrences):
        known = users + usual.occurrences
        usual.papers, usual.type = vectors.profile(known), commonest_type(known)
    return senses if fitting else [*senses, usual]


def is_early_enough(introducer: Document, occurrences: Sequence[Occurrence]) -> bool:
    """Says whether hardly any paper used the name before. A few dates may be wrong."""
    return 20 * sum(o.document.precedes(introducer) for o in occurrences) <= len(occurrences)


def _prior(sense: _Sense, kind: EntityType, form: str) -> float:
    """Returns the score without the context."""
    score = math.log(len(sense.occurrences) + sense.followers) + sense.head_start
    if kind != sense.type:
        score -= NEAR_TYPE_COST if types_agree(kind, sense.type) else OTHER_TYPE_COST
    if not any(known in form for known in sense.forms):
        score -= CASE_COST
    return score - COINAGE_COST * (sense.introducer is not None and sense.type != "Dataset")


def _form(name: Name) -> str:
    """Returns the name's letters in their own case."""
    return "".join(tokens(name.text)).removesuffix("s")


def _why(sense: _Sense, senses: int) -> str:
    among = f", the likeliest of {senses} meanings by context" if senses > 1 else ""
    if any(not o.introduces for o in sense.occurrences):
        return f"other papers define it so{among}"
    return f"the name that {sense.occurrences[0].document.id} introduces{among}"


def _split_by_type(occurrences: Sequence[Occurrence], vectors: PaperVectors) -> None:
    """Splits a short name that nobody defines, which may be a dataset here and a method there."""
    kinds = grouped((_kind(o), o) for o in occurrences)
    if len(kinds) < 2:
        return
    usual = max(kinds, key=lambda kind: (len(kinds[kind]), kind))
    capitals = {kind: 2 * sum(o.name.marked for o in us) > len(us) for kind, us in kinds.items()}
    usual_members = kinds.pop(usual)
    for kind, members in kinds.items():
        initialism = all(o.name.text.isupper() and o.name.text.isalpha() for o in members)
        # One paper's type for a longer name is more often a slip of extraction.
        is_evidence = len(members) > 1 or len(members[0].name.key) < 4
        if capitals[kind] != capitals[usual] or (
            initialism
            and is_evidence
            and 8 * len(members) > len(occurrences)
            and vectors.likeness(usual_members, members) < LEAST_LIKENESS
        ):
            for occurrence in members:
                occurrence.node_key += f" as {kind}"


def _kind(occurrence: Occurrence) -> str:
    return occurrence.entity.type if occurrence.entity.type in ("Dataset", "Metric") else "Method"
