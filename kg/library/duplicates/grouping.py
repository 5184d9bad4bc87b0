"""Which records are one paper: by identifier first, then by abstract, then by title."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product

from kg.library.duplicates.comparison import Comparison
from kg.library.duplicates.evidence import Evidence

_MOST_TITLES = 3  # an identifier or abstract that stands under more is a volume's, or a notice
_MOST_COMPARED = 200  # of records that share one value; "Editorial" may have thousands

Pair = tuple[int, int]


def group_duplicates(
    items: Sequence[Evidence], are_parted: Callable[[int, int], bool]
) -> tuple[list[list[int]], list[Pair]]:
    """Returns the indexes of each paper's records, and the pairs that joined them.

    The order of `items` must depend on their content alone.
    """
    members = [[index] for index in range(len(items))]
    joined: list[Pair] = []

    def pairs_sharing(value: Callable[[Evidence], object]) -> Iterator[tuple[Pair, bool]]:
        """Yields pairs that are not joined yet, each with whether many titles share the value."""
        buckets: dict[object, list[int]] = defaultdict(list)
        for index, item in enumerate(items):
            if key := value(item):
                buckets[key].append(index)
        for bucket in buckets.values():
            if len(bucket) > 1:
                is_generic = len({items[index].title for index in bucket}) > _MOST_TITLES
                for one, other in combinations(bucket[:_MOST_COMPARED], 2):
                    if members[one] is not members[other]:
                        yield (one, other), is_generic

    def may_join(one: int, other: int, by_id: bool) -> bool:
        """Keeps a record that says little from bridging two that contradict each other."""
        for a, b in product(members[one], members[other]):
            both = Comparison(items[a], items[b])
            if are_parted(a, b) or (
                both.other_kinds() if by_id and not both.same_id else both.contradict()
            ):
                return False
        return True

    steps: list[tuple[Callable[[Evidence], object], Callable[[Comparison], bool]]] = [
        (lambda e: e.title and e.arxiv and (e.title, e.arxiv), Comparison.one_paper_by_id),
        (lambda e: e.title and e.doi and (e.title, e.doi), Comparison.one_paper_by_id),
        (lambda e: e.arxiv, Comparison.one_paper_by_id),
        (lambda e: e.doi, Comparison.one_paper_by_id),
        (lambda e: e.abstract and (e.title, e.abstract), Comparison.one_paper_by_abstract),
        (lambda e: e.abstract, Comparison.one_paper_by_abstract),
        (lambda e: e.title and e.year and (e.title, e.year), Comparison.one_paper_by_title),
        (lambda e: e.title, Comparison.one_paper_by_title),
        (lambda e: e.opening, Comparison.one_paper_by_opening),
    ]
    for value, is_one_paper in steps:
        by_id = is_one_paper is Comparison.one_paper_by_id
        for (one, other), is_generic in pairs_sharing(value):
            both = Comparison(items[one], items[other])
            if is_generic and not (by_id and both.same_abstract and both.alike_titles):
                continue
            if is_one_paper(both) and may_join(one, other, by_id):
                smaller, larger = sorted((members[one], members[other]), key=len)
                larger += smaller
                for index in smaller:
                    members[index] = larger
                joined.append((one, other))
    return [sorted(group) for index, group in enumerate(members) if group[0] == index], joined
