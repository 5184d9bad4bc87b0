"""Workers that a test passes to a build, to extract in this process without the model."""

from collections.abc import Callable
from dataclasses import dataclass, field

from kg.workers.dispatch import WorkerOptions
from kg.workers.task import extract_or_fail
from tests.stand_in.extractor import Extractor


@dataclass(frozen=True)
class StandInWorkers(WorkerOptions):
    extractor: Callable = field(default_factory=Extractor)

    def extract(self, texts, model):
        if self.scheduler:
            return super().extract(texts, model)
        return (extract_or_fail(self.extractor, text) for text in texts)
