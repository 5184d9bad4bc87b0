"""Wordings that may leave out a word that goes without saying. The corpus shows which words do."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from kg.graph.spelling import joined
from kg.link.names.groups import Group, types_agree
from kg.link.names.lexicon import EDITIONS
from kg.link.names.vectors import PaperVectors, sample

# Of the longer names with a head, the share that must have a word before it to make a fixed term.
FIXED_SHARE, _FIXED_NAMES = 0.2, 4
# Of the occurrences that lengthen a name, the share that must add one and the same word.
FULLER_SHARE = 0.6
# Of the papers with the shorter name, the share that must write the missing word somewhere.
WRITTEN_SHARE = 0.7
_ENOUGH_PAPERS, _PAPERS_READ = 3, 32
# These say too little for any word before them to go without saying.
_EMPTY_HEADS = frozenset({"learning", "model", "modeling", "system", "method", "problem", "task"})
_PREFIXES = frozenset({"non", "anti", "semi", "self", "multi", "pseudo", "pre", "post", "fine"})

_Pairs = Iterator[tuple[Group, Group]]


def ellipses(
    phrases: Sequence[Group], group_of: Mapping[str, Group], vectors: PaperVectors
) -> _Pairs:
    """Yields pairs of a shortened wording and the full one."""
    yield from _in_fixed_terms(phrases, group_of)
    lengthened: Counter[tuple[str, ...]] = Counter()
    for group in phrases:
        lengthened[group.name.words[:-1]] += len(group.occurrences)
    for whole in phrases:
        words = whole.name.words
        for place, word in enumerate(words):
            rest = words[:place] + words[place + 1 :]
            part = group_of.get(joined(rest)) if _can_go(word) else None
            if part is None or not types_agree(part.type, whole.type) or part.name.compact:
                continue
            if place == 0:
                fits = _is_the_full_name(whole, part) and _mostly_beside(part, whole)
            elif place == len(rest):
                # A plural is a whole noun: "3D Gaussians" do not begin "3D Gaussian splatting".
                usual = len(whole.occurrences) >= FULLER_SHARE * lengthened[rest]
                fits = usual and part.type == whole.type and _is_the_full_name(whole, part)
                fits = fits and not part.is_plural
            else:
                fits = _may_be_padding(place, whole, part, group_of)
                fits = fits and not vectors.is_everyday(word)
            if fits and _mostly_written(word, part):
                yield part, whole


def _in_fixed_terms(phrases: Sequence[Group], group_of: Mapping[str, Group]) -> _Pairs:
    """Yields wordings that drop half of a fixed term, such as "machine" of machine translation."""
    longer = [group for group in phrases if len(group.name.words) > 2]
    heads = Counter(group.name.words[-1] for group in longer)
    endings = Counter(group.name.words[-2:] for group in longer)
    fixed_terms = {
        (word, head)
        for (word, head), names in endings.items()
        if names >= max(_FIXED_NAMES, FIXED_SHARE * heads[head])
        and head not in _EMPTY_HEADS
        and _can_go(word)
        and (term := group_of.get(joined((word, head))))
        and term.abbreviation
    }
    for whole in longer:
        words = whole.name.words
        if words[-2:] in fixed_terms and (part := group_of.get(joined((*words[:-2], words[-1])))):
            yield part, whole


def _can_go(word: str) -> bool:
    return word.isalpha() and len(word) > 2 and word not in _PREFIXES and word not in EDITIONS


def _may_be_padding(place: int, whole: Group, part: Group, group_of: Mapping[str, Group]) -> bool:
    """Says whether a word may go. "Adversarial" may not: it makes a term of its own."""
    words = whole.name.words
    if (
        len(part.occurrences) < _ENOUGH_PAPERS
        or words[-1] in _EMPTY_HEADS
        or words[place] in part.name.key
    ):
        return False
    ending, head = (group_of.get(joined(words[start:])) for start in (place, place + 1))
    both_common = ending and head and 4 * len(head.occurrences) > len(ending.occurrences)
    if both_common and ending and ending.abbreviation:
        return False  # two terms, as "variational autoencoder" and "autoencoder" are
    return whole.abbreviation in (None, part.abbreviation)


def _is_the_full_name(whole: Group, part: Group) -> bool:
    """Says whether `whole` is far commoner, and `part` has no abbreviation of its own."""
    commoner = len(whole.occurrences) >= max(_ENOUGH_PAPERS, 2 * len(part.occurrences))
    return commoner and part.abbreviation in (None, whole.abbreviation)


def _mostly_beside(part: Group, whole: Group) -> bool:
    """Says whether most papers that drop a first word also give it, so that it narrows nothing."""
    return 2 * part.papers_shared_with(whole) >= max(len(part.occurrences), _ENOUGH_PAPERS)


def _mostly_written(word: str, part: Group) -> bool:
    """Says whether its papers write the word anyway, as those on driving write "autonomous"."""
    chosen = sample((o.document for o in part.occurrences), _PAPERS_READ)
    writing = sum(word in f"{d.paper.title} {d.paper.abstract}".lower() for d in chosen)
    return writing >= WRITTEN_SHARE * len(chosen)
