"""The folder that a training run fills. A model appears in it only when it is whole."""

import hashlib
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from kg.errors import KgError
from kg.evaluate.labels import Labelled
from kg.extract.model_folder import CALIBRATION, FILES, PHRASES, TERMS, VOCABULARY, model_id
from kg.extract.terms import TermTable
from kg.progress import Progress
from kg.train.calibrate import ROUNDS, calibrate
from kg.train.export import export
from kg.train.network import Network

_WORK = "unfinished"
_LOCK = ".kg-train.lock"


@dataclass(frozen=True, slots=True)
class Workshop:
    start: Path  # the model that the run begins from
    draft: Path  # a model folder, once `write` has run
    checkpoint: Path

    def write(
        self,
        network: Network,
        held_back: Sequence[Labelled],
        progress: Progress,
        terms: TermTable | None = None,
    ) -> None:
        """Writes the network as a model, calibrated on papers that it did not learn from."""
        for name in (VOCABULARY, PHRASES, TERMS, CALIBRATION):
            shutil.copyfile(self.start / name, self.draft / name)
        if terms:
            terms.save(self.draft / TERMS)
        export(network, self.draft)
        with progress.stage("Calibrating", len(ROUNDS) * len(held_back)) as advance:
            calibrate(self.draft, held_back, advance)


@contextmanager
def workshop(output: Path, start: Path, settings: Iterable[object]) -> Iterator[Workshop]:
    """A run with the same start and `settings` finds the checkpoint of an unfinished one."""
    _check_is_free(output)
    digest = hashlib.sha256(model_id(start).encode())
    for setting in settings:
        digest.update(repr(setting).encode())
    draft = output / _WORK
    draft.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(draft / _LOCK, timeout=0):
            yield Workshop(start, draft, draft / f"{digest.hexdigest()[:16]}.pt")
            for name in FILES:
                (draft / name).replace(output / name)
    except Timeout:
        raise KgError(f"{output}: another run is training there. Wait, or name another.") from None
    shutil.rmtree(draft)


def _check_is_free(output: Path) -> None:
    if not output.exists():
        return
    if not output.is_dir():
        raise KgError(f"{output} is a file. Name a new folder for the model.")
    names = {path.name for path in output.iterdir() if not path.name.startswith(".")}
    if names >= set(FILES):
        raise KgError(f"{output} holds a model already. Remove it, or name a new folder.")
    if others := sorted(names - ({_WORK, *FILES} if _WORK in names else set())):
        raise KgError(f"{output} holds {others[0]}. Name a new or empty folder for the model.")
