"""Storing a file's new records, and noting which of the stored ones it holds."""

from collections import defaultdict

from kg.library.database import Library, digest_of, storable
from kg.library.stored import parsed_form
from kg.read.inputs import READER_VERSION
from kg.read.records import Record

Where = tuple[int, str, str]  # the row of a source file, a member of it, and a place in that


class HeldRecords:
    """The records that the library has of one file, while that file is read again."""

    def __init__(self, library: Library, source: int, now: str, is_unchanged: bool) -> None:
        self._library, self._sql, self._now = library, library.sql, now
        self._rows: dict[tuple[bytes, str, bytes], list[tuple[int, str]]] = defaultdict(list)
        self._at: dict[tuple[str, str], int] = {}
        for row, digest, format, context, since, member, place, is_current in self._sql.execute(
            "SELECT records.id, records.digest, format, context, since, member, place, "
            "records.seen = sources.seen FROM records JOIN sources ON source = sources.id "
            "WHERE source = ? ORDER BY records.seen, records.id DESC",
            [source],
        ):
            self._rows[digest, format, digest_of(context)].append(
                (row, since if is_current else now)
            )
            if is_current and is_unchanged:
                self._at[member, place] = row

    def note_again(self, record: Record, where: Where) -> bool:
        """Notes that the file holds a stored record, and returns False if it is not stored."""
        rows = self._rows and self._rows.get(
            (digest_of(record.raw), record.format, digest_of(record.context))
        )
        if not rows:
            return False
        row, since = rows.pop()
        self._sql.execute(
            "UPDATE records SET member = ?, place = ?, since = ?, seen = ? WHERE id = ?",
            [*where[1:], since, self._now, row],
        )
        return True

    def add(self, record: Record, where: Where) -> None:
        insert_record(self._library, record, where, self._now, self._at.get(where[1:]))


def insert_record(
    library: Library, record: Record, where: Where, now: str, read_before_as: int | None = None
) -> None:
    raw = storable(record.raw)
    reading = (record.format, storable(record.context), READER_VERSION, parsed_form(record))
    library.sql.execute(
        "INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [*where, now, now, now, read_before_as, digest_of(raw), *reading, raw],
    )
