"""Filling in the abstracts that a library's papers lack."""

import logging
from collections.abc import Sequence

from kg.library.duplicates.comparison import Comparison
from kg.library.duplicates.evidence import Evidence
from kg.library.duplicates.merging import content_of
from kg.library.fetched import FetchedSources
from kg.library.papers import LibraryPaper
from kg.read.fetch.client import ServiceError
from kg.read.fetch.ids import PaperId, paper_id
from kg.read.fetch.lookup import look_up
from kg.read.fetch.run import Run
from kg.read.fetch.services.base import Hit
from kg.read.fetch.services.openalex import OpenAlex
from kg.read.records import Record
from kg.words import counted

log = logging.getLogger(__name__)


def fill_abstracts(run: Run, sources: FetchedSources, papers: Sequence[LibraryPaper]) -> None:
    """Adds a record with an abstract to each paper that has none, by its id or else its title."""
    lacking = [paper for paper in papers if not paper.paper.abstract]
    log.info("%s no abstract.", counted(len(lacking), "paper has", "papers have"))
    by_id = {found: paper for paper in lacking if (found := _id_of(paper))}
    filled: set[str] = set()

    def accept(paper: LibraryPaper, hit: Hit) -> bool:
        if is_filled := _fills(hit, paper):
            filled.add(paper.identity)
        return is_filled

    only, store_of = run.request.service, sources.of_service
    outcome = look_up(list(by_id), run, only, store_of, lambda at, hit: accept(by_id[at], hit))
    run.note(outcome.failures, is_fatal=bool(outcome.unasked))
    without_id = [paper for paper in lacking if not _id_of(paper)]
    if without_id and only in ("", OpenAlex.name):
        try:
            service, store = run[OpenAlex.name], store_of(OpenAlex.name)
            assert isinstance(service, OpenAlex)
            log.info("Asking %s for %s.", service.client.who, counted(len(without_id), "title"))
            for paper in without_id:
                with service.expecting_its_shape():
                    hits = service.titled(paper.paper.title)
                if hit := next((hit for hit in hits if accept(paper, hit)), None):
                    store.add([hit])
        except ServiceError as error:
            run.note([str(error)], is_fatal=True)
    for paper in lacking:
        if paper.identity not in filled:
            name = str(_id_of(paper) or paper.paper.title)
            log.warning("No abstract was found: %s", name)
            run.report.without_abstract.append(name)


def _id_of(paper: LibraryPaper) -> PaperId | None:
    names = (*(each.arxiv for each in paper.versions), paper.paper.doi, paper.paper.url)
    return next(filter(None, map(paper_id, names)), None)


def _fills(hit: Hit, paper: LibraryPaper) -> bool:
    """Returns whether the hit has an abstract and will merge with the paper, so adds no other."""
    if not (hit.has_abstract and isinstance(hit.item, Record)):
        return False
    ours, theirs = Evidence(paper.versions[0]), Evidence(content_of(hit.item))
    return Comparison(ours, theirs).one_paper()
