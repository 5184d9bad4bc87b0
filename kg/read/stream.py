"""A file as a stream of text, in bounded memory, for the formats to read."""

import re
from collections.abc import Callable, Iterator

from kg.read import limits
from kg.read.decoding import Decoder
from kg.read.pieces import UnreadableError

_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_FENCE = re.compile(r"\n```[\w-]* *(?=\n|\Z)")
_PREAMBLE = re.compile(r"\A(?:\s*(?://[^\n]*|```[\w-]* *)\n)+")


class TextStream:
    def __init__(self, read: Callable[[int], bytes], encoding: str = "") -> None:
        self.decoder = Decoder(encoding)
        self._chunks = map(_as_copied, self.decoder.chunks(read))
        head = next(self._chunks, "")
        # Enough to tell the format by. What is dropped leaves its line, so that numbers stay true.
        self.head = _PREAMBLE.sub(lambda match: "\n" * match[0].count("\n"), head, count=1)
        if len(_BINARY.findall(self.head, 0, 8192)) > max(1, min(len(self.head), 8192) // 100):
            raise UnreadableError("it is a binary file. Export the papers as BibTeX, RIS or CSV")

    def chunks(self) -> Iterator[str]:
        yield self.head
        yield from self._chunks

    def lines(self) -> Iterator[tuple[int, str]]:
        """Yields the lines with their numbers. One past the limit is cut just past it."""
        number, rest = 0, ""
        for chunk in self.chunks():
            first, *others = chunk.split("\n")
            if len(rest) <= limits.RECORD_CHARACTERS:
                rest += first
            for line in others:
                number += 1
                yield number, rest
                rest = line
        if rest:
            yield number + 1, rest


def _as_copied(text: str) -> str:
    """Returns the text without what copying from a terminal, a chat or a web page adds."""
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    if "`" in text:
        text = _FENCE.sub("\n", text)
    return text.replace("\xa0", " ")
