"""How much of this machine a process may take."""

import gc
import math
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def usable_cores() -> int:
    """Returns how many cores this process may use, which a container may limit."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    try:
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text(encoding="ascii").split()
        return min(cores, math.ceil(int(quota) / int(period)))
    except (OSError, ValueError):  # no cgroup, or a quota of "max"
        return cores


def give_way() -> None:
    """Lowers this process's priority for good, where the system has a number for it."""
    if sys.platform != "win32":
        os.nice(19)


def put_off_garbage() -> None:
    """Leaves all that exists now to the next full collection, which a command never reaches."""
    gc.freeze()
    gc.unfreeze()  # into the oldest generation


@contextmanager
def less_garbage_collection(allocations: int = 1_000_000) -> Iterator[None]:
    """Makes the collector run seldom: millions of small records hold no cycles for it to find."""
    thresholds = gc.get_threshold()
    gc.set_threshold(allocations, 100, 100)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
