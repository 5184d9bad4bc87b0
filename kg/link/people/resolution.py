"""Which authors of different papers are one person. A name alone never shows it.

Identifiers come first. Then a name is joined across the papers that share a co-author or an
institution with it, unless the two are so common in the graph that they would meet by chance.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

from kg.link.people.clusters import (
    Signature,
    are_joined,
    can_be_one_person,
    join_by_identifier,
    join_if_consistent,
)
from kg.read.details.iris import ORCID
from kg.read.person_names import Name

MOST_BY_CHANCE = 0.02  # papers that two names are expected to share, if they were strangers
_UNSEEN = 0.1  # namesakes that any name is taken to have
_SAME_INITIAL, _SAME_FIRST_NAME = 0.1, 0.002  # of two people with one last name
_CAUTION_WITH_INITIALS = 6  # names of one country meet more often; set by `benchmarks.authors`
_NEIGHBOURS = 12  # on each side of an author; it keeps a list of thousands from taking n² steps
_FEWEST_SIGNATURES = 2000  # a smaller graph is too small to tell how common a name is
# One university has several people of such a name, however few of them a graph holds.
_COMMONEST_LAST_NAMES = frozenset(
    "wang li zhang liu chen yang huang zhao wu zhou xu sun ma zhu hu guo he gao lin luo zheng "
    "liang xie song tang han feng deng cao peng zeng xiao tian dong yuan pan yu jiang cai du ye "
    "cheng su wei lu ding ren shen yao shi fan jin kim lee park choi jung chang chan wong tan "
    "nguyen tran le pham singh kumar sharma gupta patel khan ali ahmed sato suzuki tanaka smith "
    "johnson williams brown jones garcia rodriguez martinez lopez gonzalez silva santos".split()
)

Pair = tuple[Signature, Signature]  # an author and a co-author


def resolve_people(bylines: Sequence[Sequence[Signature]]) -> None:
    """Joins the signatures of each person. `bylines` has those of each paper, in order of id."""
    by_iri = defaultdict(list)
    for byline in bylines:
        for signature in byline:
            for iri in signature.ids:
                by_iri[iri].append(signature)
    for iri in sorted(by_iri, key=lambda iri: (not iri.startswith(ORCID), iri)):
        join_by_identifier(by_iri[iri])
    _SharedCompany(bylines).join()


class _SharedCompany:
    """Finds the papers on which a name stands in the same company.

    A name is filed under its first and last name. It is filed under its initial and last name too,
    if any paper writes that.
    """

    def __init__(self, bylines: Sequence[Sequence[Signature]]) -> None:
        self._bylines = bylines
        names = Counter(each.name for byline in bylines for each in byline)
        abbreviated = {_key(name) for name in names if name.is_abbreviated}
        keys_of = {name: {_key(name)} | {_initial_key(name)} & abbreviated for name in names}
        self._count: Counter[str] = Counter()
        self._last_names: Counter[str] = Counter()
        for name, keys in keys_of.items():
            self._last_names[name.last] += names[name]
            for key in keys:
                self._count[key] += names[name]
        recurring = {
            name: sorted(key for key in keys if self._count[key] > 1)
            for name, keys in keys_of.items()
        }
        self._filed_in = [
            [(key, one) for one in byline for key in recurring[one.name]] for byline in bylines
        ]
        self._abbreviated = abbreviated
        self._at = Counter(at for each in bylines for one in each for at in one.institutions)
        self._signatures = max(names.total(), _FEWEST_SIGNATURES)
        pairs = sum(len(byline) * min(len(byline) - 1, 2 * _NEIGHBOURS) for byline in bylines)
        self._rate = pairs / self._signatures**2  # at which two given signatures share a paper

    def join(self) -> None:
        filed = defaultdict(list)
        for key, signature in chain.from_iterable(self._filed_in):
            filed[key].append(signature)
        # Full names first, so that an initial meets people whose names are known.
        for key in sorted(filed, key=lambda key: (key in self._abbreviated, key)):
            if not are_joined(filed[key]):
                self._join_by_coauthors(key, filed[key])
                self._join_by_institutions(key, filed[key])

    def _join_by_coauthors(self, key: str, signatures: list[Signature]) -> None:
        company: dict[str, list[Pair]] = defaultdict(list)
        for one in signatures:
            for other_key, other in self._company(one):
                if other is not one:
                    company[other_key].append((one, other))
        chances = sorted(
            (
                self._elsewhere(key, pairs) * self._elsewhere(other_key, pairs) * self._rate,
                other_key,
            )
            for other_key, pairs in company.items()
            if len(pairs) > 1 and other_key != key
        )
        for chance, other_key in chances:
            ones, others = zip(*company[other_key], strict=True)
            if are_joined(ones):
                continue
            if chance > MOST_BY_CHANCE:
                self._join_by_a_second(key, other_key, company[other_key], chance)
            elif can_be_one_person(others):
                join_if_consistent(ones)

    def _join_by_a_second(self, key: str, other_key: str, pairs: list[Pair], chance: float) -> None:
        """Joins those who share a second co-author, as the first has too common a name."""
        company = defaultdict(list)
        for one, other in pairs:
            for third_key, third in self._company(one):
                if third_key > other_key and third is not other and third is not one:
                    company[third_key].append((one, other, third))
        for third_key, trios in company.items():
            if len(trios) > 1 and third_key != key:
                ones, *coauthors = zip(*trios, strict=True)
                is_telling = (
                    chance * self._elsewhere(third_key, trios) * self._rate <= MOST_BY_CHANCE
                )
                if is_telling and not are_joined(ones) and all(map(can_be_one_person, coauthors)):
                    join_if_consistent(ones)

    def _join_by_institutions(self, key: str, signatures: list[Signature]) -> None:
        if key in self._abbreviated or signatures[0].name.last in _COMMONEST_LAST_NAMES:
            return
        colleagues = defaultdict(list)
        for one in signatures:
            for institution in one.institutions:
                colleagues[institution].append(one)
        for institution, same in colleagues.items():
            share = (self._at[institution] - len(same) + 1) / self._signatures
            if self._elsewhere(key, same) * share <= MOST_BY_CHANCE:
                join_if_consistent(same)

    def _elsewhere(self, key: str, together: Sequence[object]) -> float:
        """Returns how many strangers may have a name: those outside this company, and the unseen.

        The more people share its last name, the likelier is a namesake whom no count shows. If
        few share it, the name's other papers are mostly one person's.
        """
        first, _, last = key.partition(" ")
        relatives = self._last_names[last] - self._count[key]
        outside = max(self._count[key] - len(together), 0)
        counted = (min(outside, relatives) if first else outside) + _UNSEEN
        if key in self._abbreviated:
            return _CAUTION_WITH_INITIALS * (counted + relatives * _SAME_INITIAL)
        return counted + relatives * _SAME_FIRST_NAME

    def _company(self, one: Signature) -> list[tuple[str, Signature]]:
        """Returns the co-authors whose names recur, under each of their keys, and the author."""
        filed = self._filed_in[one.paper]
        if len(self._bylines[one.paper]) <= _NEIGHBOURS:
            return filed
        start = bisect_left(filed, one.place - _NEIGHBOURS, key=lambda each: each[1].place)
        near = filed[start : start + 4 * _NEIGHBOURS + 2]  # a name has two keys at most
        return [each for each in near if each[1].place <= one.place + _NEIGHBOURS]


def _key(name: Name) -> str:
    return f"{name.first} {name.last}"


def _initial_key(name: Name) -> str:
    return f"{name.first[:1]} {name.last}"
