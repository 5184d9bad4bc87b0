"""Opening `library.db` so that a file which is not sound stays untouched, and migrating it."""

import hashlib
import json
import os
import sqlite3
import uuid
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any
from urllib.parse import quote

from kg.errors import KgError, failed_write
from kg.folder import START_AFRESH
from kg.library.schema import APPLICATION_ID, FORMAT, MIGRATIONS
from kg.settings import Settings

_SECONDS_TO_WAIT = 20  # for another process's write to end


class Library:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.sql = connection

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.sql.execute("BEGIN IMMEDIATE")
        with self.sql:  # commits, or rolls back on an error
            yield

    @property
    def format(self) -> int:
        return int(self.sql.execute("PRAGMA user_version").fetchone()[0])

    def migrate(self) -> None:
        """Brings the library to today's format. Each step is taken whole or not at all."""
        start = self.format
        for format, step in enumerate(MIGRATIONS[start:], start + 1):
            with self.sql:
                self.sql.executescript(f"BEGIN IMMEDIATE; {step} PRAGMA user_version = {format};")
        if start < FORMAT:
            self.compact()

    def compact(self) -> None:
        """Writes the file anew, so that nothing deleted is left in its free space."""
        self.sql.execute("VACUUM")

    @property
    def revision(self) -> str:
        """Returns a token that differs after any change to the records, and between libraries."""
        return str(self._meta("revision", ""))

    def revise(self) -> None:
        self._set_meta("revision", uuid.uuid4().hex)

    @property
    def unfinished_fetch(self) -> str:
        """Returns the time of a fetch that brought papers and did not end well, if any."""
        return str(self._meta("unfinished fetch", ""))

    @unfinished_fetch.setter
    def unfinished_fetch(self, time: str) -> None:
        if time != self.unfinished_fetch:
            self._set_meta("unfinished fetch", time)

    @property
    def watched_topics(self) -> list[str]:
        return list(self._meta("watched topics", []))

    @watched_topics.setter
    def watched_topics(self, topics: list[str]) -> None:
        self._set_meta("watched topics", topics)

    @property
    def settings(self) -> Settings:
        stored = self._meta("settings", {})
        return Settings(**{f.name: stored[f.name] for f in fields(Settings) if f.name in stored})

    def remember(self, settings: Settings) -> None:
        if settings != self.settings:
            self._set_meta("settings", asdict(settings))

    def verify(self) -> None:
        """Reads the whole file: SQLite checks the structure, and checksums cover the contents."""
        (verdict,) = self.sql.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise DamageError(verdict.splitlines()[-1])
        for digest, parsed, raw in self.sql.execute("SELECT digest, parsed, raw FROM records"):
            expanded(parsed)
            if digest != digest_of(raw):
                raise DamageError("a record's text has changed")
        for (packed,) in self.sql.execute("SELECT packed FROM extractions"):
            expanded(packed)

    def _meta(self, name: str, default: Any) -> Any:
        row = self.sql.execute("SELECT value FROM meta WHERE name = ?", [name]).fetchone()
        try:
            return json.loads(row[0]) if row else default
        except ValueError:
            raise DamageError(f"its {name} cannot be read") from None

    def _set_meta(self, name: str, value: object) -> None:
        self.sql.execute("REPLACE INTO meta VALUES (?, ?)", [name, json.dumps(value)])


class DamageError(Exception):
    """Something in the file is not as it was written."""


def create_library(path: Path) -> None:
    with _explaining(path), closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA page_size = 16384")
        connection.execute(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}")
        Library(connection).migrate()


@contextmanager
def open_library(path: Path) -> Iterator[Library]:
    """Opens a library in the format that it has, and turns its failures into `KgError`."""
    with _explaining(path):
        _check_header(path)
        address = sqlite_address(path.resolve(), "mode=rw")
        connection = sqlite3.connect(
            address, uri=True, isolation_level=None, timeout=_SECONDS_TO_WAIT
        )
        with closing(connection):
            connection.execute("PRAGMA cache_size = -65536")  # KiB
            connection.execute("PRAGMA secure_delete = ON")
            yield Library(connection)


def sqlite_address(path: os.PathLike[str], options: str) -> str:
    """Returns SQLite's URI of a file. `as_uri` gives a network path a host, which it refuses."""
    return f"file:{quote(os.fsencode(path), safe='')}?{options}"


def digest_of(text: str) -> bytes:
    return hashlib.sha256(storable(text).encode()).digest()[:16]


def storable(text: str) -> str:
    """Escapes lone surrogates, which a file's name may hold and SQLite does not take."""
    return text if text.isascii() else text.encode("utf-8", "backslashreplace").decode()


def compressed(text: str) -> bytes:
    return zlib.compress(text.encode(), 1)


def expanded(blob: bytes) -> bytes:
    try:
        return zlib.decompress(blob)
    except (zlib.error, TypeError):
        raise DamageError("a checksum fails") from None


def is_library(header: bytes) -> bool:
    return header.startswith(b"SQLite format 3\0") and header[68:72] == APPLICATION_ID


def _check_header(path: Path) -> None:
    """Refuses a foreign or newer file by its header, as SQLite may write to one in opening it."""
    with path.open("rb") as file:
        header = file.read(100)
    if not is_library(header):
        raise KgError(
            f"{path} is damaged, or is not a library that kg made. It was left as it is. "
            + START_AFRESH
        )
    if (version := int.from_bytes(header[60:64])) > FORMAT:
        raise KgError(
            f"{path} has format {version}, and this kg reads up to format {FORMAT}. "
            "It was left as it is. Upgrade kg to the version that wrote it, or a newer one."
        )


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, DamageError) as error:
        name = getattr(error, "sqlite_errorname", "")
        if isinstance(error, sqlite3.IntegrityError | sqlite3.ProgrammingError):
            raise  # a fault of kg's, for which the library must not be blamed
        if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            raise failed_write(path.parent, error) from None
        if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
            advice = "Make the file and its folder writable, or copy the folder elsewhere."
        elif name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            advice = "A build or another program is using it. Try again when that has ended."
        else:
            raise KgError(
                f"{path} is damaged ({error}). It was left as it is. {START_AFRESH}"
            ) from None
        raise KgError(f"{path}: {error}. {advice}") from None
