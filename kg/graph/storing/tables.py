"""The tables of a snapshot, and how their rows are brought up to date.

A paper keeps its `row` for as long as it is unchanged, and tables refer to that. Only the columns
number the papers in order of id, so an added paper changes no row of another.
"""

import json
import shutil
import sqlite3
from array import array
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from msgspec.json import encode

from kg.errors import KgError
from kg.graph.snapshot import FORMAT

Row = tuple[Any, ...]

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_STEMS = "content='', tokenize='porter unicode61 remove_diacritics 2'"
_SCHEMA = f"""
    PRAGMA page_size = 16384;
    PRAGMA user_version = {FORMAT};
    CREATE TABLE papers (row INTEGER PRIMARY KEY, id TEXT UNIQUE, paper);
    CREATE TABLE facts (row INTEGER PRIMARY KEY, facts);
    CREATE TABLE bylines (row INTEGER PRIMARY KEY, byline);
    CREATE TABLE versions (row INTEGER PRIMARY KEY, paper, facts);
    CREATE TABLE cells (row INTEGER PRIMARY KEY, about, nodes, roles, relations);
    CREATE TABLE paper_names (name, row, PRIMARY KEY (name, row)) WITHOUT ROWID;
    CREATE VIRTUAL TABLE words USING fts5(title, abstract, {_STEMS});
    CREATE VIRTUAL TABLE titles USING fts5(title, {_STEMS}, columnsize=0);
    CREATE TABLE vectors (row INTEGER PRIMARY KEY, vector, terms);
    CREATE TABLE nodes (id TEXT PRIMARY KEY, label, type, spellings, variant_of, introduced_by,
                        broader, same_as, unnamed, papers, paper_rows) WITHOUT ROWID;
    CREATE INDEX variants ON nodes (variant_of) WHERE variant_of IS NOT NULL;
    CREATE TABLE broader (parent, node, PRIMARY KEY (parent, node)) WITHOUT ROWID;
    CREATE TABLE names (key, node, papers, PRIMARY KEY (key, node)) WITHOUT ROWID;
    CREATE TABLE reasons (node TEXT PRIMARY KEY, reasons) WITHOUT ROWID;
    CREATE TABLE authors (id TEXT PRIMARY KEY, packed, paper_rows) WITHOUT ROWID;
    CREATE TABLE author_names (key TEXT PRIMARY KEY, authors) WITHOUT ROWID;
    CREATE TABLE institutions (id TEXT PRIMARY KEY, packed) WITHOUT ROWID;
    CREATE TABLE citations (cited TEXT PRIMARY KEY, paper_rows) WITHOUT ROWID;
    CREATE TABLE columns (name TEXT PRIMARY KEY, typecode, data);
"""


def start_snapshot(path: Path, last: Path | None = None) -> None:
    """Makes a copy of the last snapshot, or an empty one."""
    path.unlink(missing_ok=True)
    if last:
        shutil.copyfile(last, path)
    else:
        with editing(path) as database:
            database.executescript(_SCHEMA)


@contextmanager
def editing(path: Path) -> Iterator[sqlite3.Connection]:
    """Opens a snapshot that nobody reads yet. If the build fails, it is thrown away whole."""
    try:
        with closing(sqlite3.connect(path)) as database, database:
            database.execute("PRAGMA journal_mode = OFF")
            database.execute("PRAGMA synchronous = OFF")
            database.execute("PRAGMA secure_delete = ON")  # of a removed paper's text
            database.execute("PRAGMA cache_size = -65536")  # KiB
            yield database
    except sqlite3.DatabaseError as error:
        if not getattr(error, "sqlite_errorname", "").startswith(_DAMAGE):
            raise
        derived = path.parent.parent
        raise KgError(
            f"The last build in {derived} is damaged ({error}). Delete that folder and build again."
        ) from None


def replace_rows(
    database: sqlite3.Connection, table: str, key: str, rows: Iterable[Row]
) -> tuple[list[Row], list[Any]]:
    """Makes the table hold just these rows, which come in order of `key`, their first value.

    Returns the rows that were written, and the keys of those that were replaced or deleted.
    """
    stored = database.execute(f"SELECT * FROM {table} ORDER BY {key}")
    written, stale, old = [], [], next(stored, None)
    for row in rows:
        while old is not None and old[0] <= row[0] and old != row:
            stale.append(old[0])
            old = next(stored, None)
        if old == row:
            old = next(stored, None)
        else:
            written.append(row)
    stale += [each[0] for each in ([old, *stored] if old else ())]
    delete_rows(database, table, key, stale)
    insert_rows(database, table, written)
    return written, stale


def insert_rows(database: sqlite3.Connection, table: str, rows: list[Row]) -> None:
    if rows:
        database.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)


def delete_rows(database: sqlite3.Connection, table: str, column: str, values: list[Any]) -> None:
    if values:
        query = f"DELETE FROM {table} WHERE {column} IN (SELECT value FROM json_each(?))"
        database.execute(query, [json.dumps(values)])


def json_text(values: object) -> str:
    return encode(values).decode()


def put_column(database: sqlite3.Connection, name: str, values: object) -> bool:
    """Stores an array as it is and all else as JSON. Says whether it differs from the last."""
    if isinstance(values, array):
        row: Row = (name, values.typecode, values.tobytes())
    else:
        row = (name, "", json_text(values))
    if database.execute("SELECT * FROM columns WHERE name = ?", [name]).fetchone() == row:
        return False
    database.execute("REPLACE INTO columns VALUES (?, ?, ?)", row)
    return True


def paper_rows(database: sqlite3.Connection) -> "array[int]":
    """Returns the row of each paper, in order of id."""
    [(data,)] = database.execute("SELECT data FROM columns WHERE name = 'paper_rows'")
    return array("i", data)
