"""The process in which PDFium runs, so that a file that hangs or crashes it costs only itself."""

import atexit
from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import IO, TypeVar

from kg.processes.parent import WorkerDiedError
from kg.processes.watched import Limits, WatchedProcess
from kg.read import limits
from kg.read.pieces import UnreadableError

T = TypeVar("T")


class PdfWorker:
    """Starts with the first file, and anew after a file has killed it."""

    def __init__(self) -> None:
        self._process: WatchedProcess | None = None
        self._lock = Lock()
        atexit.register(self._close)

    def run(self, read: Callable[[Path | bytes], T], file: IO[bytes]) -> T:
        """Returns what `read` makes of the file's path, or of its bytes if it has none."""
        name = getattr(file, "name", None)
        is_on_disk = isinstance(name, str) and Path(name).is_file()
        source = Path(file.name).resolve() if is_on_disk else file.read()
        with self._lock:
            if not (self._process and self._process.alive):
                self._close()
                self._process = WatchedProcess()
            try:
                with self._process.within(Limits(limits.PDF_SECONDS, limits.PDF_MEGABYTES)):
                    return self._process.call(read, source)
            except WorkerDiedError as error:
                why = self._process.stopped_for or f"it crashed the reader ({error.how})"
                raise UnreadableError(
                    f"the PDF could not be read, as {why}. Print it to a new PDF, "
                    "or add the paper from an export"
                ) from None

    def _close(self) -> None:
        if self._process:
            self._process.close()
