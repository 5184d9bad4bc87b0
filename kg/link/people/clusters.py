"""The places in lists of authors, and the clusters of them that are taken for one person."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from kg.read.details.iris import ORCID, registry
from kg.read.person_names import Name, can_be_one


@dataclass(slots=True, eq=False)
class Signature:
    """One author of one paper."""

    paper: int
    place: int
    written: str
    name: Name
    ids: tuple[str, ...] = ()
    institutions: tuple[str, ...] = ()
    cluster: "Cluster | None" = None  # until it is joined to another


@dataclass(slots=True, eq=False)
class Cluster:
    members: list[Signature]
    papers: set[int]
    names: set[Name]
    ids: set[str]


def cluster_of(one: Signature) -> Cluster:
    return one.cluster or Cluster([one], {one.paper}, {one.name}, set(one.ids))


def join_by_identifier(signatures: Iterable[Signature]) -> None:
    """Joins those who share an identifier, whatever their names, unless their ORCIDs differ."""
    clusters = _distinct(signatures)
    orcids = [{iri for iri in each.ids if iri.startswith(ORCID)} for each in clusters]
    if not _are_apart(orcids):
        _join(clusters)


def join_if_consistent(signatures: Iterable[Signature]) -> None:
    """Joins all or none: a "J. Devlin" who fits both Jacob and John stays apart from both."""
    clusters = _distinct(signatures)
    if len(clusters) > 1 and _can_be_one(clusters):
        _join(clusters)


def are_joined(signatures: Sequence[Signature]) -> bool:
    first = signatures[0].cluster
    return first is not None and all(each.cluster is first for each in signatures)


def can_be_one_person(signatures: Sequence[Signature]) -> bool:
    return are_joined(signatures) or _can_be_one(_distinct(signatures))


def _distinct(signatures: Iterable[Signature]) -> list[Cluster]:
    return list(dict.fromkeys(map(cluster_of, signatures)))


def _can_be_one(clusters: list[Cluster]) -> bool:
    if len(identified := [each.ids for each in clusters if each.ids]) > 1:
        for host in {registry(iri) for ids in identified for iri in ids}:
            if _are_apart([{iri for iri in ids if registry(iri) == host} for ids in identified]):
                return False
    spellings = {frozenset(each.names) for each in clusters}
    return len(spellings) == 1 or all(
        a == b or can_be_one(a, b)
        for ours, theirs in combinations(spellings, 2)
        for a, b in product(ours - theirs, theirs - ours)
    )


def _are_apart(ids: list[set[str]]) -> bool:
    """Tells whether one registry's ids show several people."""
    given = list(filter(None, ids))
    return bool(given) and not set.intersection(*given)


def _join(clusters: list[Cluster]) -> None:
    """Makes the clusters one, unless two of them are authors of one paper."""
    largest = max(clusters, key=lambda each: len(each.members))
    others = [each for each in clusters if each is not largest]
    papers = [paper for each in others for paper in each.papers]
    if len(set(papers)) < len(papers) or not largest.papers.isdisjoint(papers):
        return
    largest.members[0].cluster = largest
    largest.papers.update(papers)
    for each in others:
        largest.members += each.members
        largest.names |= each.names
        largest.ids |= each.ids
        for member in each.members:
            member.cluster = largest
