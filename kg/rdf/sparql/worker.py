"""A process that runs queries. Oxigraph heeds no signal or timer, so to stop one is to kill it."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from threading import Event, Thread

from kg.errors import KgError
from kg.processes.parent import WorkerDiedError, WorkerProcess
from kg.rdf.sparql.answering import Query, answer
from kg.rdf.sparql.guard import BadQueryError

LONGEST_QUERY = 1_000_000  # characters
_POLL = 0.05  # seconds


class LimitError(KgError):
    """The query was killed for its time or its memory."""


@dataclass(frozen=True, slots=True)
class Limits:
    seconds: float | None = None
    megabytes: int | None = None


class QueryWorker(WorkerProcess):
    """Answers one query at a time, and can be used again for as long as it is `alive`."""

    def __init__(self) -> None:
        super().__init__(answer.__module__)
        self._stopped_for = ""

    @property
    def alive(self) -> bool:
        return not self._stopped_for and super().alive

    def stop(self, why: str) -> None:
        """Kills the worker, from any thread. A `run` in progress raises `LimitError`."""
        self._stopped_for = why
        self.kill()

    def run(self, query: Query, write: Callable[[bytes], object], limits: Limits) -> str:
        """Passes the answer to `write` piece by piece, and returns its media type."""
        _check_text(query.text)
        done = Event()
        watchdog = Thread(target=self._watch, args=(limits, done), daemon=True)
        watchdog.start()
        try:
            return self.call(answer, query, on_piece=write)
        except WorkerDiedError:
            if self._stopped_for:
                raise LimitError(f"The query was stopped: {self._stopped_for}.") from None
            raise LimitError(
                "The query crashed its process: it nests too deeply, or memory ran out."
            ) from None
        finally:
            done.set()
            watchdog.join()

    def _watch(self, limits: Limits, done: Event) -> None:
        start = time.monotonic()
        while not done.wait(_POLL) and not self._stopped_for:
            if limits.seconds is not None and time.monotonic() - start > limits.seconds:
                self.stop(f"it reached the time limit of {limits.seconds:g} s")
            elif limits.megabytes is not None and self.megabytes() > limits.megabytes:
                self.stop(f"it reached the memory limit of {limits.megabytes} MB")


def _check_text(query: str) -> None:
    if len(query) > LONGEST_QUERY:
        raise BadQueryError(f"The query is longer than {LONGEST_QUERY:,} characters.")
    try:
        query.encode()
    except UnicodeEncodeError as error:
        raise BadQueryError(f"The query is not UTF-8 at character {error.start + 1}.") from None
