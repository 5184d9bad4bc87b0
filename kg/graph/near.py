"""Names near to one that is unknown."""

from collections.abc import Iterable
from difflib import SequenceMatcher


def near_keys(key: str, candidates: Iterable[tuple[str, int]], limit: int = 5) -> list[str]:
    """Returns the keys most like `key`, from pairs of a key and its number of papers."""
    matcher = SequenceMatcher(b=key, autojunk=False)
    least = 0.72 if len(key) < 9 else 0.8  # one slip weighs more in a short name
    ranked = []
    for other, papers in candidates:
        if other[:2] != key[:2] and other[-2:] != key[-2:] and key not in other:
            continue  # one slip leaves the start or the end as it was
        matcher.set_seq1(other)
        likeness = least if len(key) > 3 and key in other else 0.0
        if min(matcher.real_quick_ratio(), 1) >= least <= matcher.quick_ratio():
            likeness = max(likeness, matcher.ratio())
        if likeness >= least:
            ranked.append((-likeness - 0.02 * papers.bit_length(), other))
    return list(dict.fromkeys(other for _, other in sorted(ranked)))[:limit]
