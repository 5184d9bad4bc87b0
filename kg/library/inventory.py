"""The files and removals that a library lists. `kg info` needs them without loading any reader."""

from dataclasses import dataclass

from kg.library.database import Library

_FIRST_FORMAT = 2  # that remembers removals


@dataclass(frozen=True, slots=True)
class RemovedPaper:
    name: str  # what `kg remove --undo` takes
    removed: str  # the date
    identifier: str  # its DOI or arXiv id, if it had one


@dataclass(frozen=True, slots=True)
class SourceFile:
    path: str
    last_read: str
    records: int
    broken: int


def source_files(library: Library) -> list[SourceFile]:
    rows = library.sql.execute(
        "SELECT path, seen, (SELECT count(*) FROM records WHERE source = sources.id), "
        "(SELECT count(*) FROM broken WHERE source = sources.id) FROM sources ORDER BY path"
    )
    return [SourceFile(*row) for row in rows]


def removal_name(removal: int) -> str:
    return f"removed/{removal}"


def removed_papers(library: Library) -> list[RemovedPaper]:
    if library.format < _FIRST_FORMAT:  # only a command that writes migrates a library
        return []
    rows = library.sql.execute("SELECT id, removed, identifier FROM removals ORDER BY id")
    return [RemovedPaper(removal_name(removal), *rest) for removal, *rest in rows]
