"""Reading from end to end: names to files, files to pieces, pieces to records."""

import json
import logging
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from pathlib import Path

from kg.errors import KgError, explained
from kg.read.cleaning import NO_TEXT, clean
from kg.read.containers import pieces_in
from kg.read.decoding import checked_encoding
from kg.read.formats import parse
from kg.read.formats.replies import EMPTY, is_reply
from kg.read.paths import STANDARD_INPUT, expand, files_under
from kg.read.pieces import Context, Fault, NoExportError, OwnOutputError, Piece, UnreadableError
from kg.read.records import Broken, Record

# Raise it when the same raw record would be read differently: libraries then read theirs again.
READER_VERSION = 3
_MOST_HELD_BACK = 10_000
_GUESSED = "%s: its encoding was guessed to be %s. If letters look wrong, give --encoding NAME."
_REPLACED = "%s, %s: some bytes could not be decoded, and stand as �. Give --encoding NAME."

log = logging.getLogger(__name__)


def read_inputs(
    inputs: Iterable[str | Path],
    *,
    year: int | None = None,
    venue: str | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> Iterator[Record | Broken]:
    """Yields the records of every file, folder or glob, in order. `year` and `venue` fill gaps.

    An input that gives no paper raises `KgError`. Inside a folder, such a file is one `Broken`.
    """
    given = {"year": str(year or ""), "venue": venue or ""}
    given["encoding"] = checked_encoding(encoding) if encoding else ""
    given |= {f"column:{field}": name for field, name in (columns or {}).items()}
    context = {key: value for key, value in given.items() if value}
    for name in [match for each in inputs for match in expand(str(each))]:
        is_folder = name != STANDARD_INPUT and Path(name).is_dir()
        yield from _some_paper(name, _folder(name, context) if is_folder else _file(name, context))


def reread(format: str, raw: str, context: str) -> Record | Broken:
    """Returns a stored record as today's reader reads it."""
    return _record("", Piece(format, raw, "", json.loads(context or "{}")))


def _some_paper(name: str, items: Iterator[Record | Broken]) -> Iterator[Record | Broken]:
    """Holds back what is broken until a paper shows, so that a useless file gets one message."""
    held: list[Broken] = []
    for item in items:
        if isinstance(item, Record):
            yield from held
            yield item
            yield from items
            return
        held.append(item)
        if len(held) >= _MOST_HELD_BACK:
            break
    shown = "standard input" if name == STANDARD_INPUT else name
    if not held:
        raise KgError(f"{shown}: found no paper in it. Give an export with abstracts.")
    first = held[0]
    if first.file == name and (not first.place or (len(held) == 1 and is_reply(first.reason))):
        raise _refusal(shown, first.reason)
    where = (
        first.place if first.file == name else ", ".join(filter(None, (first.file, first.place)))
    )
    advice = " Name the field with --column abstract=NAME." if first.reason == NO_TEXT else ""
    raise KgError(f"{shown}: found no paper in it ({where}: {first.reason}).{advice}")


def _folder(name: str, context: Context) -> Iterator[Record | Broken]:
    try:
        paths = list(files_under(Path(name)))
    except OSError as error:
        raise explained(error, name) from None
    for path in map(str, paths):
        try:
            yield from _some_paper(path, _file(path, context))
        except NoExportError as error:
            log.info("%s", error.note)
        except KgError as error:
            yield Broken(path, "", str(error).removeprefix(f"{path}: "))


def _file(name: str, context: Context) -> Iterator[Record | Broken]:
    is_pipe = name == STANDARD_INPUT
    if is_pipe and sys.stdin is None:
        raise KgError("standard input: it is closed. Pipe an export into it, or name a file.")
    try:
        with nullcontext(sys.stdin.buffer) if is_pipe else Path(name).open("rb") as file:
            warned = ""
            for inner, piece, decoder in pieces_in(file, name, context):
                shown = "standard input" if inner == STANDARD_INPUT else inner
                if decoder.guess and inner != warned:
                    log.warning(_GUESSED, shown, decoder.guess)
                    warned = inner
                if decoder.has_replaced and isinstance(piece, Piece) and "\ufffd" in piece.raw:
                    log.warning(_REPLACED, shown, piece.place)
                yield _record(inner, piece, decoder.guess)
    except OSError as error:
        raise explained(error, name) from None
    except OwnOutputError:
        raise OwnOutputError("standard input" if is_pipe else name) from None
    except UnreadableError as error:
        raise _refusal("standard input" if is_pipe else name, str(error)) from None


def _refusal(file: str, reason: str) -> KgError:
    message = f"{file}: {reason}."
    if reason == EMPTY:  # the last page of a search, or an answer of kg's with no rows
        return NoExportError(message, f"{file} is an empty reply, and is passed over.")
    return KgError(message)


def _record(file: str, piece: Piece | Fault, guess: str = "") -> Record | Broken:
    if isinstance(piece, Fault):
        return Broken(file, piece.place, piece.reason)
    try:
        paper, arxiv, warning = clean(parse(piece), piece.context)
    except UnreadableError as error:
        return Broken(file, piece.place, str(error))
    context = json.dumps(piece.context) if piece.context else ""
    return Record(paper, piece.format, piece.raw, file, piece.place, context, arxiv, warning, guess)
