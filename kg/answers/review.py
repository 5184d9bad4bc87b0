"""`kg review`: doubtful merges and near misses, as rules for `corrections.toml`."""

import logging
import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple, TypedDict

from kg.answers.records import Listing, listing
from kg.errors import KgError
from kg.folder import Generation
from kg.graph.records import Node, Reason
from kg.graph.snapshot import Snapshot
from kg.library.doubts import DoubtfulPaper, read_doubts
from kg.link.corrections.rules import CORRECTED, rule_text
from kg.link.names.lexicon import Lexicon, Name, initials, is_shorthand
from kg.link.names.wording import roots, types_agree
from kg.records import ROLES
from kg.words import counted, near_path

LEAST_DOUBT = 0.3
_CHANCE_OF_TWO_CONCEPTS = 0.03  # the thesaurus seldom lists one thing twice
_RIVALS = 4  # of the nodes that are alike in one way, the largest that are compared


class Suggestion(TypedDict):
    why: str
    rule: str  # TOML, to paste into corrections.toml


class PaperSuggestion(DoubtfulPaper):
    rule: str  # parts the two records


class Review(TypedDict):
    doubtful_papers: Listing[PaperSuggestion]
    doubtful_merges: Listing[Suggestion]
    near_misses: Listing[Suggestion]


class _Pair(NamedTuple):
    """Two nodes that may be one. Once they are ranked, the host is the one with more papers."""

    host: Node
    guest: Node
    why: str
    chance: float


def review(generation: Generation, limit: int) -> Review:
    """Returns corrections to consider, those that would change the most answers first."""
    with Snapshot(generation.snapshot) as snapshot:
        nodes, reasons = snapshot.nodes(), snapshot.reasons()
        ids = list(nodes)
        sizes = Counter(ids[number] for number in snapshot.role_columns().node)
        facts, concepts = _facts(snapshot, ids), snapshot.thesaurus().concepts
        doubtful = _doubtful(reasons, nodes, sizes)
        doubtful.sort(key=lambda reason: -_stake_of_split(reason, facts, sizes))
        near = _near_misses(nodes, reasons, sizes)
        near.sort(key=lambda pair: -_stake_of_merge(pair, facts, concepts))
        return Review(
            doubtful_papers=listing(_doubtful_papers(generation), limit, _part),
            doubtful_merges=listing(doubtful, limit, lambda r: _split(r, nodes[r.node], sizes)),
            near_misses=listing(near, limit, lambda pair: _merge(snapshot, pair, sizes)),
        )


def _facts(snapshot: Snapshot, ids: Sequence[str]) -> Counter[str]:
    """Counts for each node what answers are made of: its relations, and roles beyond a mention."""
    roles, relations = snapshot.role_columns(), snapshot.relation_columns()
    mention = ROLES.index("mentions")
    worked_with = (n for n, role in zip(roles.node, roles.role, strict=True) if role != mention)
    # Every role counts once more, as trends count mentions too.
    return Counter(ids[n] for n in (*roles.node, *worked_with, *relations.head, *relations.tail))


def _stake_of_split(reason: Reason, facts: Mapping[str, int], sizes: Mapping[str, int]) -> float:
    """Returns the facts that are likely misplaced, weighted by how prominent their node is."""
    moved = facts[reason.node] * len(reason.papers) / sizes[reason.node]
    return reason.doubt * moved * math.log1p(facts[reason.node])


def _stake_of_merge(pair: _Pair, facts: Mapping[str, int], concepts: Container[str]) -> float:
    kept_apart = pair.host.id in concepts and pair.guest.id in concepts
    chance = pair.chance * (_CHANCE_OF_TWO_CONCEPTS if kept_apart else 1)
    return chance * facts[pair.guest.id] * math.log1p(facts[pair.host.id])


def _doubtful_papers(generation: Generation) -> list[DoubtfulPaper]:
    """Returns the doubtful merges of papers or, if the build has no list of them, warns."""
    try:
        return read_doubts(generation.doubtful_papers)
    except KgError as error:
        logging.getLogger(__name__).warning("Merges of papers are not reviewed: %s", error)
        return []


def _part(doubt: DoubtfulPaper) -> PaperSuggestion:
    names = [record["name"] for record in doubt["records"]]
    both = " and ".join(
        f'"{each["title"] or "untitled"}" ({near_path(each["file"])}, {each["place"]})'
        for each in doubt["records"]
    )
    return PaperSuggestion(
        paper=doubt["paper"],
        why=f"{both} are taken for {doubt['paper']}, but {doubt['why']}",
        records=doubt["records"],
        rule=rule_text("part_papers", papers=names),
    )


def _doubtful(
    reasons: Iterable[Reason], nodes: Mapping[str, Node], sizes: Mapping[str, int]
) -> list[Reason]:
    doubtful = [r for r in reasons if r.doubt >= LEAST_DOUBT and len(r.papers) < sizes[r.node]]
    return [r for r in doubtful if " " not in r.spelling or r.spelling != nodes[r.node].label]


def _split(reason: Reason, node: Node, sizes: Mapping[str, int]) -> Suggestion:
    moved = f'"{reason.spelling}" in {counted(len(reason.papers), "paper")}'
    # An abbreviation that is taken for itself would tell the reader nothing.
    is_label = reason.spelling == node.label
    meant = max((node.label, *node.spellings), key=len) if is_label else node.label
    why = f'{moved} is taken for "{meant}" ({counted(sizes[node.id], "paper")}): {reason.why}'
    # An abbreviation may be right in other papers. A wording is wrong in all, also in later ones.
    papers = () if " " in reason.spelling else reason.papers
    return Suggestion(why=why, rule=rule_text("split", name=reason.spelling, papers=papers))


def _near_misses(
    nodes: Mapping[str, Node], reasons: Sequence[Reason], sizes: Mapping[str, int]
) -> list[_Pair]:
    lexicon = Lexicon()
    named = sorted((node for node in nodes.values() if sizes[node.id]), key=lambda n: -sizes[n.id])
    parted = {reason.node for reason in reasons if reason.why == CORRECTED.format("split")}
    best: dict[tuple[str, str], _Pair] = {}
    for a, b, why, chance in (*_alike(named, lexicon), *_aliased(nodes, reasons, sizes, lexicon)):
        host, guest = sorted((a, b), key=lambda node: (-sizes[node.id], node.id))
        related = host.id == guest.variant_of or guest.id == host.variant_of
        settled = (host.introduced_by and guest.introduced_by) or {host.id, guest.id} & parted
        if a is not b and types_agree(a.type, b.type) and not related and not settled:
            pair, key = _Pair(host, guest, why, chance), (host.id, guest.id)
            best[key] = max(pair, best.get(key, pair), key=lambda each: each.chance)
    return list(best.values())


def _alike(named: Sequence[Node], lexicon: Lexicon) -> Iterator[_Pair]:
    by_roots, by_label = defaultdict(list), defaultdict(list)
    for node in named:
        name = lexicon[node.label]
        by_label[name.key].append(node)
        if len(name.words) > 1 or not name.marked:
            by_roots[tuple(sorted(roots(name.words))), tuple(name.numbers)].append(node)
    for members in by_roots.values():
        for a, b in combinations(members[:_RIVALS], 2):
            if a.type == b.type:
                # `roots` leaves out a last word such as "model", which may be all the difference.
                whole = all(_keeps_its_head(lexicon[node.label]) for node in (a, b))
                chance = (0.5 if " " in a.label else 0.2) if whole else 0.05
                yield _Pair(a, b, "their words have the same roots", chance)
    for node in named:
        label = lexicon[node.label]
        for key in dict.fromkeys([label.key, *(lexicon[text].key for text in node.spellings)]):
            for other in by_label.get(key, [])[:_RIVALS]:
                if other is not node:
                    yield _Pair(node, other, f'both are spelt "{other.label}"', 0.4)
        if len(label.words) > 2:
            for other in by_label.get(initials(label), [])[:1]:
                if other.label.isupper() and other.type == node.type and not other.spellings:
                    yield _Pair(node, other, f"{other.label} has the initials of the other", 0.2)


def _keeps_its_head(name: Name) -> bool:
    return roots(name.words)[-1:] == roots(name.words[-1:])


def _aliased(
    nodes: Mapping[str, Node], reasons: Sequence[Reason], sizes: Mapping[str, int], lexicon: Lexicon
) -> Iterator[_Pair]:
    smallest_first = sorted(sizes, key=lambda node: sizes[node])
    by_key = {lexicon[nodes[node].label].key: nodes[node] for node in smallest_first}
    for reason in reasons:
        alias, node = lexicon[reason.spelling], nodes[reason.node]
        other, label = by_key.get(alias.key), lexicon[node.label]
        if other and other is not node and not alias.compact and not reason.doubt:
            narrower = is_shorthand(alias, label) or is_shorthand(label, alias)
            share = len(reason.papers) / math.sqrt(sizes[node.id] * sizes[other.id])
            chance = min(share, 0.5) / (4 if narrower else 1)
            why = f"one entity has both names in {counted(len(reason.papers), 'paper')}"
            yield _Pair(node, other, why, chance)


def _merge(snapshot: Snapshot, pair: _Pair, sizes: Mapping[str, int]) -> Suggestion:
    host, guest, why, _ = pair

    def papers_if_ambiguous(node: Node) -> list[str]:
        others = [other for other in snapshot.find(node.label) if other != node]
        is_ambiguous = others if node is host else any(o.label == node.label for o in others)
        return [paper.id for paper in snapshot.papers_about(node.id)] if is_ambiguous else []

    both = " and ".join(f'"{n.label}" ({counted(sizes[n.id], "paper")})' for n in (guest, host))
    rule = rule_text(
        "merge",
        name=guest.label,
        papers=papers_if_ambiguous(guest),
        into=host.label,
        into_paper=next(iter(papers_if_ambiguous(host)), ""),
    )
    return Suggestion(why=f"{both}: {why}", rule=rule)
