"""Fills the query store from Turtle, or patches a copy of the last one, made of hard links."""

import json
import shutil
import time
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import IO, cast

from pyoxigraph import RdfFormat, Store

from kg.rdf.difference import Difference
from kg.reuse import link_or_copy

_WEAR_FILE = "wear.json"  # in the store's folder: what patches have left behind
# Each patch adds a table to each of four indexes, and every look-up must search them all. Two more
# in each index cost queries a tenth more time, and six more a half.
_MOST_EXTRA_TABLES = 12
_MERGE_SECONDS = 10
_MOST_REMOVED = 0.5  # of the triples: Oxigraph keeps their text, so at last we start afresh


def begin_store(store: Path, turtle: Path) -> None:
    """Makes a store of the start of a Turtle file. `load_store` adds the rest."""
    Store(store).bulk_load(path=turtle, format=RdfFormat.TURTLE, lenient=True)


def load_store(store: Path, turtle: Iterator[bytes]) -> None:
    """Fills a store with Turtle, which Oxigraph's threads index while the rest is being made."""
    target = Store(store)
    # In one call, or RocksDB would merge its files again and again as they arrive.
    target.bulk_load(cast(IO[bytes], _Stream(turtle)), RdfFormat.TURTLE, lenient=True)
    target.flush()
    target.optimize()  # it leaves the tables uncompressed, and joins two or three times as quick
    del target
    _finish(store, _tables(store), removed=0)


def patch_store(store: Path, last: Path, difference: Difference, triples: int) -> bool:
    """Makes a store of the last one and a difference, or returns False if loading is better."""
    wear = json.loads((last / _WEAR_FILE).read_bytes())
    if difference.is_too_large or wear["removed"] > _MOST_REMOVED * triples:
        return False
    gone, new = difference.triples()
    shutil.copytree(last, store, copy_function=_link_or_copy)
    target = Store(store)
    for quad in gone:
        target.remove(quad)
    target.extend(new)
    target.flush()
    tables = _merge_tables(target, store, wear["tables"])
    del target
    Store(store)  # to open it again deletes the journal of the patch
    _finish(store, tables, wear["removed"] + len(gone))
    return True


class _Stream:
    """Gives pieces of text as a file."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces, self._piece = pieces, BytesIO()

    def read(self, size: int) -> bytes:
        if data := self._piece.read(size):
            return data
        self._piece = BytesIO(next(self._pieces, b""))
        return self._piece.read(size)


def _merge_tables(target: Store, store: Path, tables: int) -> int:
    """Merges as little as queries need, and returns the count of tables after the last full merge.

    While the store is open, RocksDB merges by itself: small tables with each other, or one index at
    a time. That is usually enough, and far quicker than `optimize`, which writes everything anew.
    """
    deadline = time.monotonic() + _MERGE_SECONDS
    while _tables(store) > tables + _MOST_EXTRA_TABLES:
        if time.monotonic() >= deadline:
            target.optimize()
            return _tables(store)
        time.sleep(0.02)
    return tables


def _tables(store: Path) -> int:
    return len(list(store.glob("*.sst")))


def _finish(store: Path, tables: int, removed: int) -> None:
    """Notes the tables that the closed store had when last merged, and deletes its log."""
    (store / _WEAR_FILE).write_text(json.dumps({"tables": tables, "removed": removed}), "ascii")
    for path in store.glob("LOG*"):
        path.unlink()


def _link_or_copy(source: str, target: str) -> None:
    """Links a table file, which RocksDB never changes, and copies any other."""
    (link_or_copy if source.endswith(".sst") else shutil.copyfile)(source, target)
