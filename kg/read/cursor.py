"""A position in a stream of text, for formats whose records do not follow its lines."""

import re

from kg.read import limits
from kg.read.stream import TextStream

_LONGEST_MATCH = 1000


class Cursor:
    """`text` is a window on the stream, and `at` is an offset into it. Reading on moves both."""

    def __init__(self, stream: TextStream) -> None:
        self._chunks = stream.chunks()
        self.text, self.at = "", 0
        self._line, self._counted = 1, 0
        self._kept: int | None = None

    def read_on(self) -> bool:
        """Drops what lies behind and at least doubles the rest. False at the end of the stream."""
        if self._kept is not None and self.at - self._kept > limits.RECORD_CHARACTERS:
            self._kept = None
        start = self.at if self._kept is None else self._kept
        more, wanted = [], len(self.text) - start
        for chunk in self._chunks:
            more.append(chunk)
            if (wanted := wanted - len(chunk)) < 0:
                break
        if not more:
            return False
        self.line()
        self.text = "".join([self.text[start:], *more])
        self.at = self._counted = self.at - start
        self._kept = None if self._kept is None else 0
        return True

    def line(self) -> int:
        if self.at > self._counted:
            self._line += self.text.count("\n", self._counted, self.at)
            self._counted = self.at
        return self._line

    def seek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Moves past the next match, or to the end."""
        while not (match := pattern.search(self.text, self.at)):
            self.at = max(self.at, len(self.text) - _LONGEST_MATCH)
            if not self.read_on():
                self.at = len(self.text)
                return None
        self.at = match.end()
        return match

    def keep_from(self, offset: int) -> None:
        self._kept = offset

    def kept(self) -> str | None:
        """Returns the text from `keep_from` to here, or None if that is past the limit."""
        start, self._kept = self._kept, None
        if start is None or self.at - start > limits.RECORD_CHARACTERS:
            return None
        return self.text[start : self.at]
