"""Data as it lies in the page: lines of JSON, compressed unless there is little of it."""

from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from msgspec.json import Encoder
from zlib_ng import zlib_ng

_MOST_PLAIN = 1_000_000  # bytes; up to here a page stays readable, and searchable with grep
_LINES_AT_ONCE = 50
_HELD_BACK = 500_000  # bytes; more than a compressor keeps until it is flushed
_ENCODER = Encoder(enc_hook=lambda value: value.item())  # for the numbers of numpy


@dataclass(frozen=True, slots=True)
class Block:
    encoding: str  # "plain", "deflate" for zlib in base64, or "base64" for bytes
    text: str  # safe inside a script element
    lines: int


def block_of(values: Iterable[Any], room: int | None = None) -> Block:
    """Returns as many of the values as fit in `room` characters, from the first on."""
    return block_of_lines(map(json_line, values), room)


def block_of_lines(given: Iterable[bytes], room: int | None = None) -> Block:
    """Returns the same for values that `json_line` has encoded."""
    lines = iter(given)
    # As small as zlib's level 4, in half the time. The library's types lack `copy`.
    compressor: Any = zlib_ng.compressobj(3)
    plain, packed, count = bytearray(), bytearray(), 0
    while batch := list(islice(lines, _LINES_AT_ONCE)):
        data = b"".join(batch)
        # To copy the compressor is slow, and needless while even the plain text would fit.
        if room is not None and (len(packed) + len(data) + _HELD_BACK) * 4 > room * 3:
            trial = compressor.copy()
            if (len(packed) + len(trial.compress(data)) + len(trial.flush())) * 4 > room * 3:
                break
        plain += data
        packed += compressor.compress(data)
        count += len(batch)
    packed += compressor.flush()
    text = plain.decode().replace("<", "\\u003c") if len(plain) <= _MOST_PLAIN else None
    if text is not None and (room is None or len(text.encode()) <= room):
        return Block("plain", text, count)
    return Block("deflate", b64encode(packed).decode(), count)


def json_line(value: Any) -> bytes:
    return _ENCODER.encode(value) + b"\n"
