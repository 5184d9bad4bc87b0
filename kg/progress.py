"""Progress through the stages of a long job: the stage, the rate and the time left."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from kg.words import counted, duration

SECONDS_BETWEEN_LINES = 10


@dataclass(slots=True, eq=False)
class Stage:
    name: str
    total: int | None = None
    unit: str = "papers"
    done: int = 0
    started: float = field(default_factory=time.monotonic)
    warm_up: float = 0.0  # seconds until the first was done, which say nothing of the rest

    @property
    def seconds(self) -> float:
        return max(time.monotonic() - self.started, 1e-6)

    def status(self) -> str:
        """Returns the line shown while it runs. The time left appears after a second's work."""
        if not self.done or self.seconds < self.warm_up + 1:
            return duration(self.seconds)
        rate = self.done / (self.seconds - self.warm_up)
        if self.total is None:
            return f"{self.done:,} {self.unit}, {_speed(rate)}"
        left = duration(max(0, self.total - self.done) / rate)
        return f"{self.done:,} of {self.total:,} {self.unit}, {_speed(rate)}, {left} left"

    def outcome(self) -> str:
        if not self.done:
            return duration(self.seconds)
        amount = counted(self.done, self.unit.removesuffix("s"), self.unit)
        return f"{amount} in {duration(self.seconds)}, {_speed(self.done / self.seconds)}"


def _speed(rate: float) -> str:
    return f"{rate:,.0f}/s" if rate >= 10 else f"{rate:.1f}/s"


class Progress:
    """Plain lines, fit for a log: one as each stage ends, and a few while a long one runs."""

    def __init__(self, write: Callable[[str], object] = lambda line: None) -> None:
        self.say = write

    @contextmanager
    def stage(
        self, name: str, total: int | None = None, unit: str = "papers"
    ) -> Iterator[Callable[[], None]]:
        """Gives a function to call as each unit is done. Stages may run side by side."""
        stage = Stage(name, total, unit)
        with self.showing(stage) as tick:

            def advance() -> None:
                stage.warm_up = stage.warm_up or stage.seconds
                stage.done += 1
                tick()

            yield advance
        self.say(f"{name}: {stage.outcome()}")

    @contextmanager
    def showing(self, stage: Stage) -> Iterator[Callable[[], None]]:
        due = SECONDS_BETWEEN_LINES

        def tick() -> None:
            nonlocal due
            if stage.seconds >= due:
                due = int(stage.seconds) + SECONDS_BETWEEN_LINES
                self.say(f"{stage.name}: {stage.status()}")

        yield tick
