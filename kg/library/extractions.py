"""The cache of extractions: each text is extracted once for each model."""

import time
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, nullcontext
from pathlib import Path
from typing import Protocol

from kg.errors import KgError
from kg.extract.failures import has_failed
from kg.library.database import Library, compressed, digest_of, expanded
from kg.library.packing import packed, unpacked_extraction
from kg.progress import Progress
from kg.records import Extraction, Paper
from kg.words import counted, duration

SECONDS_BETWEEN_SAVES = 1.0  # the most work that a killed build loses
MOST_FAILURES_IN_A_ROW = 20  # past this, the fault is not the papers'
CHARACTERS_A_SECOND = 13_000  # on one core; see docs/measurements.md
_SECONDS_TO_START = 3

Text = tuple[str, str]  # title and abstract


class Extractor(Protocol):
    """Whatever runs the model for a build."""

    @property
    def cores(self) -> int: ...

    def extract(
        self, texts: Iterable[Text], model: Path | None
    ) -> Generator[Extraction, None, None]:
        """Yields an extraction for each text, in order."""


def extract_missing(
    library: Library,
    papers: Mapping[bytes, Callable[[], Paper]],
    extractor: Extractor,
    progress: Progress,
    meanwhile: Callable[[], AbstractContextManager[object]] = nullcontext,
) -> int:
    """Extracts what the library lacks of papers, given by their `text_key`, and says how many.

    Papers that crashed the extractor in an earlier build are tried again. `meanwhile` is entered
    for as long as there is something to wait for.
    """
    settings = library.settings
    failed = stored_keys(library, settings.model_id)
    lacking = ((key, load()) for key, load in papers.items() if failed.get(key, True))
    missing = {key: (paper.title, paper.abstract) for key, paper in lacking}

    def checked(found: Iterable[Extraction]) -> Iterator[tuple[bytes, Extraction]]:
        in_a_row = 0
        for key, extraction in zip(missing, found, strict=True):
            in_a_row = in_a_row + 1 if has_failed(extraction) and key not in failed else 0
            if in_a_row == MOST_FAILURES_IN_A_ROW:
                raise KgError(
                    f"For {in_a_row} papers in a row, {extraction.skipped}. Nothing is lost. "
                    "Check the model and the free memory, then build again."
                )
            advance()
            yield key, extraction

    if missing:
        query = "SELECT text FROM extractions WHERE model != ?"
        outdated = {key for (key,) in library.sql.execute(query, [settings.model_id])}
        if again := outdated.intersection(missing).difference(failed):
            progress.say(_forecast(len(again), missing.values(), extractor.cores))
        found = extractor.extract(
            missing.values(), Path(settings.model) if settings.model else None
        )
        with meanwhile(), closing(found), progress.stage("Extracting", len(missing)) as advance:
            save_extractions(library, settings.model_id, checked(found))
    return len(missing)


def _forecast(again: int, texts: Collection[Text], cores: int) -> str:
    characters = sum(len(title) + len(abstract) for title, abstract in texts)
    seconds = _SECONDS_TO_START + characters / CHARACTERS_A_SECOND / cores
    return (
        f"The model has changed, so {counted(again, 'paper')} will be extracted again. That takes "
        f"about {duration(seconds)} on {counted(cores, 'core')}; a stopped build goes on later."
    )


def text_key(text: Text) -> bytes:
    return digest_of("\0".join(text))


def stored_keys(library: Library, model_id: str) -> dict[bytes, bool]:
    """Returns the keys of the texts that a model has read, each with whether that failed."""
    query = "SELECT text, failed FROM extractions WHERE model = ?"
    return dict(library.sql.execute(query, [model_id]))


def stored_extractions(library: Library, model_id: str) -> dict[bytes, bytes]:
    """Returns a model's extractions, still packed, by the keys of their texts."""
    query = "SELECT text, packed FROM extractions NOT INDEXED WHERE model = ?"
    return dict(library.sql.execute(query, [model_id]))


def extraction_from(stored: bytes) -> Extraction:
    return unpacked_extraction(expanded(stored))


def save_extractions(
    library: Library, model_id: str, extractions: Iterable[tuple[bytes, Extraction]]
) -> None:
    """Commits them as they arrive, so that a build which is stopped goes on from where it was."""
    rows: list[tuple[str, bytes, bool, bytes]] = []

    def save() -> None:
        with library.transaction():
            library.sql.executemany("REPLACE INTO extractions VALUES (?, ?, ?, ?)", rows)
        rows.clear()

    due = time.monotonic() + SECONDS_BETWEEN_SAVES
    try:
        for key, found in extractions:
            rows.append((model_id, key, has_failed(found), compressed(packed(found))))
            if time.monotonic() >= due:
                save()
                due = time.monotonic() + SECONDS_BETWEEN_SAVES
    finally:
        save()


def delete_extractions_except(library: Library, keys: Collection[bytes]) -> None:
    """Deletes, for every model, the extractions of all texts but these."""
    rows = library.sql.execute("SELECT rowid, text FROM extractions").fetchall()
    unused = ([row] for row, key in rows if key not in keys)
    library.sql.executemany("DELETE FROM extractions WHERE rowid = ?", unused)
