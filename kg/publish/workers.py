"""The processes in which a large graph's steps run side by side. A small one's run in turn."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from typing import Any, TypeVar

from kg.progress import Progress
from kg.workers.machine import less_garbage_collection
from kg.workers.pool import Pool

T = TypeVar("T")

BIG_GRAPH = 1000  # papers; from here on, a process of its own costs a step less than it gains
_MODULES = {
    "rdf": ("kg.publish.tasks", "kg.rdf.write"),
    "explorer": ("kg.view.page", "kg.graph.themes.by_words"),
    "trends": ("kg.digest.lately",),
}


@dataclass(frozen=True)
class Worker:
    """A process hands back its memory, and stops at Ctrl-C, which Oxigraph would ignore."""

    progress: Progress
    process: Pool | None = None
    runs_beside: bool = False  # if not, `start` waits for the end

    def start(self, function: Callable[..., T], *arguments: Any, stage: str = "") -> Future[T]:
        """Runs a module's function after those started before, as a stage if one is named."""
        task = partial(_call, function, *arguments)

        def run() -> T:
            with self.progress.stage(stage) if stage else nullcontext():
                return self.process.call(task) if self.process else task()

        if self.process and self.runs_beside:
            return self.process.threads.submit(run)
        done: Future[T] = Future()
        done.set_result(run())
        return done

    def prepare(self, function: Callable[..., object], *arguments: Any) -> None:
        """Runs a function that only saves time, if nothing else has to wait for it."""
        if self.runs_beside:
            self.start(function, *arguments)


@dataclass(frozen=True)
class Writers:
    """Three even on two cores, so that they end together."""

    rdf: Worker
    trends: Worker
    explorer: Worker
    spare_cores: int = 0  # beside that of this process
    _unloaded: list[str] = field(init=False, default_factory=lambda: list(_MODULES))

    def load_modules(self) -> None:
        """Lets them import their modules after what they have begun, on the spare cores alone."""

        def start_next(_: object = None) -> None:
            with suppress(IndexError, RuntimeError):  # none is left, or the build has ended
                job = self._unloaded.pop(0)
                getattr(self, job).start(_import, job).add_done_callback(start_next)

        if self.rdf.runs_beside and len(self._unloaded) == len(_MODULES):
            for _ in range(self.spare_cores):
                start_next()


@contextmanager
def writers_for(papers: int, jobs: int, progress: Progress) -> Iterator[Writers]:
    """Gives the workers, each of whose processes starts with its first task."""
    with ExitStack() as stack:
        if papers < BIG_GRAPH or jobs == 1:
            process = stack.enter_context(Pool(1)) if papers >= BIG_GRAPH else None
            workers = dict.fromkeys(_MODULES, Worker(progress, process))
        else:
            workers = {
                job: Worker(progress, stack.enter_context(Pool(1)), True) for job in _MODULES
            }
        yield Writers(**workers, spare_cores=jobs - 1)


@contextmanager
def preparing(papers: int, step: Callable[[], object]) -> Iterator[None]:
    """Takes a step that only saves time, while the block waits for extraction.

    For a small graph it imports the writers too, which is half of that build's time.
    """
    with ThreadPoolExecutor(1) as background:
        background.submit(step)
        for job in _MODULES if papers < BIG_GRAPH else ():
            background.submit(_import, job)
        yield


def _import(job: str) -> None:
    for module in _MODULES[job]:
        import_module(module)


def _call(function: Callable[..., T], *arguments: Any) -> T:
    with less_garbage_collection():
        return function(*arguments)
