"""A worker process that is killed at a limit, for native code that heeds no signal or timer."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Event, Thread

from kg.processes.parent import WorkerProcess

_POLL = 0.05  # seconds


@dataclass(frozen=True, slots=True)
class Limits:
    seconds: float | None = None
    megabytes: int | None = None


class WatchedProcess(WorkerProcess):
    """A worker that can be used again for as long as it is `alive`."""

    stopped_for = ""  # the reason, once it was stopped

    @property
    def alive(self) -> bool:
        return not self.stopped_for and super().alive

    def stop(self, why: str) -> None:
        """Kills the worker, from any thread. A call in progress raises `WorkerDiedError`."""
        self.stopped_for = why
        self.kill()

    @contextmanager
    def within(self, limits: Limits) -> Iterator[None]:
        """Stops the worker if it passes a limit during the block."""
        done = Event()
        watchdog = Thread(target=self._watch, args=(limits, done), daemon=True)
        watchdog.start()
        try:
            yield
        finally:
            done.set()
            watchdog.join()

    def _watch(self, limits: Limits, done: Event) -> None:
        start = time.monotonic()
        while not done.wait(_POLL) and not self.stopped_for:
            if limits.seconds is not None and time.monotonic() - start > limits.seconds:
                self.stop(f"it reached the time limit of {limits.seconds:g} s")
            elif limits.megabytes is not None and self.megabytes() > limits.megabytes:
                self.stop(f"it reached the memory limit of {limits.megabytes} MB")
