"""The authors' nodes: their labels, their outside IRIs, and ids that stay as papers arrive."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache

from kg.graph.iris import slug
from kg.graph.records import Author, LinkedPaper
from kg.library.duplicates.evidence import NO_AUTHOR
from kg.link.people.clusters import Signature, join_by_identifier
from kg.link.people.institutions import Institutions
from kg.link.people.resolution import resolve_people
from kg.read.details.iris import OPENALEX, ORCID
from kg.read.person_names import Name, parse_name

_GROUP = re.compile(
    r"\b(?:Team|Group|Consortium|Collaborat\w+|Committee|Investigators|Initiative|Network|Society"
    r"|Association|Organi[sz]ation|University|Institute|Labs?|Research|Inc|OpenAI|NVIDIA)\b|[ -]AI$"
)
_slug = lru_cache(maxsize=65536)(slug)


def link_authors(
    papers: Sequence[LinkedPaper], institutions: Institutions
) -> tuple[list[Author], list[tuple[str, ...]]]:
    """Returns the authors in order of id, and the ids of each paper's."""
    name_of = cache(person_name)
    bylines = []
    for number, linked in enumerate(papers):
        known, byline = linked.paper.authorships, list[Signature]()
        # An identifier that a paper gives to two names is nobody's. One name may be listed twice.
        places = {(a.name, a.ids): place for place, a in reversed([*enumerate(known)]) if a.ids}
        claims = Counter(iri for _, iris in places for iri in iris) if places else {}
        for place, written in enumerate(linked.paper.authors):
            is_repeated = places and places.get((written, known[place].ids), place) != place
            if not is_repeated and (name := name_of(written)):
                byline.append(one := Signature(number, len(byline), written, name))
                if known:
                    one.ids = tuple(iri for iri in known[place].ids if claims[iri] == 1)
                    one.institutions = institutions.of(known[place].organizations)
        bylines.append(byline)
    groups = _join_groups(bylines)
    resolve_people(bylines)

    # In order of year, so that the first signature of each author is the oldest.
    people: dict[object, list[Signature]] = defaultdict(list)
    for number in sorted(range(len(papers)), key=lambda n: _age(papers[n])):
        for one in bylines[number]:
            people[one.cluster or one].append(one)
    owners = Counter(iri for same in people.values() for iri in _iris(same))
    authors: dict[str, Author] = {}
    ids = [[""] * len(byline) for byline in bylines]
    for same in people.values():
        first, iris = same[0], [iri for iri in _iris(same) if owners[iri] == 1]
        node = _id(first, iris, papers[first.paper].id)
        while node in authors:  # two of one name on one paper
            node += "-2"
        authors[node] = _author(node, same, iris, first.written in groups)
        for one in same:
            ids[one.paper][one.place] = node
    return [authors[node] for node in sorted(authors)], list(map(tuple, ids))


def person_name(written: str) -> Name | None:
    """Returns the parts of a name, or None for one such as "Anonymous"."""
    name = parse_name(written)
    return name if name.last and not NO_AUTHOR.search(written) else None


def _join_groups(bylines: Sequence[Sequence[Signature]]) -> set[str]:
    """Returns the names of teams and companies, each of which is one author by its name alone."""
    names = {one.written for byline in bylines for one in byline}
    groups: dict[str, list[Signature]] = {name: [] for name in names if _GROUP.search(name)}
    for byline in bylines if groups else ():
        for one in byline:
            if one.written in groups:
                groups[one.written].append(one)
    for same in groups.values():
        join_by_identifier(same)
    return set(groups)


def _age(linked: LinkedPaper) -> tuple[int, str, str]:
    return linked.paper.year or 9999, linked.paper.date or "9", linked.id


def _iris(same: list[Signature]) -> list[str]:
    if len(same) == 1 and not same[0].ids:
        return []
    return sorted({iri for one in same for iri in one.ids})


def _id(oldest: Signature, iris: list[str], paper: str) -> str:
    """Returns an id from an identifier, or else from the name on the author's oldest paper."""
    for registry, prefix in ((ORCID, "orcid"), (OPENALEX, "openalex")) if iris else ():
        for iri in iris:
            if iri.startswith(registry):
                return f"author/{prefix}-{iri.removeprefix(registry).lower()}"
    # The initial, as a later record of that paper may spell the name out.
    name = _slug(f"{oldest.name.last} {oldest.name.first[:1]}")
    return f"author/{name}-{hashlib.blake2s(paper.encode(), digest_size=4).hexdigest()}"


def _author(node: str, same: list[Signature], iris: list[str], is_group: bool) -> Author:
    if len(same) == 1:
        one = same[0]
        return Author(node, one.written, (), tuple(iris), one.institutions, (one.paper,), is_group)
    counts = Counter(one.written for one in same)
    label, *spellings = sorted(
        counts, key=lambda n: (parse_name(n).is_abbreviated, n.isupper(), -counts[n], -len(n), n)
    )
    places = Counter(place for one in same for place in one.institutions)
    papers = tuple(sorted(one.paper for one in same))
    institutions = tuple(place for place, _ in places.most_common())
    return Author(node, label, tuple(spellings), tuple(iris), institutions, papers, is_group)
