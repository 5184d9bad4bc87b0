"""Extraction on this machine's cores."""

import logging
from collections.abc import Callable
from pathlib import Path

from kg.extract.failures import failure
from kg.processes.parent import WorkerDiedError
from kg.records import Extraction
from kg.workers.pool import Pool
from kg.workers.task import Text, extract_chunk

log = logging.getLogger(__name__)

MOST_DEATHS_IN_A_ROW = 6  # past this, the fault is the machine's and not a paper's


class LocalWorkers(Pool):
    def __init__(self, jobs: int, model: Path | None, model_id: str) -> None:
        super().__init__(jobs)
        self.capacity = 8 * jobs
        self._model = (model, model_id)

    def submit(self, texts: list[Text]) -> Callable[[], list[Extraction]]:
        return self.threads.submit(self._extract, texts).result

    def _extract(self, texts: list[Text]) -> list[Extraction]:
        try:
            return self.call(extract_chunk, texts, *self._model)
        except WorkerDiedError as death:
            log.warning("A worker died (%s). A new one takes over its papers.", death.how)
            return self._one_by_one(texts)

    def _one_by_one(self, texts: list[Text]) -> list[Extraction]:
        """Returns the extractions, failing only a paper that kills a worker with a loaded model."""
        extractions = []
        deaths = 0
        for text in texts:
            self.call(extract_chunk, [], *self._model)
            try:
                extractions += self.call(extract_chunk, [text], *self._model)
                deaths = 0
            except WorkerDiedError as death:
                deaths += 1
                if deaths == MOST_DEATHS_IN_A_ROW:
                    raise
                extractions.append(failure(f"it crashes the worker ({death.how})"))
        return extractions
