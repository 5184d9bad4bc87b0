"""One author: their names, identifiers and institutions, their papers, subjects and co-authors."""

from collections import Counter
from typing import Literal, TypedDict

from kg.answers.records import Entity, Listing, Paper, Reader, listing
from kg.graph.records import Author


class Named(TypedDict):
    iri: str
    label: str


class Institution(Named):
    same_as: list[str]  # at ROR and OpenAlex


class Coauthor(Named):
    papers: int  # written together


class Subject(Entity):
    papers: int  # of this author


class CitedPaper(Paper):
    citation_count: int | None


class AuthorPage(Named):
    kind: Literal["author"]
    spellings: list[str]
    identifiers: list[str]  # IRIs at ORCID, OpenAlex and other services
    people_with_this_name: int  # this one included
    institutions: list[Institution]
    papers: Listing[CitedPaper]  # the newest first
    works_on: Listing[Subject]
    coauthors: Listing[Coauthor]


def author_page(graph: Reader, author: Author, namesakes: int, limit: int) -> AuthorPage:
    papers = sorted(
        map(graph.paper, filter(graph.is_kept, author.papers)), key=lambda p: -(p.paper.year or 0)
    )
    coauthors = Counter(other for paper in papers for other in paper.authors if other != author.id)
    subjects = Counter(
        node
        for paper in papers
        for node, entity in zip(paper.nodes, paper.extraction.entities, strict=True)
        if entity.role in ("introduces", "uses") and entity.type != "Metric"
    )
    return {
        "kind": "author",
        **named_author(graph, author.id),
        "spellings": list(author.spellings),
        "identifiers": list(author.iris),
        "people_with_this_name": namesakes,
        "institutions": institutions(graph, author.institutions),
        "papers": listing(
            papers, limit, lambda p: {**graph.cite(p), "citation_count": p.paper.citation_count}
        ),
        "works_on": listing(
            subjects.most_common(),
            limit,
            lambda s: {**graph.entity(graph.node(s[0])), "papers": s[1]},
        ),
        "coauthors": listing(
            coauthors.most_common(), limit, lambda c: {**named_author(graph, c[0]), "papers": c[1]}
        ),
    }


def named_author(graph: Reader, author_id: str) -> Named:
    author = graph.author(author_id)
    return {"iri": graph.base + author_id, "label": author.label if author else author_id}


def institutions(graph: Reader, ids: tuple[str, ...]) -> list[Institution]:
    return [
        {"iri": graph.base + each.id, "label": each.label, "same_as": list(each.iris)}
        for each in graph.institutions(ids)
    ]
