"""The source records that a library holds, unmerged, and the files that they came from."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kg.library.database import Library, compressed, expanded
from kg.library.packing import packed, paper_from_array
from kg.read.inputs import READER_VERSION, reread
from kg.read.records import Broken, Record
from kg.records import Paper
from kg.reuse import digest

FETCHED = "fetch:"  # begins the name of a source that is a service, and no file
_RECORDS = "records JOIN sources ON source = sources.id"
_IS_GONE = f"records.seen != sources.seen AND path NOT GLOB '{FETCHED}*'"


@dataclass(frozen=True, slots=True)
class StoredRecord(Record):
    """A record without its `raw` and `context`, which stay on disk. Times are those of builds."""

    row: int = 0
    digest: bytes = b""  # of its raw text
    source_file: str = ""  # `file` without a member of an archive
    arrived: str = ""
    since: str = ""  # its file held it without a break from this time
    seen: str = ""  # to this one
    read_before_as: int | None = None  # the row that the same bytes gave under other options
    is_gone: bool = False  # its file has changed, and does not hold it
    missing_since: str = ""  # when its file was found to be moved or deleted

    @property
    def name(self) -> str:
        """Returns the name by which a correction tells it from like records."""
        return f"record/{self.digest[:6].hex()}"


def parsed_form(record: Record) -> bytes:
    return compressed(packed((record.paper, record.arxiv, record.warning)))


def heading(paper: Paper) -> str:
    return paper.title or f"{paper.abstract[:70]}…"


class RecordState(NamedTuple):
    """What tells whether a record has changed, without parsing it."""

    content: bytes  # a digest of what it says
    digest: bytes  # of that, and of where and when it was read
    since: str
    seen: str
    has_left: bool  # it is gone from its file, or its file is


def records_version(library: Library) -> tuple[str, int]:
    """Returns what changes whenever any of `record_states` does."""
    return library.revision, READER_VERSION


def record_states(library: Library) -> dict[int, RecordState]:
    """Returns the state of each record by its row, in order."""
    _parse_again_for_a_newer_reader(library)
    states = {}
    for parsed, since, seen, is_gone, missing, row, *rest in library.sql.execute(
        f"SELECT parsed, since, records.seen, {_IS_GONE}, missing_since, records.id, path, member, "
        f"place, arrived, records.digest FROM {_RECORDS} ORDER BY records.id"
    ):
        content = digest(parsed)
        whole = digest(content, is_gone, row, rest)
        states[row] = RecordState(content, whole, since, seen, bool(is_gone or missing))
    return states


def stored_records(library: Library, only: Sequence[int] | None = None) -> list[StoredRecord]:
    """Returns every record as today's reader reads it, or some rows of `record_states`."""
    if only is None:
        _parse_again_for_a_newer_reader(library)
    chosen = "true" if only is None else "records.id IN (SELECT value FROM json_each(:only))"
    rows = library.sql.execute(
        "SELECT parsed, format, path || member AS file, place, records.id AS row, records.digest, "
        "path AS source_file, arrived, since, records.seen, read_before_as, "
        f"{_IS_GONE} AS is_gone, coalesce(missing_since, '') AS missing_since "
        f"FROM {_RECORDS} WHERE {chosen} ORDER BY records.id",
        {"only": json.dumps(only)},
    )
    names, records = [column[0] for column in rows.description[1:]], []
    for parsed, *values in rows:
        paper, arxiv, warning = json.loads(expanded(parsed))
        columns = dict(zip(names, values, strict=True))
        records.append(
            StoredRecord(paper_from_array(paper), arxiv=arxiv, warning=warning, **columns)
        )
    return records


def broken_records(library: Library, source_file: str | None = None) -> list[Broken]:
    rows = library.sql.execute(
        "SELECT path || member, place, reason FROM broken JOIN sources ON source = sources.id "
        "WHERE path = coalesce(?, path) ORDER BY path, broken.rowid",
        [source_file],
    )
    return [Broken(*row) for row in rows]


def _parse_again_for_a_newer_reader(library: Library) -> None:
    """Renews each record's parsed form. One that the newer reader refuses keeps its old form."""
    with library.transaction():
        stale = library.sql.execute("SELECT id FROM records WHERE reader < ?", [READER_VERSION])
        for (row,) in stale.fetchall():
            query = "SELECT format, raw, context FROM records WHERE id = ?"
            record = reread(*library.sql.execute(query, [row]).fetchone())
            library.sql.execute(
                "UPDATE records SET reader = ?, parsed = coalesce(?, parsed) WHERE id = ?",
                [READER_VERSION, parsed_form(record) if isinstance(record, Record) else None, row],
            )
