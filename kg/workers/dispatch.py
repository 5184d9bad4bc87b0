"""Chooses where papers are extracted, and keeps results in order and the work in flight small."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from math import ceil
from pathlib import Path
from typing import Protocol

from kg.errors import KgError
from kg.extract.model_folder import model_id
from kg.records import Extraction
from kg.workers.local import LocalWorkers
from kg.workers.machine import usable_cores
from kg.workers.task import Text

PAPERS_A_WORKER = 32  # fewer take less time than one more worker takes to start
CHUNK = 8  # papers a task; small, so that all workers finish together


@dataclass(frozen=True, slots=True)
class WorkerOptions:
    """How many processes a build may use, and the cluster that extracts, if any."""

    jobs: int | None = None
    scheduler: str | None = None

    @property
    def cores(self) -> int:
        return self.jobs or usable_cores()

    def extract(
        self, texts: Iterable[Text], model: Path | None
    ) -> Generator[Extraction, None, None]:
        return extract_all(texts, model=model, jobs=self.jobs, scheduler=self.scheduler)

    def check(self) -> None:
        """Refuses a wrong number or address at once, and not after minutes of reading."""
        if self.jobs is not None and self.jobs < 1:
            raise KgError(f"The number of jobs must be 1 or more, not {self.jobs}.")
        if self.scheduler:
            from kg.workers.cluster import connect

            connect(self.scheduler).close()


class Workers(Protocol):
    @property
    def capacity(self) -> int:
        """Returns how many chunks to keep in flight."""

    def submit(self, texts: list[Text]) -> Callable[[], list[Extraction]]:
        """Starts on a chunk, and returns a function that waits for its extractions."""


def extract_all(
    texts: Iterable[Text],
    *,
    model: Path | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Generator[Extraction, None, None]:
    """Yields one extraction for each title and abstract, in their order, as they become ready.

    The model never runs in this process, so a paper that crashes it, even in native code, gives
    an empty extraction whose `skipped` says so. Closing the generator stops the workers.
    """
    texts = iter(texts)
    first = list(islice(texts, PAPERS_A_WORKER * (jobs or usable_cores())))
    if not first:
        return
    texts = chain(first, texts)
    model = model.resolve() if model else None
    if scheduler:
        from kg.workers.cluster import Cluster

        with Cluster(scheduler, model, model_id(model)) as cluster:
            yield from _in_order(cluster, texts)
    else:
        with LocalWorkers(ceil(len(first) / PAPERS_A_WORKER), model, model_id(model)) as workers:
            yield from _in_order(workers, texts)


def _in_order(workers: Workers, texts: Iterator[Text]) -> Iterator[Extraction]:
    in_flight: deque[Callable[[], list[Extraction]]] = deque()
    while chunk := list(islice(texts, CHUNK)):
        in_flight.append(workers.submit(chunk))
        while len(in_flight) >= workers.capacity:
            yield from in_flight.popleft()()
    for wait in in_flight:
        yield from wait()
