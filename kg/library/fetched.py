"""Fetched papers in the library, and the queries that it remembers.

Each query is a source, as a file is, and so is each service that was asked for ids. A source's
options hold its query and how far that was followed. A record's place is the service's id of it.
"""

import json
import logging
from collections.abc import Sequence
from dataclasses import asdict

from kg.errors import KgError
from kg.library.database import Library, expanded, storable
from kg.library.held import Where, insert_record
from kg.library.intake import later_than_every_build
from kg.library.inventory import removal_name
from kg.library.packing import paper_from_array
from kg.library.removed import RemovedPapers
from kg.library.stored import FETCHED, heading
from kg.read.fetch.query import Bookmark, Query, QueryState
from kg.read.fetch.services.base import Hit
from kg.read.records import Broken
from kg.records import Paper

log = logging.getLogger(__name__)


class FetchedSources:
    """One run's additions to a library."""

    def __init__(self, library: Library, dir_option: str) -> None:
        self.library, self.removed, self.dir_option = library, RemovedPapers(library), dir_option
        self.taken: list[Paper] = []
        # What a stopped run brought must arrive with the rest, or a digest would miss it.
        (latest,) = library.sql.execute("SELECT max(seen) FROM sources").fetchone()
        is_resumed = latest and latest == library.unfinished_fetch
        self.now: str = latest if is_resumed else later_than_every_build(library)

    def of_query(self, query: Query) -> "FetchedSource":
        return FetchedSource(self, _source_name(query), query)

    def of_service(self, service: str) -> "FetchedSource":
        return FetchedSource(self, FETCHED + service)


class FetchedSource:
    """The `Store` of one source. Each page is a transaction of its own."""

    def __init__(self, run: FetchedSources, path: str, query: Query | None = None) -> None:
        self._run, self._sql, self._path, self._query = run, run.library.sql, path, query
        row = self._sql.execute("SELECT options FROM sources WHERE path = ?", [path]).fetchone()
        state = json.loads(row[0]).get("state", {}) if row else {}
        bookmark = state.pop("bookmark", None)
        self.state = QueryState(**state, bookmark=bookmark and Bookmark(**bookmark))

    def held(self) -> dict[str, bool]:
        own = "WHERE source = (SELECT id FROM sources WHERE path = ?)"
        if self._query:
            tables = ("records", "left_out", "broken")
            rows = (self._sql.execute(f"SELECT place FROM {t} {own}", [self._path]) for t in tables)
            return {place: True for places in rows for (place,) in places}
        return {
            place: bool(paper_from_array(json.loads(expanded(parsed))[0]).abstract)
            for place, parsed in self._sql.execute(
                f"SELECT place, parsed FROM records {own} ORDER BY id", [self._path]
            )
        }

    def add(self, hits: Sequence[Hit]) -> None:
        library, now = self._run.library, self._run.now
        options = {"query": asdict(self._query), "state": asdict(self.state)} if self._query else {}
        with library.transaction():
            self._sql.execute("INSERT OR IGNORE INTO sources (path) VALUES (?)", [self._path])
            query = "SELECT id FROM sources WHERE path = ?"
            (source,) = self._sql.execute(query, [self._path]).fetchone()
            query = "UPDATE sources SET seen = ?, options = ? WHERE id = ?"
            self._sql.execute(query, [now, json.dumps(options), source])
            for hit in hits:
                self._add(hit, (source, "", storable(hit.key)))
            if hits or not library.revision:
                library.unfinished_fetch = now
                library.revise()

    def _add(self, hit: Hit, where: Where) -> None:
        if isinstance(hit.item, Broken):
            log.warning("%s, %s: %s", self._path, hit.key, hit.item.reason)
            row = [*where, storable(hit.item.reason)]
            self._sql.execute("INSERT INTO broken VALUES (?, ?, ?, ?)", row)
        elif removal := self._run.removed.recognise(hit.item):
            log.warning(
                'Left out "%s", which you removed. `kg remove --undo %s%s` lets it in again.',
                *(heading(hit.item.paper), removal_name(removal), self._run.dir_option),
            )
            self._sql.execute(
                "DELETE FROM left_out WHERE (source, member, place) = (?, ?, ?)", where
            )
            self._sql.execute("INSERT INTO left_out VALUES (?, ?, ?, ?)", [*where, removal])
        else:
            insert_record(self._run.library, hit.item, where, self._run.now)
            self._run.taken.append(hit.item.paper)


def remembered_queries(library: Library) -> list[Query]:
    rows = library.sql.execute(
        "SELECT options FROM sources WHERE path GLOB ? ORDER BY id", [f"{FETCHED}*"]
    )
    options = (json.loads(text) for (text,) in rows)
    return [Query(**each["query"]) for each in options if "query" in each]


def forget_query(library: Library, query: Query | None) -> None:
    """Stops following a query. Its papers stay."""
    remembered = remembered_queries(library)
    if not query or query not in remembered:
        listed = "; ".join(map(str, remembered)) or "none"
        raise KgError(f"Give --forget a remembered query. This graph has: {listed}")
    with library.transaction():
        library.sql.execute(
            "UPDATE sources SET options = '{}' WHERE path = ?", [_source_name(query)]
        )


def _source_name(query: Query) -> str:
    period = f" ({query.start}..{query.end})" if query.has_dates else ""
    return f"{FETCHED}{query.service} {query.text}{period}"
