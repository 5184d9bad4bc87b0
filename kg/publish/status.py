"""What a folder holds, read without the lock, so that it answers during a build."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from kg.errors import KgError
from kg.folder import GraphFolder
from kg.graph.snapshot import Snapshot
from kg.library.database import Library, open_library
from kg.library.options import NewSettings
from kg.library.removal import UnknownNameError
from kg.library.removed import RemovedPaper, removed_papers
from kg.library.stored import SourceFile, source_files
from kg.publish import manifest
from kg.publish.summary import Summary
from kg.settings import Settings


@dataclass(frozen=True, slots=True)
class Status:
    format: int
    settings: Settings
    sources: list[SourceFile]
    removed: list[RemovedPaper]
    graph: Summary | None
    up_to_date: bool


def status_of(folder: GraphFolder) -> Status:
    if not folder.library.exists():
        raise folder.no_graph()
    with open_library(folder.library) as library:
        return Status(
            library.format,
            library.settings,
            source_files(library),
            removed_papers(library),
            manifest.last_summary(folder),
            manifest.is_up_to_date(folder, library) and _has_todays_model(library.settings),
        )


def _has_todays_model(settings: Settings) -> bool:
    with suppress(KgError):
        return NewSettings().applied_to(settings) == settings
    return False


def papers_in_graph(folder: GraphFolder, names: Sequence[str]) -> dict[str, list[str]]:
    """Returns the ids of the papers that `kg show` finds for each name, if there is a graph."""
    with suppress(KgError), Snapshot(folder.current().snapshot) as snapshot:
        return {name: [paper.id for paper in snapshot.find_papers(name)] for name in names}
    return {}


@contextmanager
def explaining_a_stopped_removal(folder: GraphFolder, library: Library) -> Iterator[None]:
    """Adds to an unknown name's error that the graph may show what the library has lost."""
    try:
        yield
    except UnknownNameError as error:
        if manifest.is_up_to_date(folder, library):
            raise
        raise KgError(
            f"{error} If an earlier `kg remove` was stopped, the graph still shows what that "
            f"took out: `kg build{folder.as_option()}` finishes it."
        ) from None
