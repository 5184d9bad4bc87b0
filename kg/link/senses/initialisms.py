"""An abbreviation that no definition explains may be what other papers on its subject spell out."""

from collections import defaultdict
from collections.abc import Sequence

from kg.link.names.groups import types_agree
from kg.link.names.lexicon import Name, initialisms
from kg.link.names.occurrences import Occurrence, commonest_type, grouped
from kg.link.names.vectors import PaperVectors, affinity

# Unrelated papers have about 0.02, and those that share a rare name 0.1.
LEAST_AFFINITY, CLEAR_LEAD = 0.09, 1.5
_MOST_TRIED = 12


def resolve_initialisms(occurrences: Sequence[Occurrence], vectors: PaperVectors) -> None:
    """Moves all the papers that share such an abbreviation, or none."""
    nodes = grouped((o.node_key, o) for o in occurrences)
    bare = {
        key: members
        for key, members in nodes.items()
        if 2 < len(key) < 7 and all(_is_bare(o, key) for o in members)
    }
    spelt: dict[str, list[list[Occurrence]]] = defaultdict(list)
    for members in nodes.values():
        if any(not o.introduces for o in members):
            names = {o.name for o in members if _is_spelt_out(o.name)}
            for key in bare.keys() & {key for name in names for key in initialisms(name)}:
                spelt[key].append(members)
    for key, candidates in spelt.items():
        kind = commonest_type(bare[key])
        fitting = [long for long in candidates if types_agree(kind, commonest_type(long))]
        ours = vectors.profile(bare[key]).mean
        scored = [
            (affinity(ours, vectors.profile(long).mean), long[0].node_key)
            for long in sorted(fitting, key=len, reverse=True)[:_MOST_TRIED]
        ]
        (best, node_key), (second, _), *_ = *sorted(scored, reverse=True), (0.0, ""), (0.0, "")
        if best >= max(LEAST_AFFINITY, CLEAR_LEAD * second):
            for occurrence in bare[key]:
                occurrence.node_key = node_key
                occurrence.explain("its initials, in papers on the same subject", 0.5)


def _is_spelt_out(name: Name) -> bool:
    return len(name.words) > 2 and len(name.key) > 2 * len(name.words) + 2


def _is_bare(occurrence: Occurrence, key: str) -> bool:
    is_short = occurrence.name.key == key and occurrence.name.text.removesuffix("s").isupper()
    return is_short and not occurrence.introduces
