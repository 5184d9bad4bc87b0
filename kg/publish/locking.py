"""Taking a folder for one writer, without harming a file that kg did not make."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from kg.errors import KgError, explained, failed_write
from kg.folder import GENERATION_NAME, GraphFolder
from kg.library.database import Library, create_library, open_library, storable
from kg.publish.manifest import library_is_unchanged
from kg.publish.swap import sweep
from kg.workers.machine import less_garbage_collection

log = logging.getLogger(__name__)

_LOCK, _NEW_LIBRARY = "build.lock", "new-library.db"


@contextmanager
def writing(folder: GraphFolder, *, may_create: bool) -> Iterator[Library]:
    """Locks the folder, and gives its library: made if need be, checked, and migrated."""
    try:
        if not (may_create or folder.library.exists()):
            raise folder.no_graph()
        _refuse_a_foreign_folder(folder)
        places = (folder.derived, folder.path, *folder.path.parents)
        new_folders = [path for path in places if not path.exists()]
        folder.derived.mkdir(parents=True, exist_ok=True)
        with (
            _locked(folder),
            _created_if_missing(folder, new_folders),
            open_library(folder.library) as library,
            less_garbage_collection(),
        ):
            if not library_is_unchanged(folder):
                library.verify()
            library.migrate()
            sweep(folder)
            yield library
    except OSError as error:
        if error.errno is None:
            raise failed_write(folder.path, error) from error
        raise explained(error, error.filename or folder.path) from error


def _refuse_a_foreign_folder(folder: GraphFolder) -> None:
    if storable(str(folder.path)) != str(folder.path):
        raise KgError(
            f"{folder.path}: the query store needs a path in UTF-8. Give --dir another folder."
        )
    if folder.path.exists() and not folder.path.is_dir():
        raise KgError(f"{folder.path} is a file. Give --dir a folder.")
    if folder.library.exists():
        if not folder.derived.exists():
            with open_library(folder.library):  # refuses a foreign file before anything is made
                pass
        return
    if folder.current_if_any():
        raise folder.no_graph()  # a new library would replace the graph that is left
    # SQLite would play the journal of an earlier library into a new one.
    taken = (folder.library, folder.journal, *folder.published)
    in_the_way = [path for path in taken if os.path.lexists(path)]
    if folder.derived.exists() and not _holds_only_our_files(folder.derived):
        in_the_way.append(folder.derived)
    # Another build may have made the library since the check above.
    if in_the_way and not folder.library.exists():
        raise KgError(
            f"{in_the_way[0]} is in the way, and nothing shows that kg made it. "
            "Move it, or give --dir another folder."
        )


def _holds_only_our_files(derived: Path) -> bool:
    return derived.is_dir() and all(
        entry.name.startswith((_LOCK, _NEW_LIBRARY)) or GENERATION_NAME.fullmatch(entry.name)
        for entry in derived.iterdir()
    )


@contextmanager
def _locked(folder: GraphFolder) -> Iterator[None]:
    """Holds the folder's lock, which the operating system frees if its holder dies."""
    lock = FileLock(folder.derived / _LOCK)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        log.warning("Another build is running in %s. Waiting for it to end.", folder.path)
        lock.acquire(poll_interval=0.2)
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _created_if_missing(folder: GraphFolder, new_folders: list[Path]) -> Iterator[None]:
    """Creates a missing library, and deletes it if the block fails before it has read anything."""
    if folder.library.exists():
        yield
        return
    _create(folder)
    try:
        yield
    except BaseException:
        with suppress(OSError, KgError):
            with open_library(folder.library) as library:
                is_empty = not library.revision
            if is_empty:
                folder.library.unlink()
                (folder.derived / _LOCK).unlink()
                for path in new_folders:
                    path.rmdir()
        raise


def _create(folder: GraphFolder) -> None:
    """Creates the library aside, so that a `library.db` that is not whole always means damage."""
    for leftover in folder.derived.glob(f"{_NEW_LIBRARY}*"):
        leftover.unlink()
    create_library(folder.derived / _NEW_LIBRARY)
    (folder.derived / _NEW_LIBRARY).rename(folder.library)
