"""Opening gzip and zip files, within limits, down to the files of papers in them."""

import gzip
import io
import logging
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO, NamedTuple

from kg.read import binary, formats, limits
from kg.read.decoding import CHUNK, Decoder
from kg.read.formats.text import papers
from kg.read.paths import is_passed_over, is_zotero_leftover
from kg.read.pieces import Context, Fault, OwnOutputError, Piece, UnreadableError
from kg.read.stream import TextStream

_DAMAGE = (EOFError, OSError, zlib.error, zipfile.BadZipFile)
_REFUSED = {
    rb"SQLite format 3": "it is a database. Export the papers as BibTeX, RIS or CSV",
    rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|(?s:.{257})ustar[\0 ]": "it is an "
    "archive other than gzip or zip. Unpack it first",
}
_OFFICE_PARTS = ("ppt/presentation.xml", "xl/workbook.bin", "mimetype")

log = logging.getLogger(__name__)


class Found(NamedTuple):
    file: str  # which may lie in an archive
    piece: Piece | Fault
    decoder: Decoder = Decoder()


class _ExpansionError(UnreadableError):
    """Refuses the outermost archive, and not only the member that passed the limit."""


class _Budget:
    """Counts the bytes that come out of one file, through all the archives nested in it."""

    def __init__(self, size: int) -> None:
        self.size, self.spent = size, 0

    def spend(self, count: int) -> None:
        self.spent += count
        self.check(0)

    def check(self, count: int) -> None:
        if self.spent + count > max(limits.EXPANSION_FLOOR, limits.EXPANSION * self.size):
            raise _ExpansionError(
                f"it expands past the limit of {limits.EXPANSION} times its size. "
                "If you trust it, unpack it first"
            )


class _Reader:
    """Gives whole chunks. Damage ends the stream, so that what came before it is kept."""

    def __init__(self, file: IO[bytes] | gzip.GzipFile, budget: _Budget | None = None) -> None:
        self._file, self._budget = file, budget
        self.damage = ""
        self._ahead = b""
        self.start = self._ahead = self.read(1024)

    def read(self, size: int) -> bytes:
        parts, self._ahead = [self._ahead[:size]], self._ahead[size:]
        missing = size - len(parts[0])
        while missing > 0 and not self.damage:
            try:
                data = getattr(self._file, "read1", self._file.read)(missing)
            except _DAMAGE as error:
                self.damage = f"it is damaged or cut short ({error}). Get the file again"
                break
            if not data:
                break
            if self._budget:
                self._budget.spend(len(data))
            parts.append(data)
            missing -= len(data)
        return b"".join(parts)


def pieces_in(file: IO[bytes], name: str, context: Context) -> Iterator[Found]:
    """Yields the pieces of a file of text, a binary document, or an archive of these."""
    reader = _Reader(file)
    if not _needs_seeking(reader.start):
        yield from _text(reader, name, context)
        return
    with ExitStack() as stack:
        if not (file.seekable() and file.tell() == len(reader.start)):
            file = _on_disk(reader, stack)
        budget = _Budget(file.seek(0, io.SEEK_END))
        yield from _archive(file, name, context, budget, depth=1)


def _needs_seeking(start: bytes) -> bool:
    is_archive = start.startswith((b"\x1f\x8b", b"PK\x03\x04", b"PK\x05\x06"))
    return is_archive or binary.reader_of(start) is not None


def _on_disk(reader: _Reader, stack: ExitStack) -> IO[bytes]:
    copy = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    while data := reader.read(CHUNK):
        copy.write(data)
    return copy


def _text(reader: _Reader, name: str, context: Context) -> Iterator[Found]:
    for signature, advice in _REFUSED.items():
        if re.match(signature, reader.start):
            raise UnreadableError(advice)
    try:
        stream = TextStream(reader.read, context.get("encoding", ""))
        for piece in formats.split(stream, context, name):
            is_prose = isinstance(piece, Piece) and piece.format in (papers.TEXT, papers.MARKDOWN)
            if is_prose and name.lower().endswith(".pdf"):
                raise UnreadableError("it is named as a PDF, but is none. Get the file again")
            yield Found(name, piece, stream.decoder)
    except UnreadableError:
        if not reader.damage:
            raise
    if reader.damage:
        yield Found(name, Fault("", reader.damage))


def _archive(
    file: IO[bytes], name: str, context: Context, budget: _Budget, depth: int
) -> Iterator[Found]:
    file.seek(0)
    start = file.read(1024)
    file.seek(0)
    if split := binary.reader_of(start):
        yield from (Found(name, piece) for piece in split(file, context, name))
        return
    if depth > limits.ARCHIVE_DEPTH:
        raise UnreadableError(
            f"it nests archives deeper than the limit of {limits.ARCHIVE_DEPTH}. Unpack it first"
        )
    if not start.startswith(b"\x1f\x8b"):
        yield from _zip(file, name, context, budget, depth)
        return
    # gzip states no size that can be trusted, and unpacking is far quicker than reading.
    trial, size = _Reader(gzip.GzipFile(fileobj=file, mode="rb")), 0
    while data := trial.read(CHUNK):
        budget.check(size := size + len(data))
    file.seek(0)
    yield from _unpacked(gzip.GzipFile(fileobj=file, mode="rb"), name, context, budget, depth)


def _unpacked(
    file: IO[bytes] | gzip.GzipFile, name: str, context: Context, budget: _Budget, depth: int
) -> Iterator[Found]:
    reader = _Reader(file, budget)
    if _needs_seeking(reader.start):
        with ExitStack() as stack:
            yield from _archive(_on_disk(reader, stack), name, context, budget, depth + 1)
    else:
        yield from _text(reader, name, context)


def _zip(
    file: IO[bytes], name: str, context: Context, budget: _Budget, depth: int
) -> Iterator[Found]:
    try:
        archive = zipfile.ZipFile(file)
    except (*_DAMAGE, ValueError, NotImplementedError) as error:
        raise UnreadableError(f"the archive is damaged ({error}). Get the file again") from None
    members = sorted(archive.infolist(), key=lambda member: member.filename)
    if len(members) > limits.ARCHIVE_MEMBERS:
        raise UnreadableError(
            f"it holds more than the limit of {limits.ARCHIVE_MEMBERS:,} files. Unpack it first"
        )
    budget.check(sum(member.file_size for member in members))
    if split := binary.reader_of_zip(archive):
        yield from (Found(name, piece) for piece in split(file, context, name))
        return
    if any(part in archive.NameToInfo for part in _OFFICE_PARTS):
        raise UnreadableError(
            "it is an office document, such as slides. Save it as docx, xlsx, CSV or text"
        )
    for member in members:
        if member.filename.endswith("/") or any(map(is_passed_over, member.filename.split("/"))):
            continue
        if is_zotero_leftover(member.filename):
            continue
        inner, is_empty = f"{name}/{member.filename}", True
        try:
            with _opened(archive, member) as content:
                for found in _unpacked(content, inner, context, budget, depth):
                    is_empty = False
                    yield found
        except _ExpansionError:
            raise
        except OwnOutputError:
            log.info("%s", OwnOutputError(inner).note)
        except UnreadableError as error:
            yield Found(inner, Fault("", str(error)))
        else:
            if is_empty:
                yield Found(inner, Fault("", "it holds no record"))


def _opened(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise UnreadableError("it is encrypted. Unpack it first")
    # Python unpacks the other methods without a bound on memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnreadableError("it is packed by a method other than deflate. Unpack it first")
    try:
        return archive.open(member)
    except (*_DAMAGE, ValueError, NotImplementedError) as error:
        raise UnreadableError(f"it is damaged ({error}). Get the archive again") from None
