"""A build's RDF. Where it is all to be made, a worker begins it while the names are linked."""

from concurrent.futures import Future
from typing import TYPE_CHECKING

from kg.folder import Generation, GraphFolder
from kg.publish import tasks
from kg.publish.workers import Worker

if TYPE_CHECKING:
    from kg.rdf.write import Written


class RdfSteps:
    def __init__(self, generation: Generation, last: GraphFolder | None, worker: Worker) -> None:
        self._generation, self._last, self._worker = generation, last, worker
        self._begun: tuple[Future[Written], Future[None]] | None = None

    @property
    def is_patch(self) -> bool:
        return self._last is not None

    def begin(self) -> "Future[Written] | None":
        """Starts on a snapshot that has its people. Nothing may write to it until this ends."""
        if self.is_patch or not self._worker.runs_beside:
            return None
        written = self._worker.start(tasks.begin_rdf, self._generation)
        self._begun = written, self._worker.start(tasks.begin_store, self._generation)
        return written

    def finish(self) -> Future[int]:
        """Starts on the whole snapshot. The result is the number of triples."""
        begun = None
        if self._begun:
            begun = self._begun[0].result()
            self._begun[1].result()
        return self._worker.start(
            tasks.rdf, self._generation, self._last, begun, stage="Writing RDF"
        )
