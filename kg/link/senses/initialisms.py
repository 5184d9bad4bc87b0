"""An abbreviation that no definition explains may be what other papers on its subject spell out."""

from collections import defaultdict
from collections.abc import Sequence

from kg.link.names.context import Contexts, affinity
from kg.link.names.groups import akin
from kg.link.names.lexicon import Name, initialisms
from kg.link.names.uses import Use, commonest_type, grouped

# Unrelated papers have about 0.02, and those that share a rare name 0.1.
LEAST_AFFINITY, CLEAR_LEAD = 0.09, 1.5
_MOST_TRIED = 12


def resolve_initialisms(uses: Sequence[Use], contexts: Contexts) -> None:
    """Moves all the papers that share such an abbreviation, or none."""
    things = grouped((use.thing, use) for use in uses)
    bare = {
        key: members
        for key, members in things.items()
        if 2 < len(key) < 7 and all(_is_bare(use, key) for use in members)
    }
    spelt: dict[str, list[list[Use]]] = defaultdict(list)
    for members in things.values():
        if any(use.entity.role != "introduces" for use in members):
            names = {use.name for use in members if _is_spelt_out(use.name)}
            for key in bare.keys() & {key for name in names for key in initialisms(name)}:
                spelt[key].append(members)
    for key, candidates in spelt.items():
        kind = commonest_type(bare[key])
        fitting = [long for long in candidates if akin(kind, commonest_type(long))]
        ours = contexts.profile(use.source for use in bare[key]).mean
        scored = [
            (affinity(ours, contexts.profile(use.source for use in long).mean), long[0].thing)
            for long in sorted(fitting, key=len, reverse=True)[:_MOST_TRIED]
        ]
        (best, thing), (second, _), *_ = *sorted(scored, reverse=True), (0.0, ""), (0.0, "")
        if best >= max(LEAST_AFFINITY, CLEAR_LEAD * second):
            for use in bare[key]:
                use.thing = thing
                use.explain("its initials, in papers on the same subject", 0.5)


def _is_spelt_out(name: Name) -> bool:
    return len(name.words) > 2 and len(name.key) > 2 * len(name.words) + 2


def _is_bare(use: Use, key: str) -> bool:
    is_short = use.name.key == key and use.name.text.removesuffix("s").isupper()
    return is_short and use.entity.role != "introduces"
