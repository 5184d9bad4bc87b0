"""The parent's end of a worker process. Calls and replies are pickled through its pipes.

Not `multiprocessing`, whose `spawn` runs the user's script again unless that has a `__main__`
guard. Not loky either: its workers outlive a killed parent, one worker's death fails the calls of
all the others, a running call cannot be stopped alone, and it takes 70 ms more CPU time to start.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from kg.errors import KgError

T = TypeVar("T")

ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
}


class WorkerDiedError(KgError):
    def __init__(self, status: int) -> None:
        self.how = f"signal {-status}" if status < 0 else f"exit status {status}"
        super().__init__(
            f"A worker process died ({self.how}), perhaps for lack of memory. "
            "Nothing is lost: run the command again, with fewer --jobs."
        )


class WorkerProcess:
    """Runs one call at a time. It imports `modules` at once, while its parent goes on."""

    def __init__(self, *modules: str) -> None:
        # The worker finds the modules that its parent finds. By -P, it finds no others: a json.py
        # in the user's folder must not shadow Python's.
        path = os.pathsep.join(entry or os.curdir for entry in map(str, sys.path))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "kg.processes.child", *modules],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | ONE_THREAD | {"PYTHONPATH": path},
        )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def call(
        self,
        function: Callable[..., T],
        *arguments: Any,
        on_piece: Callable[[Any], object] | None = None,
    ) -> T:
        """Returns what a module's function returns in the worker, or raises what it raises.

        With `on_piece`, the function gets one more argument, which sends a value to `on_piece`.
        """
        try:
            self._send(pickle.dumps((function, arguments, on_piece is not None)))
            kind, value = self._receive()
            while kind == "piece" and on_piece:
                on_piece(value)
                kind, value = self._receive()
        except BaseException:
            self.close()  # the rest of this reply would be taken for the next one
            raise
        if kind == "error":
            raise value
        result: T = value
        return result

    def kill(self) -> None:
        """Stops the worker, from any thread. A call in progress raises `WorkerDiedError`."""
        self._process.kill()

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError):
            self._process.__exit__(None, None, None)

    def megabytes(self) -> float:
        """Returns the memory that the worker holds."""
        import psutil

        # On Windows, a virtual environment's python.exe starts the real one as its child.
        with suppress(psutil.Error):
            process = psutil.Process(self._process.pid)
            family = [process, *(process.children() if sys.platform == "win32" else [])]
            return float(sum(member.memory_info().rss for member in family)) / 2**20
        return 0

    def _send(self, call: bytes) -> None:
        assert self._process.stdin
        with suppress(OSError):  # `_receive` reports the death
            pickle.dump(call, self._process.stdin)
            self._process.stdin.flush()

    def _receive(self) -> Any:
        assert self._process.stdout
        try:
            return pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise WorkerDiedError(self._process.wait()) from None
