"""Turn research abstracts into a knowledge graph. Only the names in `__all__` are public."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kg.api import KnowledgeGraph, build, nlp, open
    from kg.errors import KgError

    __version__: str

__all__ = ["KgError", "KnowledgeGraph", "__version__", "build", "nlp", "open"]


def __getattr__(name: str) -> object:
    """Loads a name when it is first used, since every command and worker imports this package."""
    from importlib import import_module

    if name == "__version__":
        return import_module("importlib.metadata").version("abstract-kg")
    if name in __all__:
        return getattr(import_module("kg.errors" if name == "KgError" else "kg.api"), name)
    raise AttributeError(f"module 'kg' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
