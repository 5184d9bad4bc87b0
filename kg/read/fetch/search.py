"""Following a query: its newest matches the first time, and from then on what is new.

Dates cannot tell what is new, since services index papers late. So a run passes through the
matches, newest first, and takes those whose keys it does not hold. It ends at the edge, the
oldest match that the user asked for, or sooner if the service's count shows that none is missing.
"""

import logging
from dataclasses import dataclass
from math import inf

from kg.read.fetch.client import ServiceError
from kg.read.fetch.query import CEILING, Bookmark, Query
from kg.read.fetch.services.base import Hit, Page, Service
from kg.read.fetch.store import Store
from kg.words import counted

_TRIES = 4  # for a page that is short or empty
_MISCOUNT = 0.01  # the share by which a service's count may be too high
_NOTED_EVERY = 1000  # matches, between lines of progress

log = logging.getLogger(__name__)


@dataclass(slots=True)
class QueryOutcome:
    service: str
    query: str
    matches: int | None = None  # None if the service never said
    taken: int = 0  # by this run
    left: int = 0  # matches that no run has taken


class Search:
    """One run of one query. `is_named` says that the user gave it, and so wants its newest."""

    def __init__(
        self, service: Service, query: Query, store: Store, limit: int | None, is_named: bool
    ) -> None:
        self._service, self._query, self._store, self._state = service, query, store, store.state
        limit = CEILING if limit is None else limit
        owed = self._state.owed
        if is_named:
            if owed != limit:
                self._state.bookmark = None
            self._state.owed = owed = limit
        self._ceiling = max(limit or inf, 0 if owed is None else owed or inf)
        self._held = set(store.held())
        self._usual_size = service.page_size
        self._total = 0
        self.outcome = QueryOutcome(query.service, query.text)
        self.is_cut = False  # by the ceiling, before the edge

    def count(self) -> None:
        """Asks only how many match."""
        self._note_total(self._page(Bookmark(), 1).total)

    def run(self) -> None:
        if bookmark := self._state.bookmark:
            try:
                self._pass(bookmark)
            except ServiceError as error:
                if error.status not in (400, 404):  # which is what an expired cursor gets
                    raise
            else:
                if self.is_cut or self._total == bookmark.total:
                    return
        mark = Bookmark(is_past_edge=self._state.edge is None)
        self._pass(mark)
        if self._total > mark.total and self._state.edge == "" and not self.is_cut:  # more came
            self._pass(Bookmark())

    def _pass(self, mark: Bookmark) -> None:
        """Takes page after page, and stores with each where the pass stands."""
        met: set[str] = set()
        while True:
            size = self._size(mark)
            page = self._page(mark, size)
            if not mark.position:
                mark.total = page.total
            self._total = max(self._total, page.total, mark.total)
            if self.outcome.matches is None:
                self._announce()
            self._note_total(self._total)
            if not self._total and not page.hits and self._held:
                return  # a blank says nothing of where the edge is
            keys = {hit.key for hit in page.hits}
            hits = [] if keys <= met else page.hits  # a service that repeats itself has no more
            met |= keys
            new = self._choose(hits, mark)
            mark.cursor = page.next
            is_last = not (hits and page.next) or self._is_last(page, mark, size)
            lacking = self._lacking(mark) if is_last else 0
            is_broken_off = lacking > max(1, _MISCOUNT * mark.total)
            is_done = is_last or self._is_enough(page, new, mark)
            self._state.bookmark = None if is_done else mark
            if is_done and not (self.is_cut or is_broken_off):
                self._finish(mark, lacking)
            self._store.add(new)
            self._note_total(self._total)
            if lacking:
                self._report(lacking, mark.total, is_broken_off)
            if is_done:
                return
            if mark.position % _NOTED_EVERY < len(hits):
                log.info("%s of %s looked at.", f"{mark.position:,}", f"{self._total:,}")

    @property
    def _wanted(self) -> float:
        """Returns how many of the newest matches the pass must cover, even past the edge."""
        return 0 if self._state.owed is None else self._state.owed or inf

    def _size(self, mark: Bookmark) -> int:
        end = self._wanted if mark.is_past_edge else inf
        return int(min(self._service.page_size, min(end, self._service.reach) - mark.position))

    def _page(self, mark: Bookmark, size: int) -> Page:
        """Returns a page. A short one is believed only if it comes twice, an empty one never."""
        best, last_length = None, None
        for _ in range(_TRIES):
            with self._service.expecting_its_shape():
                page = self._service.page(self._query, mark.cursor, size)
            best = page if best is None or len(page.hits) >= len(best.hits) else best
            length, due = len(page.hits), max(best.total, mark.total) - mark.position
            is_doubted = self._service.gives_false_blanks or bool(self._held)
            if not (length or page.total or mark.position) and is_doubted and last_length is None:
                due = 1
            if length >= min(size, self._usual_size, due):
                return page
            if length and length == last_length:
                self._usual_size = min(self._usual_size, len(best.hits))
                break
            last_length = length
        assert best
        return best

    def _choose(self, hits: list[Hit], mark: Bookmark) -> list[Hit]:
        """Returns the hits to take, and moves the bookmark and the edge along."""
        state, new = self._state, []
        for hit in hits:
            mark.is_past_edge |= bool(state.edge and hit.date) and hit.date < state.edge_date
            if self._is_far_enough(mark):
                break
            if hit.key not in self._held:
                if self.outcome.taken >= self._ceiling:
                    self.is_cut = True
                    break
                new.append(hit)
                self._held.add(hit.key)
                self.outcome.taken += 1
            mark.position += 1
            if mark.is_past_edge:
                state.edge, state.edge_date = hit.key, hit.date
            mark.is_past_edge |= hit.key == state.edge
        return new

    def _is_far_enough(self, mark: Bookmark) -> bool:
        return self.is_cut or (mark.is_past_edge and mark.position >= self._wanted)

    def _is_last(self, page: Page, mark: Bookmark, size: int) -> bool:
        is_short = len(page.hits) < size
        return mark.position >= self._service.reach or (is_short and mark.position >= self._total)

    def _is_enough(self, page: Page, new: list[Hit], mark: Bookmark) -> bool:
        """Returns whether the pass may end early: also among known papers, if none is missing."""
        needs_older = self._state.edge != "" and mark.position < self._wanted
        is_among_known = not new or new[-1] is not page.hits[-1]
        is_accounted_for = mark.total - len(self._held) == self._state.surplus
        return self._is_far_enough(mark) or (
            is_among_known and is_accounted_for and not needs_older
        )

    def _lacking(self, mark: Bookmark) -> int:
        """Returns how many matches a pass should have met before its last page ended."""
        due = 0 if self._is_far_enough(mark) else min(mark.total, self._service.reach)
        return max(0, due - min(mark.position, len(self._held)))

    def _finish(self, mark: Bookmark, lacking: int) -> None:
        state, given = self._state, mark.total - lacking
        state.owed, state.surplus = None, given - len(self._held)
        if min(mark.position, len(self._held)) >= given:
            state.edge, state.edge_date = "", ""

    def _announce(self) -> None:
        matches = counted(self._total, "paper matches", "papers match")
        if not self._total:
            log.warning("No paper matches: %s", self._query)
        elif self._held:
            log.info("%s, and %s taken before.", matches, counted(len(self._held), "was", "were"))
        elif self._total > self._ceiling:
            why = "the default ceiling" if self._ceiling == CEILING else "the limit"
            order, most = self._service.order, f"{self._ceiling:,}"
            log.info("%s. Taking the %s %s, which is %s.", matches, order, most, why)
        else:
            log.info("%s.", matches)

    def _note_total(self, total: int) -> None:
        self.outcome.matches = total
        self.outcome.left = max(0, total - len(self._held))

    def _report(self, lacking: int, total: int, is_broken_off: bool) -> None:
        said = f"counts {total:,} matches, but did not give {lacking:,} of them"
        if is_broken_off:
            raise self._service.client.error(f"{said}. Try again later")
        log.warning("%s %s. The next run asks again.", self._service.client.who, said)
