"""One run of `kg fetch`, wherever its papers go, and what it has to report."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from kg.errors import KgError
from kg.read.fetch.client import ServiceError
from kg.read.fetch.lookup import look_up
from kg.read.fetch.query import CEILING, Query, QueryState
from kg.read.fetch.request import Request
from kg.read.fetch.search import QueryOutcome, Search
from kg.read.fetch.services import SERVICES, Services
from kg.read.fetch.services.base import Hit
from kg.read.fetch.store import MemoryStore, Store
from kg.read.records import Record
from kg.words import counted

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Report:
    queries: list[QueryOutcome] = field(default_factory=list)
    not_found: list[str] = field(default_factory=list)
    without_abstract: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # each a whole message


class Run(Services):
    """The work of one request. A failure is noted in `report`, and the rest goes on."""

    def __init__(self, request: Request, options: str = "") -> None:
        super().__init__(request.timeout)
        self.request, self.report = request, Report()
        self._options = options  # that a suggested command needs at its end

    def search(self, query: Query, store: Store, *, only_count: bool = False) -> None:
        try:
            service, is_named = self[query.service], query == self.request.query
            log.info("Asking %s for: %s", service.client.who, query.text)
            search = Search(service, query, store, self.request.limit, is_named)
            self.report.queries.append(search.outcome)
            if only_count:
                search.count()
                return
            search.run()
        except ServiceError as error:
            is_one_of_many = not self.request.query
            self.report.failures.append(f"{query}: {error}" if is_one_of_many else str(error))
        else:
            if search.outcome.left:
                self._say_what_is_left(query, search.outcome, search.is_cut)

    def look_up(self, store_of: Callable[[str], Store]) -> None:
        request, report = self.request, self.report
        outcome = look_up(request.ids, self, request.service, store_of)
        for text in request.unreadable:
            log.warning("This is no id or link that kg knows: %s", text)
            report.not_found.append(text)
        unknown = []
        for each in request.ids:
            if each in outcome.unasked and each not in outcome.found:
                unknown.append(each.value)
            elif each not in outcome.found:
                is_askable = not request.service or each.kind in SERVICES[request.service].kinds
                why = (
                    "" if is_askable else f". Leave out '{request.service}', which has no such ids"
                )
                log.warning("Not found: %s%s", each, why)
                report.not_found.append(each.value)
            elif not outcome.found[each]:
                log.warning("Found without an abstract: %s", each)
                report.without_abstract.append(each.value)
        if unknown:
            listed = ", ".join(unknown[:20]) + ", …" * (len(unknown) > 20)
            outcome.failures.append(f"{counted(len(unknown), 'id')} had no answer: {listed}.")
        self.note(outcome.failures, is_fatal=bool(unknown))
        if not (outcome.found or unknown):
            report.failures.append("No paper was found. Check the ids.")

    def note(self, failures: list[str], *, is_fatal: bool) -> None:
        """Notes the failures of services, which are mere warnings if others had the papers."""
        if is_fatal:
            self.report.failures += failures
        else:
            for failure in failures:
                log.warning("%s", failure)

    def _say_what_is_left(self, query: Query, outcome: QueryOutcome, is_cut: bool) -> None:
        service, limit = SERVICES[query.service], self.request.limit
        said = f"{outcome.left:,} of the {outcome.matches:,} matches have not been taken."
        if is_cut:
            ceiling = f"the default ceiling of {CEILING:,}" if limit is None else f"--limit {limit}"
            said += f" This run stopped at {ceiling}, and the next goes on."
        if (outcome.matches or 0) > service.reach:
            said += f" {service.title} gives only {service.reach:,} of one query, so narrow it,"
            said += " or split it with --from and --to. For as many as it gives:"
        else:
            said += " For all:"
        level = logging.WARNING if is_cut or self.request.query else logging.INFO
        log.log(level, "%s `kg fetch %s --limit 0%s`", said, query, self._options)


def count_matches(request: Request) -> Report:
    """Returns how many papers match the request's query, and takes none."""
    if not request.query:
        raise KgError("--count needs a query.")
    with Run(request) as run:
        run.search(request.query, MemoryStore({}, QueryState()), only_count=True)
    if run.report.failures:
        raise KgError(" ".join(run.report.failures))
    return run.report


def fetch_records(request: Request, options: str = "") -> tuple[list[Record], Report]:
    """Returns one record of each paper that came, with the report of any failure."""
    if not request.names_papers:
        raise KgError("-o needs a query or ids. What is new, or has no abstract, a graph knows.")
    hits: dict[str, Hit] = {}
    store = MemoryStore(hits, QueryState())
    with Run(request, options) as run:
        if request.query:
            run.search(request.query, store)
        else:
            run.look_up(lambda service: store)
    for key, hit in hits.items():
        if not isinstance(hit.item, Record):
            log.warning("%s: %s", key, hit.item.reason)
    return [hit.item for hit in hits.values() if isinstance(hit.item, Record)], run.report
