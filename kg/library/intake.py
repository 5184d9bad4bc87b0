"""Taking the user's files into the library. A file that has not changed is not read again."""

import hashlib
import json
import logging
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from kg.errors import KgError
from kg.library.accounts import Account
from kg.library.database import Library, digest_of, storable
from kg.library.stored import broken_records, parsed_form
from kg.progress import Progress
from kg.read.columns import FIELDS
from kg.read.inputs import READER_VERSION, read_inputs
from kg.read.pieces import OwnOutputError
from kg.read.records import Broken, Record
from kg.read.sources import STANDARD_INPUT, expand, files_under
from kg.settings import FIRST_YEAR, LAST_YEAR
from kg.words import counted

# A record that is known keeps its arrival, and what --year or --venue once gave it.
_ADD = """
    INSERT INTO records VALUES (NULL, :source, :member, :place, :now, :now, :digest, :copy,
                                :format, :context, :with_options, :reader, :parsed, :raw)
    ON CONFLICT (source, digest, copy) DO UPDATE SET
        member = :member, place = :place, seen = :now, format = :format,
        context = CASE WHEN with_options > :with_options THEN context ELSE :context END,
        reader = CASE WHEN with_options > :with_options THEN reader ELSE :reader END,
        parsed = CASE WHEN with_options > :with_options THEN parsed ELSE :parsed END,
        with_options = max(with_options, :with_options)
"""


@dataclass(frozen=True, slots=True)
class Inputs:
    """Files, folders and globs as the user named them, and how to read them."""

    names: tuple[str, ...] = ()
    year: int | None = None
    venue: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    strict: bool = False  # a broken record is an error
    encoding: str | None = None

    def __post_init__(self) -> None:
        if self.year is not None and self.year not in range(FIRST_YEAR, LAST_YEAR + 1):
            raise KgError(f"The year must be from {FIRST_YEAR} to {LAST_YEAR}, not {self.year!r}.")
        for name, column in self.columns.items():
            if name not in FIELDS or not column.strip():
                raise KgError(
                    f"columns={{{name!r}: {column!r}}} needs a column's name, and a field "
                    f"among {', '.join(FIELDS)}."
                )

    def options(self) -> dict[str, Any]:
        given = {"year": self.year, "venue": self.venue, "columns": dict(self.columns)}
        given["encoding"] = self.encoding
        return {name: value for name, value in given.items() if value}


class Intake:
    """One build's reading. Run it in a transaction: an error may come after many records."""

    def __init__(self, library: Library, inputs: Inputs, passed_over: Iterable[Path]) -> None:
        self._library, self._inputs = library, inputs
        self._passed_over = {source_path(str(path)) for path in passed_over}
        self._by_source: dict[str, list[Account]] = {}
        self.now = _later_than_every_build(library)

    @property
    def accounts(self) -> list[Account]:
        return [account for accounts in self._by_source.values() for account in accounts]

    @property
    def broken(self) -> list[Broken]:
        return [each for path in self._by_source for each in broken_records(self._library, path)]

    def run(self, progress: Progress) -> None:
        if not self._inputs.names:
            return
        with progress.stage("Reading", unit="records") as advance:
            for name in self._inputs.names:
                for match in expand(name):
                    self._take_all(match, advance)
            if not self._by_source:
                raise KgError(
                    f"{self._inputs.names[0]} is part of the graph, and holds no papers to add. "
                    "To refresh the graph, run `kg build` with no input."
                )
            if self._inputs.strict and (broken := self.broken):
                first, count = str(broken[0]).rstrip("."), counted(len(broken), "broken record")
                raise KgError(f"{first}. With --strict and {count}, nothing was added.")

    def _take_all(self, name: str, advance: Callable[[], None]) -> None:
        in_folder = Path(name).is_dir()
        found = list(map(str, files_under(Path(name)))) if in_folder else [name]
        files = [file for file in found if source_path(file) not in self._passed_over]
        if found and not files:
            return
        accounts: list[Account] = []
        for file in files:
            try:
                accounts += self._take(file, in_folder, advance)
            except OwnOutputError as own:
                if not in_folder:
                    raise
                logging.getLogger(__name__).info("%s", own.note)
                # No output may replace a source, so this must not become one.
                query = "DELETE FROM sources WHERE path = ? AND seen IS NULL"
                self._library.sql.execute(query, [source_path(file)])
        if not any(account.known for account in accounts):
            why = f" ({self.broken[-1]})" if accounts else ""
            raise KgError(f"{name}: found no paper in it{why}. Give an export with abstracts.")

    def _take(self, file: str, in_folder: bool, advance: Callable[[], None]) -> list[Account]:
        is_pipe = file == STANDARD_INPUT or not (in_folder or Path(file).is_file())
        path = STANDARD_INPUT if is_pipe else source_path(file)
        if path in self._by_source and not is_pipe:
            return self._by_source[path]
        sql = self._library.sql
        sql.execute("INSERT OR IGNORE INTO sources (path) VALUES (?)", [path])
        query = "SELECT id, digest, options, accounts FROM sources WHERE path = ?"
        source, old_digest, old_options, old_accounts = sql.execute(query, [path]).fetchone()

        digest = None if is_pipe else _file_digest(file)
        options = self._inputs.options()
        if digest and digest == old_digest:
            options = json.loads(old_options) | options
            if options == json.loads(old_options):
                self._by_source[path] = [Account(**each) for each in json.loads(old_accounts)]
                return self._by_source[path]

        if path not in self._by_source:
            sql.execute("DELETE FROM broken WHERE source = ?", [source])
        accounts = {account.file: account for account in self._by_source.get(path, [])}
        copies: Counter[bytes] = Counter()
        for item in _read(file, options, in_folder):
            member = storable(item.file.removeprefix(file)) if item.file.startswith(file) else ""
            account = accounts.setdefault(path + member, Account(path + member))
            if isinstance(item, Broken):
                row = [source, member, storable(item.place), storable(item.reason)]
                sql.execute("INSERT INTO broken VALUES (?, ?, ?, ?)", row)
                account.broken += 1
            else:
                self._add(item, source, member, copies, with_options=bool(options))
                account.known += 1
                account.guessed_encoding = item.guessed_encoding
                account.without_abstract += not item.paper.abstract
                if item.format not in account.formats:
                    account.formats.append(item.format)
            advance()
        self._by_source[path] = list(accounts.values())
        tally = json.dumps([asdict(account) for account in accounts.values()])
        sql.execute(
            "UPDATE sources SET seen = ?, digest = ?, options = ?, accounts = ? WHERE id = ?",
            [self.now, digest, json.dumps(options), tally, source],
        )
        self._library.revise()
        return self._by_source[path]

    def _add(
        self, record: Record, source: int, member: str, copies: Counter[bytes], with_options: bool
    ) -> None:
        digest = digest_of(record.raw)
        copies[digest] += 1
        values = {
            "source": source,
            "member": member,
            "place": storable(record.place),
            "now": self.now,
            "digest": digest,
            "copy": copies[digest],
            "format": record.format,
            "context": storable(record.context),
            "with_options": with_options,
            "reader": READER_VERSION,
            "parsed": parsed_form(record),
            "raw": storable(record.raw),
        }
        self._library.sql.execute(_ADD, values)


def source_path(file: str) -> str:
    """The name under which the library knows a file, wherever a command is run."""
    return storable(os.path.realpath(file))


def _read(file: str, options: Mapping[str, Any], in_folder: bool) -> Iterator[Record | Broken]:
    try:
        yield from read_inputs([file], **options)
    except KgError as error:
        if not in_folder or isinstance(error, OwnOutputError):
            raise
        yield Broken(file, "", str(error).removeprefix(file).lstrip(":, "))


def _file_digest(file: str) -> str | None:
    with suppress(OSError), Path(file).open("rb") as stream:  # the reader explains any error
        return f"{hashlib.file_digest(stream, 'sha256').hexdigest()}:{READER_VERSION}"
    return None


def _later_than_every_build(library: Library) -> str:
    """Arrivals must sort by build, even if the clock was set back."""
    now = datetime.now(UTC)
    (latest,) = library.sql.execute("SELECT max(seen) FROM sources").fetchone()
    if latest:
        now = max(now, datetime.fromisoformat(latest) + datetime.resolution)
    return now.isoformat(timespec="microseconds")
