"""A few worker processes, each driven by one thread."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Any, Self, TypeVar

from kg.processes.parent import WorkerDiedError, WorkerProcess

T = TypeVar("T")


class Pool:
    """Gives each of its `threads` a process. Submit to them a function that uses `call`."""

    def __init__(self, size: int) -> None:
        self.threads = ThreadPoolExecutor(size, thread_name_prefix="kg-worker")
        self._processes: dict[int, WorkerProcess] = {}
        self._lock = threading.Lock()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
            for process in self._processes.values():
                process.kill()
        self.threads.shutdown(cancel_futures=True)
        for process in self._processes.values():
            process.close()

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Runs a module's function in this thread's process. After a death, a new one starts."""
        thread = threading.get_ident()
        with self._lock:
            if self._closed:
                raise CancelledError
            if thread not in self._processes:
                self._processes[thread] = WorkerProcess()
        try:
            return self._processes[thread].call(function, *arguments)
        except WorkerDiedError as death:
            with self._lock:
                del self._processes[thread]
            raise (CancelledError() if self._closed else death) from None
