"""What lets a build take over the work of the last one.

Every result is filed under a digest of all that it was made from. So a build that reuses results
and one that starts from nothing run the same code, and give the same graph.
"""

import marshal
import os
import pickle
import shutil
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

from zlib_ng.zlib_ng import crc32

P = ParamSpec("P")
T = TypeVar("T")

_Results = dict[Hashable, Any]
_CHECKSUM = 4  # bytes at the start of a file


class Deferred(NamedTuple, Generic[T]):
    """A record that is loaded only where its digest is new."""

    id: str
    digest: bytes
    load: Callable[[], T]

    @staticmethod
    def of(id: str, digest: bytes, record: T) -> "Deferred[T]":
        return Deferred(id, digest, lambda: record)


class Postponed(Sequence[T]):
    """A list of known length, whose items are made when one is first asked for."""

    __slots__ = ("_items", "_make", "_number", "_size")

    def __init__(self, size: int, make: Callable[[int], list[T]], number: int) -> None:
        self._size, self._make, self._number = size, make, number
        self._items: list[T] | None = None

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, place: Any) -> Any:
        return self._made()[place]

    def __iter__(self) -> Iterator[T]:
        return iter(self._made())

    def _made(self) -> list[T]:
        if self._items is None:
            self._items = self._make(self._number)
        return self._items


def digest(*values: Any) -> bytes:
    """Returns 8 bytes that stand for text, numbers, bytes, and tuples and lists of these."""
    # Later versions of the format write equal values differently, if they are one object.
    return blake2b(marshal.dumps(values, 2), digest_size=8).digest()


class Memo:
    """The results of one function by its arguments, in built-in types.

    What a build does not ask for is forgotten, so nothing of a removed paper stays.
    """

    def __init__(self, earlier: _Results | None = None) -> None:
        self.results: _Results = {}
        self._earlier = earlier or {}
        self._has_new = self._is_kept = False

    def get(self, key: Hashable) -> Any:
        """Returns the result, or None if there is none."""
        if (result := self._earlier.pop(key, None)) is None:
            return self.results.get(key)
        self.results[key] = result
        return result

    def put(self, key: Hashable, result: T) -> T:
        self.results[key], self._has_new = result, True
        return result

    def result(
        self, key: Hashable, work_out: Callable[P, T], *values: P.args, **named: P.kwargs
    ) -> T:
        """Returns the result under a key that covers all on which the function depends."""
        result: T | None = self.get(key)
        return self.put(key, work_out(*values, **named)) if result is None else result

    def keep(self) -> None:
        """Leaves it as it was. This is for a build of the same papers, which asks for little."""
        self._is_kept = True

    @property
    def is_unchanged(self) -> bool:
        return self._is_kept or not (self._has_new or self._earlier)


def reused(memo: Memo | None, function: Callable[P, T], *values: P.args, **named: P.kwargs) -> T:
    """Returns the result of a pure function, which must be of built-in types and not be changed.

    The arguments may be arrays and records too, but no sets, whose order differs between builds.
    """
    if memo is None:
        return function(*values, **named)
    key = blake2b(pickle.dumps((function, values, named), 5), digest_size=16).digest()
    return memo.result(key, function, *values, **named)


def reusing(memo: Memo | None, function: Callable[[str], T]) -> Callable[[str], T]:
    """Returns the same for a function of one short text, which is its own key."""
    if memo is None:
        return function
    name, get, put = function.__name__, memo.get, memo.put
    return lambda text: get((name, text)) or put((name, text), function(text))


class Memos:
    """Reads memos from the last build's folder, and writes them to this build's."""

    def __init__(self, last: Path | None = None, new: Path | None = None) -> None:
        self._last, self._new = last, new
        self._read: dict[str, _Results | None] = {}

    @contextmanager
    def using(self, name: str) -> Iterator[Memo]:
        self.read_ahead(name)
        earlier = self._read.pop(name)
        yield (memo := Memo(earlier))
        self._save(name, memo.results if earlier is None or not memo.is_unchanged else None)

    def read_ahead(self, *names: str) -> None:
        for name in names:
            if name not in self._read:
                self._read[name] = _read(self._last / name) if self._last else None

    def _save(self, name: str, results: _Results | None) -> None:
        """Writes the results or, for None, takes over the last file."""
        if self._new:
            self._new.mkdir(exist_ok=True)
            if results is not None:
                data = marshal.dumps(results)
                with (self._new / name).open("wb") as file:
                    file.writelines([crc32(data).to_bytes(_CHECKSUM), data])
            elif self._last:
                link_or_copy(self._last / name, self._new / name)


class LateMemos(Memos):
    """Writes nothing until it is told to, so that more pressing work can start first."""

    def __init__(self, last: Path | None, new: Path) -> None:
        super().__init__(last, new)
        self._unsaved: dict[str, _Results | None] = {}

    def save(self) -> None:
        while self._unsaved:
            super()._save(*self._unsaved.popitem())

    def _save(self, name: str, results: _Results | None) -> None:
        self._unsaved[name] = results


def _read(path: Path) -> _Results | None:
    """Returns None for a file that is missing or damaged."""
    with suppress(FileNotFoundError):
        data = memoryview(path.read_bytes())
        checksum, rest = data[:_CHECKSUM], data[_CHECKSUM:]
        if rest and crc32(rest).to_bytes(_CHECKSUM) == checksum:
            results: _Results = marshal.loads(rest)
            return results
    return None


def link_or_copy(source: Path | str, target: Path | str) -> None:
    """Gives a file that never changes a second name."""
    try:
        os.link(source, target)
    except OSError:  # FAT and some network drives have no hard links
        shutil.copyfile(source, target)
