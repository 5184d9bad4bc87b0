"""Text between a file's records. It is reported if it may hold a paper."""

import re
from collections.abc import Iterator

from kg.read.pieces import Fault

_LEAST_WORDS = 25  # more than the lines that databases put around their records
_NO_PAPER = re.compile(r"^\s*%.*|https?://\S+", re.MULTILINE)
_PREFACE = re.compile(r"Search Strategy:|Send any comments regarding|from ProQuest|About the data:")
_SENTENCE = re.compile(r"(?:\s[a-z]+){3}\s[^.]{10,300}\.(?!\S)")
_WORD = re.compile(r"[\u4e00-\u9fff]|[^\W\d_]{2,}")
OTHER_FORMAT = re.compile(
    r"""["<](?:title|abstract)[">]|^(?:.{0,200}[,;\t])?"?(?:title|abstract)"?[,;\t]\S""",
    re.IGNORECASE | re.MULTILINE,
)


def leftover(text: str, line: int) -> Iterator[Fault]:
    """Yields a fault for text that no record took, unless it is a comment or a database's own."""
    text = _NO_PAPER.sub("", text[:100_000])
    is_long = len(_WORD.findall(text)) >= _LEAST_WORDS and not _PREFACE.search(text)
    if is_long or OTHER_FORMAT.search(text):
        yield not_read(line)


def above_header(text: str) -> Iterator[Fault]:
    """Yields a fault if a table's header has an abstract above it, and not just a note."""
    if len(_SENTENCE.findall(text)) > 1:
        yield from leftover(text, 1)


def not_read(line: int) -> Fault:
    return Fault(
        f"line {line}",
        "the text here belongs to no record, so it is not read. "
        "If it holds papers, move them to a file of their own",
    )
