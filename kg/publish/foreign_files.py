"""Telling the files that kg published from a user's that took their names, and from edited ones."""

import hashlib
import logging
import os
from contextlib import suppress
from functools import lru_cache
from itertools import count
from pathlib import Path

from kg.folder import Generation, GraphFolder
from kg.publish.manifest import is_as_written

log = logging.getLogger(__name__)


def set_aside_foreign_files(folder: GraphFolder, generation: Generation) -> None:
    """Renames files that are in the way. A damaged one is kept too, as it may be an edited one."""
    # By content, and noted before the swap: a copied folder or a killed build has no stamps.
    with folder.digests.open("a+b") as file:
        file.writelines(_digest(path) + b"\n" for path in generation.staged.published)
        file.seek(0)
        ours = file.read()
    for path in folder.published:
        if os.path.lexists(path) and not (is_as_written(folder, path) or _is_among(path, ours)):
            names = (path.with_stem(f"{path.stem}.kept-{number}") for number in count(1))
            kept = path.rename(next(name for name in names if not os.path.lexists(name)))
            log.warning("%s is not as kg wrote it, so it was renamed to %s.", path, kept.name)


def _is_among(path: Path, digests: bytes) -> bool:
    """Tells whether a file has one of these digests, or is empty and so holds nothing to lose."""
    if path.is_file() and not path.is_symlink():
        with suppress(OSError):
            return not path.stat().st_size or _digest(path) in digests
    return False


def digest_ahead(path: Path) -> None:
    """Reads a large file of the new generation now, while other files are still being written."""
    _digest(path)


def _digest(path: Path) -> bytes:
    status = path.stat()
    return _digest_of_version(path, status.st_ino, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=4)
def _digest_of_version(path: Path, *_: int) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest().encode()
