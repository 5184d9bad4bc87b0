"""What a folder holds, read without the lock, so that it answers during a build."""

from contextlib import suppress
from dataclasses import dataclass

from kg.errors import KgError
from kg.extract.model_folder import model_id
from kg.folder import GraphFolder
from kg.library.database import open_library
from kg.library.inventory import RemovedPaper, SourceFile, removed_papers, source_files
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
        return model_id(settings.model) == settings.model_id
    return False
