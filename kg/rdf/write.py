"""The graph as a Turtle file and a query store, with a few papers in memory at a time.

After a small change, most of the file is copied from the last one, and the store is patched.
"""

import logging
import shutil
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO
from zipfile import BadZipFile

import numpy as np
from zlib_ng.zlib_ng import crc32

from kg.folder import GraphFolder
from kg.graph.snapshot import Snapshot
from kg.rdf.contents import Contents
from kg.rdf.difference import Difference
from kg.rdf.load import load_store, patch_store
from kg.rdf.parts import Parts
from kg.rdf.turtle import Text
from kg.settings import Settings

log = logging.getLogger(__name__)

_BATCH = 1000  # parts
_CHUNK = 1 << 18  # bytes; it stays in the processor's cache from reading to writing
_LARGEST_PATCH = 0.2  # of the file: patching a triple costs three times as much as loading one
_UNUSABLE = (OSError, RuntimeError, SyntaxError, ValueError, KeyError, EOFError, BadZipFile)


@dataclass
class Written:
    """What a Turtle file holds so far."""

    checksum: int = 0
    sizes: "array[int]" = field(default_factory=lambda: array("i"))  # of each part, in bytes
    triples: "array[int]" = field(default_factory=lambda: array("i"))


def begin_rdf(snapshot: Snapshot, settings: Settings, turtle: Path) -> Written:
    """Writes the parts that need no linking, for `begin_store` to load while that goes on."""
    parts = Parts(snapshot, settings)
    with turtle.open("wb") as file:
        new = _NewFile(file, Written())
        new.write(parts.head)
        for part in parts.unlinked():
            new.add(part)
    return new.written


def write_rdf(
    snapshot: Snapshot,
    settings: Settings,
    *,
    turtle: Path,
    store: Path,
    previous: GraphFolder | None = None,
    begun: Written | None = None,
) -> int:
    """Writes the Turtle file and the store, and returns the number of triples.

    `previous`, a folder whose undamaged store this same code wrote, saves time and changes nothing
    else. So does `begun`, which says that `begin_rdf` and `begin_store` have made a start.
    """
    parts, written = Parts(snapshot, settings), None
    if previous is not None:
        try:
            written = _update(parts, settings.base, turtle, store, previous)
        except _UNUSABLE as error:
            log.debug("The last RDF cannot be built on: %s", error)
            shutil.rmtree(store, ignore_errors=True)
    if written is None:
        with turtle.open("ab" if begun else "wb") as file:
            written = begun or Written()
            load_store(store, _write_rest(parts, _NewFile(file, written), bool(begun)))
    sizes, triples = np.asarray(written.sizes), np.asarray(written.triples)
    Contents(settings.base, written.checksum, parts.digests, sizes, triples).save(store)
    return int(triples.sum())


class _NewFile:
    """Writes a Turtle file, and notes its contents."""

    def __init__(self, file: BinaryIO, written: Written) -> None:
        self._file, self.written = file, written
        self.sizes, self.triples = written.sizes, written.triples

    def write(self, data: bytes) -> bytes:
        self._file.write(data)
        self.written.checksum = crc32(data, self.written.checksum)
        return data

    def add(self, *parts: Text) -> bytes:
        self.sizes.extend([len(part.data) for part in parts])
        self.triples.extend([part.triples for part in parts])
        return self.write(b"".join([part.data for part in parts]))


class _LastFile:
    """Reads a Turtle file from start to end, and notes its checksum."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.checksum = 0

    def read(self, size: int) -> bytes:
        data = self._file.read(size)
        self.checksum = crc32(data, self.checksum)
        return data


def _write_rest(parts: Parts, new: _NewFile, is_begun: bool) -> Iterator[bytes]:
    """Yields the text as it writes it."""
    yield parts.head if is_begun else new.write(parts.head)
    texts = parts.linked() if is_begun else chain(parts.unlinked(), parts.linked())
    # Many at a time: to take turns with the parser at every part costs an eighth more.
    while batch := new.add(*islice(texts, _BATCH)):
        yield batch
    yield new.add(parts.description(sum(new.triples)))


def _update(parts: Parts, base: str, turtle: Path, store: Path, previous: GraphFolder) -> Written:
    last_store = previous.current().store
    contents, size = Contents.load(last_store), previous.turtle.stat().st_size
    if contents.base != base or size != len(parts.head) + contents.sizes.sum(dtype=np.int64):
        raise ValueError("it has another base or another size")
    difference = Difference(parts.head, limit=_LARGEST_PATCH * size)
    with previous.turtle.open("rb") as source, turtle.open("wb") as target:
        last, new = _LastFile(source), _NewFile(target, Written())
        _write_changed(parts, contents, last, new, difference)
    # What counts is the bytes that were read: the user may save the file at any moment.
    if last.checksum != contents.checksum:
        raise ValueError("its Turtle was edited")
    if not patch_store(store, last_store, difference, sum(new.triples)):
        with turtle.open("rb") as file:
            load_store(store, iter(lambda: file.read(_CHUNK), b""))
    return new.written


def _write_changed(
    parts: Parts, contents: Contents, last: _LastFile, new: _NewFile, difference: Difference
) -> None:
    """Copies each run of unchanged parts, and writes anew what lies between the runs."""
    new.write(last.read(len(parts.head)))
    passed, end = 0, (len(contents.sizes), len(parts.digests), 0)
    for last_start, start, length in (*contents.shared_runs(parts.digests), end):
        for size in contents.sizes[passed:last_start].tolist():
            difference.remove(last.read(size))
        for place in range(len(new.sizes), start):
            difference.add(new.add(parts[place]))
        passed = last_start + length
        sizes = contents.sizes[last_start:passed]
        new.sizes.frombytes(sizes.tobytes())
        new.triples.frombytes(contents.triples[last_start:passed].tobytes())
        for left in range(sizes.sum(dtype=np.int64), 0, -_CHUNK):
            new.write(last.read(min(left, _CHUNK)))
    difference.add(new.add(parts.description(sum(new.triples))))
