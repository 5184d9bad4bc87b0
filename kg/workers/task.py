"""The unit of work, which is the same wherever it runs."""

import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from kg.errors import KgError
from kg.extract.failures import failure
from kg.extract.model_folder import model_id
from kg.records import Extraction

Text = tuple[str, str]  # title and abstract

_one_at_a_time = threading.Lock()  # a spaCy pipeline must not be shared between threads


def extract_chunk(texts: Sequence[Text], model: Path | None, expected_id: str) -> list[Extraction]:
    with _one_at_a_time:
        extract = _load(model, expected_id)
        return [extract_or_fail(extract, text) for text in texts]


def extract_or_fail(extract: Callable[[str, str], Extraction], text: Text) -> Extraction:
    try:
        return extract(*text)
    except KgError:
        raise
    except Exception as error:
        return failure(" ".join(f"{type(error).__name__}: {error}".split())[:200])


@lru_cache(maxsize=1)
def _load(model: Path | None, expected_id: str) -> Callable[[str, str], Extraction]:
    if (found := model_id(model)) != expected_id:
        raise KgError(
            f"A worker has the model {found}, and this build needs {expected_id}. "
            "Give every worker the same version of kg and the same model."
        )
    with _without_torch():
        from kg.extract.extractor import Extractor
    return Extractor(model)


@contextmanager
def _without_torch() -> Iterator[None]:
    """Hides torch from spaCy, which would import it and spend seconds and memory for nothing."""
    if "torch" in sys.modules:
        yield
        return
    sys.modules["torch"] = None  # type: ignore[assignment]  # makes its import fail
    try:
        yield
    finally:
        del sys.modules["torch"]
