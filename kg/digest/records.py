"""The digest as data. Its Markdown, its page and the section in trends.html all render this."""

from typing import TypedDict

from kg.answers.records import Claim, Entity, Fact, Listing, Paper, Reader, Relation, Role
from kg.graph.records import LinkedPaper


class LinkedTo(Paper):
    url: str


class DigestReader(Reader):
    """Gives each fact's paper with its link, as a cut list of papers may lack that paper."""

    def cite(self, linked: LinkedPaper) -> LinkedTo:
        paper = linked.paper
        url = paper.url or (paper.doi and f"https://doi.org/{paper.doi}")
        return {**super().cite(linked), "url": url}


class Entry(LinkedTo):
    date: str  # as exactly as it is known
    authors: list[str]
    venue: str
    code: list[str]
    introduces: list[Role]  # only names that stand in no earlier paper
    contribution: Claim | None  # where no sentence introduces such a name
    claim: Claim | None


class TopicGroup(TypedDict):
    label: str
    watched: bool
    papers: Listing[str]  # IRIs of the digest's `papers`


class Code(TypedDict):
    paper: Paper
    url: str
    sentence: str | None  # None where the record gives the link, and the abstract does not


class Win(Fact):
    """A sentence's claim to outperform something."""

    relations: list[Relation]  # the sure ones; with none, the sentence speaks for itself


class PickingUp(TypedDict):
    entity: Entity
    papers: Listing[Role]  # the recent ones that name it
    recent: int  # the papers of which those are a share
    before: int  # those that name it, of the `earlier` papers just before
    earlier: int
    q: float
    sure: bool  # it passes the test of `kg trends`


class Digest(TypedDict):
    title: str
    summary: str
    notes: list[str]
    total: int  # of the papers, however many are listed
    papers: list[Entry]
    topics: list[TopicGroup]
    datasets: Listing[Role]
    code: Listing[Code]
    outperforms: Listing[Win]
    picking_up: Listing[PickingUp]
