"""Bytes to text, for every file that a user writes: papers, labels, corrections and queries."""

import codecs
import io
import re
from collections.abc import Callable, Iterator

from kg.errors import KgError

CHUNK = 1 << 18
_CERTAIN = ("utf-8", "utf-8-sig", "utf-16", "utf-32")  # valid UTF-8, or a byte-order mark
# An export has few letters to tell by, so each further candidate costs right guesses.
_GUESSED = ("utf-16-le", "utf-16-be", "windows-1252", "windows-1250", "gb18030")
# A sign of several bytes, as "’", "ö" or "–" in GB18030, tells more without the letters around it.
_SIGN = rb"[\x81-\xaf](?:[\x80-\xff]|\d[\x80-\xff]\d)|\xa8C"
_BEYOND_ASCII = re.compile(
    rb"((?:%b)+)|(?<![A-Za-z])[A-Za-z]*+(?!%b)[\x80-\xff][0-9@-~\x80-\xff]*|[\x80-\xff]+"
    % (_SIGN, _SIGN)
)


class Decoder:
    """Decodes one file, in the encoding that is given or else in the one that chardet finds."""

    def __init__(self, encoding: str = "") -> None:
        self._encoding = encoding
        self.guess = ""  # the encoding, once it has had to be guessed
        self.has_replaced = False  # some bytes with "�"

    def chunks(self, read: Callable[[int], bytes]) -> Iterator[str]:
        """Yields the text, with "\\n" line ends, and with "�" for bytes that are no character."""
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        decoder = None
        data = read(CHUNK)
        while data:
            following = read(CHUNK)
            # ASCII says nothing, so the choice waits for the first bytes that do.
            if decoder is None and (self._encoding or not data.isascii() or b"\0" in data):
                encoding = self._encoding or _detected(data + following)
                self.guess = "" if self._encoding or encoding in _CERTAIN else encoding
                decoder = codecs.getincrementaldecoder(encoding)("replace")
            text = decoder.decode(data, not following) if decoder else data.decode("ascii")
            self.has_replaced |= text.count("\ufffd") > data.count("\ufffd".encode())
            if not following:
                text = text.removesuffix("\x1a")  # DOS's end of file
            # Files that were joined have a byte-order mark at each seam.
            yield newlines.decode(text.replace("\ufeff", ""), not following)
            data = following


def decoded(data: bytes) -> str:
    """Returns the text of a small file."""
    return "".join(Decoder().chunks(io.BytesIO(data).read))


def checked_encoding(name: str) -> str:
    """Returns Python's name for the encoding that a user named."""
    try:
        codecs.getincrementaldecoder(name)("replace").decode(b"kg\n\n" + "".encode(name), True)
    except (LookupError, ValueError, TypeError, AssertionError):
        raise KgError(
            f"'{name}' is not the name of an encoding. "
            "Give one such as utf-8, windows-1250, gb18030 or shift_jis."
        ) from None
    return codecs.lookup(name).name


def _detected(data: bytes) -> str:
    """Returns the encoding that chardet finds. benchmarks/encodings.py compares it with others."""
    import chardet  # it takes a tenth of a second, which a file of ASCII is spared

    found = chardet.detect(
        _sample(data),
        include_encodings=_CERTAIN + _GUESSED,
        no_match_encoding="gb18030",
        compat_names=False,
    )
    # A binary file has none, and its reader refuses it. People know "cp1252" as "windows-1252".
    return (found["encoding"] or "utf-8").replace("cp", "windows-")


def _sample(data: bytes) -> bytes:
    """Returns the signs and words beyond ASCII, which pages of English would drown."""
    if b"\0" in data or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data  # wide characters have no words of bytes
    found = dict.fromkeys((match[0], bool(match[1])) for match in _BEYOND_ASCII.finditer(data))
    words = sum(not is_sign for _, is_sign in found)
    # Some words of Western Europe settle a near tie, such as "naïve" against "naďve".
    western = [b"que und"] * (words and min(words // 2 + 1, 20))
    return b" ".join(western + [text for text, _ in found])
