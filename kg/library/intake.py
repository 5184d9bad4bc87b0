"""Adding the user's files to the library. No record is ever deleted or changed here."""

import hashlib
import json
import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from kg.errors import KgError
from kg.library.accounts import Account
from kg.library.database import Library, storable
from kg.library.held import HeldRecords, Where
from kg.library.options import Inputs
from kg.library.removed import LeftOut, RemovedPapers, left_out_records
from kg.library.stored import FETCHED, broken_records, heading
from kg.progress import Progress
from kg.read.inputs import READER_VERSION, read_inputs
from kg.read.matching import Matcher
from kg.read.paths import STANDARD_INPUT, expand, files_under
from kg.read.pieces import NoExportError
from kg.read.records import Broken, Record
from kg.words import counted

log = logging.getLogger(__name__)


class Intake:
    """One build's reading. Run it in a transaction: an error may come after many records."""

    def __init__(self, library: Library, inputs: Inputs, passed_over: Iterable[Path]) -> None:
        self._library, self._inputs = library, inputs
        self._passed_over = {source_path(str(path)) for path in passed_over}
        self._by_file: dict[str, list[Account]] = {}
        self._titles_left_out: dict[tuple[str, str], str] = {}
        self._removed = RemovedPapers(library)
        self._revision = library.revision
        self.without_abstract: list[Broken] = []  # where a reader said why
        self.now = later_than_every_build(library)

    @property
    def accounts(self) -> list[Account]:
        return [account for accounts in self._by_file.values() for account in accounts]

    @property
    def broken(self) -> list[Broken]:
        return [each for path in self._by_file for each in broken_records(self._library, path)]

    @property
    def left_out(self) -> list[LeftOut]:
        return [
            replace(each, title=self._titles_left_out.get((each.file, each.place), ""))
            for path, accounts in self._by_file.items()
            if any(account.left_out for account in accounts)
            for each in left_out_records(self._library, path)
        ]

    def run(self, progress: Progress) -> None:
        if not self._inputs.names:
            return
        with progress.stage("Reading", unit="records") as advance:
            for name in self._inputs.names:
                for match in expand(name):
                    self._take_all(match, advance)
            if not self._by_file:
                raise KgError(
                    f"{self._inputs.names[0]} is part of the graph, and holds no papers to add. "
                    "To refresh the graph, run `kg build` with no input."
                )
            if not any(each.known or each.left_out for each in self.accounts):
                records = counted(sum(each.unmatched for each in self.accounts), "record")
                raise KgError(
                    f"Of {records}, none has all the words of --match, so nothing was added. "
                    "Give fewer words, or end one with * for all that begin so."
                )
            if self._inputs.strict and (broken := self.broken):
                first, count = str(broken[0]).rstrip("."), counted(len(broken), "broken record")
                raise KgError(f"{first}. With --strict and {count}, nothing was added.")
        if self._library.revision != self._revision:
            self._note_missing_files()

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
            except NoExportError as error:
                if not in_folder:
                    raise
                log.info("%s", error.note)
                # No output may replace a source, so this must not become one.
                query = "DELETE FROM sources WHERE path = ? AND seen IS NULL"
                self._library.sql.execute(query, [source_path(file)])
        if not _has_papers(accounts):
            why = f" ({self.broken[-1]})" if accounts else ""
            raise KgError(f"{name}: found no paper in it{why}. Give an export with abstracts.")

    def _take(self, file: str, in_folder: bool, advance: Callable[[], None]) -> list[Account]:
        """Reads one file, unless it is as it was last read, and returns its accounts."""
        is_pipe = file == STANDARD_INPUT or not (in_folder or Path(file).is_file())
        path = STANDARD_INPUT if is_pipe else source_path(file)
        if path in self._by_file and not is_pipe:
            return self._by_file[path]
        sql = self._library.sql
        sql.execute("INSERT OR IGNORE INTO sources (path) VALUES (?)", [path])
        query = "SELECT id, digest, options, accounts FROM sources WHERE path = ?"
        source, old_digest, old_options, old_accounts = sql.execute(query, [path]).fetchone()

        digest = None if is_pipe else _file_digest(file)
        has_same_bytes = _has_same_bytes(digest, old_digest)
        options = self._inputs.options(json.loads(old_options) if has_same_bytes else None)
        is_unchanged = digest is not None and digest == old_digest
        if is_unchanged and old_accounts and options == json.loads(old_options):
            last = [Account(**each) for each in json.loads(old_accounts)]
            # A refusal may have had a cause that has passed: a time limit, or a missing extra.
            if _has_papers(last) or all(isinstance(e, Broken) for e in _read(file, options, True)):
                self._by_file[path] = last
                return last

        if path not in self._by_file:
            sql.execute("DELETE FROM broken WHERE source = ?", [source])
            sql.execute("DELETE FROM left_out WHERE source = ?", [source])
        held = HeldRecords(self._library, source, self.now, is_unchanged)
        accounts = {account.file: account for account in self._by_file.get(path, [])}
        matcher = Matcher(options.get("match", ()))
        for item in _read(file, options, in_folder):
            member = storable(item.file.removeprefix(file)) if item.file.startswith(file) else ""
            account = accounts.setdefault(path + member, Account(path + member))
            if isinstance(item, Broken) or matcher.takes(item.paper):
                self._take_item(item, (source, member, storable(item.place)), held, account)
            else:
                account.unmatched += 1
            advance()
        self._by_file[path] = list(accounts.values())
        tally = json.dumps([asdict(account) for account in accounts.values()])
        sql.execute(
            "UPDATE sources SET seen = ?, digest = ?, options = ?, accounts = ? WHERE id = ?",
            [self.now, digest, json.dumps(options), tally, source],
        )
        self._library.revise()
        return self._by_file[path]

    def _take_item(
        self, item: Record | Broken, where: Where, held: HeldRecords, account: Account
    ) -> None:
        sql = self._library.sql
        if isinstance(item, Broken):
            sql.execute("INSERT INTO broken VALUES (?, ?, ?, ?)", [*where, storable(item.reason)])
            account.broken += 1
            return
        account.guessed_encoding = item.guessed_encoding
        if item.format not in account.formats:
            account.formats.append(item.format)
        if not held.note_again(item, where):
            if removal := self._removed.recognise(item):
                sql.execute("INSERT INTO left_out VALUES (?, ?, ?, ?)", [*where, removal])
                self._titles_left_out[account.file, where[2]] = heading(item.paper)
                account.left_out += 1
                return
            held.add(item, where)
        account.known += 1
        account.without_abstract += not item.paper.abstract
        if item.warning and not item.paper.abstract:
            self.without_abstract.append(Broken(account.file, item.place, item.warning))

    def _note_missing_files(self) -> None:
        """Notes which files are gone, as a new file may be one of them, renamed and mended."""
        sql = self._library.sql
        for path, since in sql.execute("SELECT path, missing_since FROM sources").fetchall():
            is_file = path != STANDARD_INPUT and not path.startswith(FETCHED)
            is_missing = is_file and not os.path.lexists(path)
            if is_missing != bool(since):
                query = "UPDATE sources SET missing_since = ? WHERE path = ?"
                sql.execute(query, [self.now if is_missing else None, path])


def source_path(file: str) -> str:
    """Returns the name under which the library knows a file, wherever a command is run."""
    return storable(os.path.realpath(file))


def is_as_last_read(library: Library, path: str) -> bool:
    (digest,) = library.sql.execute("SELECT digest FROM sources WHERE path = ?", [path]).fetchone()
    return Path(path).is_file() and _has_same_bytes(_file_digest(path), digest)


def _has_papers(accounts: Iterable[Account]) -> bool:
    return any(each.known or each.left_out or each.unmatched for each in accounts)


def _read(file: str, options: Mapping[str, Any], in_folder: bool) -> Iterator[Record | Broken]:
    try:
        yield from read_inputs([file], **{k: v for k, v in options.items() if k != "match"})
    except KgError as error:
        if not in_folder or isinstance(error, NoExportError):
            raise
        yield Broken(file, "", str(error).removeprefix(file).lstrip(":, "))


def _file_digest(file: str) -> str | None:
    with suppress(OSError), Path(file).open("rb") as stream:  # the reader explains any error
        return f"{hashlib.file_digest(stream, 'sha256').hexdigest()}:{READER_VERSION}"
    return None


def _has_same_bytes(one: str | None, other: str | None) -> bool:
    return bool(one and other and one.partition(":")[0] == other.partition(":")[0])


def later_than_every_build(library: Library) -> str:
    """Returns a time that sorts after every earlier build's, even if the clock was set back."""
    now = datetime.now(UTC)
    (latest,) = library.sql.execute("SELECT max(seen) FROM sources").fetchone()
    if latest:
        now = max(now, datetime.fromisoformat(latest) + datetime.resolution)
    return now.isoformat(timespec="microseconds")
