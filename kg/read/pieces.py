"""What a format hands on: pieces of a file, and the fields of one piece before any cleaning."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from kg.errors import KgError
from kg.read import limits
from kg.records import Authorship, Organization

Context = Mapping[str, str]
NumberedLines = Iterator[tuple[int, str]]


class UnreadableError(Exception):
    """Why a record or a file cannot be read. Whoever catches it adds the file and the place."""


class NoExportError(KgError):
    """The file holds no record and has lost none. In a folder, it is passed over with the note."""

    def __init__(self, message: str, note: str) -> None:
        super().__init__(message)
        self.note = note


class OwnOutputError(NoExportError):
    """The file is a table or an export that kg wrote."""

    def __init__(self, file: str = "") -> None:
        super().__init__(
            f"{file}: it is kg's own table or export, which is never read as papers. "
            "Give the files that the graph was built from.",
            f"{file} is kg's own table or export, and is passed over.",
        )


@dataclass(slots=True)
class Piece:
    format: str
    raw: str
    place: str
    context: Context = field(default_factory=dict)
    decoded: dict[str, Any] | None = None  # `raw` as an object, where cutting had to decode it


@dataclass(frozen=True, slots=True)
class Fault:
    """A part of a file that should have been a piece."""

    place: str
    reason: str


class Lines:
    """The lines of one record as they come. Past the limit, they are counted and not kept."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._size = self.first = 0

    def __bool__(self) -> bool:
        return self._size > 0

    @property
    def text(self) -> str:
        return "\n".join(self._lines)

    def add(self, number: int, line: str) -> None:
        self.first = self.first or number
        self._size += len(line) + 1
        if self._size <= limits.RECORD_CHARACTERS:
            self._lines.append(line)

    def extend(self, other: "Lines") -> None:
        self.first = self.first or other.first
        self._size += other._size
        if self._size <= limits.RECORD_CHARACTERS:
            self._lines += other._lines

    def piece(self, format: str, context: Context) -> Piece | Fault:
        if self._size > limits.RECORD_CHARACTERS:
            return Fault(f"line {self.first}", limits.TOO_LARGE)
        return Piece(format, self.text.strip(), f"line {self.first}", context)


@dataclass(slots=True)
class Fields:
    id: str = ""
    title: str = ""
    abstract: str = ""
    authors: Sequence[str] = ()
    year: str = ""
    month: str = ""  # may hold the day too
    date: str = ""
    venue: str = ""
    categories: Sequence[str] = ()
    doi: str = ""
    url: str = ""
    code: Sequence[str] = ()
    key: str = ""
    arxiv: str = ""
    notes: str = ""  # comments, which may hold a link to code
    authorships: list[Authorship] = field(default_factory=list)  # in any order, and any spelling
    organizations: list[Organization] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    references: list[str] = field(default_factory=list)
    citation_count: int | None = None
    outside_ids: list[str] = field(default_factory=list)
    is_bibtex: bool = False  # so that every bare brace is markup
    warning: str = ""  # what the format could not read
