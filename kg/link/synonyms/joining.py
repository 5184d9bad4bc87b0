"""Which different wordings are one name.

Wordings join in three rounds, from the safest evidence to the least safe. In each round a group
joins one that is at least as common, on evidence about those two alone, and a group that has joined
another takes in none. So no chain of aliases can join two entities.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import partial
from itertools import combinations

from kg.graph.spelling import joined
from kg.link.names.groups import Evidence, Group, differ_as_means_and_object, types_agree
from kg.link.names.lexicon import Name, abbreviates, initialisms, is_padded, is_shorthand
from kg.link.names.occurrences import Occurrence, commonest_type, grouped, says_less
from kg.link.names.vectors import LEAST_LIKENESS, PaperVectors
from kg.link.names.wording import loose_key, roots, without_generic_words
from kg.link.synonyms.ellipsis import ellipses
from kg.link.synonyms.paraphrase import paraphrases

# Of the papers that write the rarer name, the share that must give both names for one entity.
ALIAS_SHARE = 0.3
# The same for a name that leaves words out, as it mostly has a wider meaning too.
SHORTHAND_SHARE = 0.5
# Of the geometric mean of both: a common name is often loosely given to a narrower one.
MUTUAL_SHARE = 0.2
_HOSTS_TRIED = 5
_MISSPELT = 0.94
_MADE_FOR = (("Method", "Task"), ("Method", "Concept"), ("Model", "Concept"))
_Round = Callable[[Sequence[Group], dict[str, Group]], Iterator[Evidence]]


def join_wordings(occurrences: Sequence[Occurrence], vectors: PaperVectors) -> dict[str, str]:
    """Sets each occurrence's `node_key` to its group's key, and returns that for each name key."""
    groups = {
        key: Group(members[0].linked_as, members, commonest_type(members))
        for key, members in grouped((o.linked_as.key, o) for o in occurrences).items()
    }
    group_of = dict(groups)
    rounds: list[_Round] = [_by_grammar, _by_generic_words, partial(_by_papers, vectors=vectors)]
    for find in rounds:
        moved = _join(find(list(groups.values()), group_of))
        group_of = {key: moved.get(group, group) for key, group in group_of.items()}
        for group in moved:
            del groups[group.name.key]
    for key, group in groups.items():
        for occurrence in group.occurrences:
            occurrence.node_key = key
    return {key: group.name.key for key, group in group_of.items()}


def _join(evidence: Iterable[Evidence]) -> dict[Group, Group]:
    pairs = [(a, b, why, d) if a.rank < b.rank else (b, a, why, d) for a, b, why, d in evidence]
    moved: dict[Group, Group] = {}
    hosts = set()
    for host, guest, why, doubt in sorted(pairs, key=lambda p: (p[0].rank, p[3], p[1].rank)):
        if host is not guest and host not in moved and guest not in moved and guest not in hosts:
            moved[guest] = host
            hosts.add(host)
            for occurrence in guest.occurrences:
                occurrence.explain(why.replace("{}", f'"{host.name.text}"'), doubt)
            host.occurrences.extend(guest.occurrences)
    return moved


def _by_grammar(groups: Sequence[Group], _: dict[str, Group]) -> Iterator[Evidence]:
    alike = defaultdict(list)
    for group in groups:
        alike[loose_key(group.name.words)].append(group)
    for members in alike.values():
        for a, b in combinations(members, 2):
            if _same_in_kind(a, b):
                yield a, b, "another grammatical form of {}", 0.15


def _same_in_kind(a: Group, b: Group) -> bool:
    if len(a.name.words) == 1 or len(b.name.words) == 1:
        # One word has no grammar if it is a name: CLIP is not "clipping", nor Prob "probe".
        plain = (g.name.text.islower() or len(g.name.words) > 1 for g in (a, b))
        return a.type == b.type and all(plain)
    return types_agree(a.type, b.type) and not differ_as_means_and_object(a, b)


def _by_generic_words(groups: Sequence[Group], group_of: dict[str, Group]) -> Iterator[Evidence]:
    for group in groups:
        words = without_generic_words(group.name.words, group.type)
        bare = group_of.get(joined(words)) if words else None
        if bare is None or bare.is_coined or group.is_coined:
            continue
        if group.name.words[-1] == "rate" and (len(bare.name.words) == 1 or bare.is_plural):
            continue  # an entropy rate is no entropy, nor a false positive rate a false positive
        # One word needs the same type: "reward" is no reward model, nor "ranking" a ranking loss.
        phrase = len(bare.name.words) > 1 and types_agree(bare.type, group.type)
        if bare.type == group.type or (phrase and (group.type, bare.type) not in _MADE_FOR):
            yield group, bare, "differs from {} by a generic word", 0.2


def _by_papers(
    groups: Sequence[Group], group_of: dict[str, Group], vectors: PaperVectors
) -> Iterator[Evidence]:
    yield from _by_abbreviation(groups)
    yield from _by_aliases(groups, group_of)
    yield from _by_subject(groups, group_of, vectors)


def _by_abbreviation(groups: Sequence[Group]) -> Iterator[Evidence]:
    sharing: dict[Name, list[Group]] = defaultdict(list)
    usual: dict[str, Name] = {}
    for group in sorted(groups, key=lambda group: group.rank):
        if shorts := [short for o in group.occurrences for short in o.shorts if short.compact]:
            short = Counter(shorts).most_common(1)[0][0]
            sharing[usual.setdefault(short.key, short)].append(group)
    for short, members in sharing.items():
        for place, guest in enumerate(members):
            for host in members[: min(place, _HOSTS_TRIED)]:
                if types_agree(host.type, guest.type) and _one_long_form(host, guest, short):
                    yield host, guest, f"is close to {{}}, and {short.text} stands for both", 0.25


def _one_long_form(host: Group, guest: Group, short: Name) -> bool:
    part, whole = sorted((host.name, guest.name), key=lambda name: len(name.key))
    if "".join(roots(part.words)) == "".join(roots(whole.words)):
        return True
    if guest.is_coined or part.words[0] != whole.words[0]:
        return False
    if is_shorthand(part, whole):
        fits = short.key in initialisms(part) | initialisms(whole) or not short.text[:2].isupper()
        same_head = len(part.words) > 1 and part.words[-1] == whole.words[-1]
        return fits and same_head and is_padded(whole, part)
    if part.marked and not whole.marked:
        return abbreviates(part, whole)  # as "explainable AI" does
    is_rare = len(guest.occurrences) == 1 < len(host.occurrences)
    return is_rare and SequenceMatcher(a=part.key, b=whole.key).ratio() > _MISSPELT


def _by_aliases(groups: Sequence[Group], group_of: dict[str, Group]) -> Iterator[Evidence]:
    together: Counter[tuple[Group, Group]] = Counter()
    as_alias: Counter[Group] = Counter()
    for group in groups:
        for occurrence in group.occurrences:
            others = occurrence.others
            if others and not occurrence.introduces and not _is_bare_short(occurrence.name):
                named = (group_of.get(name.key) for name in others if not _is_bare_short(name))
                for other in dict.fromkeys(named):
                    if other is not None and other is not group:
                        together[(group, other) if group.rank < other.rank else (other, group)] += 1
                        as_alias[other] += 1
    for (a, b), papers in together.items():
        if not types_agree(a.type, b.type) or a.name.numbers != b.name.numbers or b.is_coined:
            continue
        part, whole = sorted((a, b), key=lambda group: len(group.name.key))
        written = [len(group.occurrences) + as_alias[group] for group in (part, whole)]
        if _is_narrower(whole.name, part.name) or _is_narrower(part.name, whole.name):
            enough = papers > 1 and papers > SHORTHAND_SHARE * written[0]
        else:
            enough = papers >= ALIAS_SHARE * min(written) and (papers > 1 or a.type == b.type)
        mutual = papers >= MUTUAL_SHARE * math.sqrt(written[0] * written[1])
        if enough and mutual and papers > a.papers_shared_with(b):
            given = "a paper gives" if papers == 1 else f"{papers} papers give"
            yield a, b, f"{given} it as another name of {{}}", round(0.3 + 0.5 / papers, 2)


def _is_narrower(name: Name, other: Name) -> bool:
    return says_less(other, name) and not abbreviates(other, name)


def _is_bare_short(name: Name) -> bool:
    """Says whether it is a short abbreviation, whose many meanings tie no names together."""
    return name.compact and len(name.key) < 6


def _by_subject(
    groups: Sequence[Group], group_of: dict[str, Group], vectors: PaperVectors
) -> Iterator[Evidence]:
    phrases = [g for g in groups if len(g.name.words) > 1 and not g.name.compact]
    phrases = [g for g in phrases if g.type != "Dataset" and not g.is_coined]
    shortened = ellipses(phrases, group_of, vectors)
    for pairs, how in (
        (paraphrases(phrases), "rewords {}"),
        (shortened, "differs from {} by a word that goes without saying"),
    ):
        for a, b in pairs:
            if a is b or a.is_coined or not types_agree(a.type, b.type) or _abbreviated_apart(a, b):
                continue
            likeness = vectors.likeness(a.occurrences, b.occurrences)
            if likeness >= LEAST_LIKENESS:
                yield a, b, f"{how}, in papers on like subjects", 0.2 if likeness >= 0.8 else 0.4


def _abbreviated_apart(a: Group, b: Group) -> bool:
    """Says whether each has its own abbreviation, as BN and BNN have."""
    own = all(group.abbreviation in initialisms(group.name) for group in (a, b))
    return own and a.abbreviation != b.abbreviation
