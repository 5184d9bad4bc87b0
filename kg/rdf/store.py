"""Opening the query store of a build."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pyoxigraph import Store

from kg.errors import KgError


@contextmanager
def reading(path: Path) -> Iterator[Store]:
    """Opens the store, and explains any damage that shows in the block: Oxigraph reads lazily."""
    try:
        store = Store.read_only(str(path))
    except (OSError, RuntimeError) as error:
        raise _unreadable(path, error) from None
    try:
        yield store
    except RuntimeError as error:
        if "corrupt" not in str(error).lower():
            raise
        raise _unreadable(path, error) from None


def _unreadable(path: Path, error: Exception) -> KgError:
    from kg.folder import remedy  # slow to load, and every query starts a worker

    cause = str(error).partition("\n")[0]
    return KgError(f"The query store {path} cannot be read ({cause}). {remedy(path)}")
