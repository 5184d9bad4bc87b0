"""Where an output goes. Every file that a user names for one is written through here."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from kg.errors import KgError
from kg.export.signatures import is_output
from kg.folder import GraphFolder, folder_around
from kg.library.database import open_library


@contextmanager
def destination(path: Path | None, kind: str, folder: GraphFolder) -> Iterator[BinaryIO]:
    """Opens standard output, or a file that appears only when it is whole.

    The file may replace only an earlier output of the same `kind`, as `signatures.py` names them,
    and never a source of the graph in `folder` or a part of any graph.
    """
    if path is None or str(path) == "-":
        yield sys.stdout.buffer
        return
    if path.is_dir():
        raise KgError(f"{path} is a folder. Give the name of a file.")
    if path.exists() and not path.is_file():  # a pipe or a device
        with path.open("wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        if reason := _reason_to_keep(path, target, kind, folder):
            raise KgError(f"{path} {reason}, so it was left as it is. Name another file.")
        target.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            yield file
        if target.exists():
            partial.chmod(target.stat().st_mode)
        partial.replace(target)
    except OSError as error:
        raise KgError(f"{path} cannot be written: {error.strerror or error}.") from None
    finally:
        with suppress(OSError):
            partial.unlink()


def _reason_to_keep(path: Path, target: Path, kind: str, folder: GraphFolder) -> str | None:
    places = (path.absolute(), target)
    if any(map(_is_in_a_graph, places)) or _is_among(target, folder.own_files):
        return "is part of a graph"
    if not target.exists() or not target.stat().st_size:
        return None
    if _is_among(target, _sources(folder)):
        return "is a source of the graph's papers"
    return None if is_output(target, kind) else f"exists, and is no {kind} that kg wrote"


def _is_in_a_graph(path: Path) -> bool:
    """Returns whether a graph keeps this place for itself, even if no file is there yet."""
    beside, around = GraphFolder(path.parent), folder_around(path)
    if around and around.pointer.exists():
        return True
    is_reserved = path.name.lower() in {file.name for file in beside.own_files}
    return is_reserved and (beside.library.exists() or beside.derived.exists())


def _is_among(path: Path, files: Iterable[Path]) -> bool:
    """Returns whether the path leads to one of the files, by whatever links or spelling."""
    for file in files:
        with suppress(OSError):  # either may be missing
            if path.samefile(file):
                return True
    return False


def _sources(folder: GraphFolder) -> list[Path]:
    """Returns the files that the graph was built from, or none if its library cannot be read."""
    with suppress(KgError, OSError), open_library(folder.library) as library:
        return [Path(path) for (path,) in library.sql.execute("SELECT path FROM sources")]
    return []
