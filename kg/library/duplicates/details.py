"""What a paper keeps of all that its records say of authors, keywords and citations."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from kg.read.details.iris import work_iri
from kg.read.person_names import attributed
from kg.records import Authorship, Paper

T = TypeVar("T")


def details_of(p: Paper) -> tuple[object, ...]:
    """Returns the details in a form that sorts."""
    count = () if p.citation_count is None else (p.citation_count,)
    return p.authorships, p.organizations, p.keywords, p.references, count, p.outside_ids


def with_all_details(paper: Paper, records: Sequence[Paper]) -> Paper:
    """Returns the paper with what any of its records knows, and the highest count of citations."""
    other_dois = [work_iri(each.doi) for each in records if each.doi.lower() != paper.doi.lower()]
    if not any(other_dois) and not any(any(details_of(each)) for each in records):
        return paper
    lists = [attributed(paper.authors, each.authorships) for each in records]
    authorships = tuple(map(_joined, zip(*filter(None, lists), strict=True)))
    of_authors = {place for each in authorships for place in each.organizations}
    named = [author.organizations for each in records for author in each.authorships]
    places = _union([*(each.organizations for each in records), *named])
    keywords: dict[str, str] = {}
    for word in _union(each.keywords for each in records):
        keywords.setdefault(word.casefold(), word)
    counts = [each.citation_count for each in records if each.citation_count is not None]
    return replace(
        paper,
        authorships=authorships,
        organizations=tuple(place for place in places if place not in of_authors),
        keywords=tuple(keywords.values()),
        references=_union(each.references for each in records),
        citation_count=max(counts, default=None),
        outside_ids=_union([*(each.outside_ids for each in records), filter(None, other_dois)]),
    )


def with_newer_details(paper: Paper, old: Paper, new: Paper) -> Paper:
    """Returns a mended paper with each detail from the newer record, if that has it at all."""
    return replace(
        paper,
        authorships=attributed(paper.authors, new.authorships or old.authorships),
        organizations=new.organizations
        if new.authorships
        else new.organizations or old.organizations,
        keywords=new.keywords or old.keywords,
        references=new.references or old.references,
        citation_count=old.citation_count if new.citation_count is None else new.citation_count,
        outside_ids=new.outside_ids or old.outside_ids,
    )


def _joined(same: Sequence[Authorship]) -> Authorship:
    ids, places = _union(each.ids for each in same), _union(each.organizations for each in same)
    return Authorship(same[0].name, ids, places)


def _union(lists: Iterable[Iterable[T]]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(item for each in lists for item in each))
