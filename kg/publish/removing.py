"""Removal by the names that a user sees in the graph, which may be behind its library."""

from collections.abc import Sequence
from contextlib import suppress

from kg.errors import KgError
from kg.folder import GraphFolder
from kg.graph.snapshot import Snapshot
from kg.library.database import Library
from kg.library.removal import Removal, UnknownNameError, remove_papers
from kg.link.corrections.rules import load_corrections
from kg.publish import manifest


def remove_named(folder: GraphFolder, library: Library, names: Sequence[str]) -> Removal:
    """Takes out what each name means to the library, or to `kg show` if there is a graph."""
    shown = {}
    with suppress(KgError), Snapshot(folder.current().snapshot) as snapshot:
        shown = {name: [paper.id for paper in snapshot.find_papers(name)] for name in names}
    try:
        return remove_papers(library, load_corrections(folder.corrections), names, shown)
    except UnknownNameError as error:
        if manifest.is_up_to_date(folder, library):
            raise
        raise KgError(
            f"{error} If an earlier `kg remove` was stopped, the graph still shows what that "
            f"took out: `kg build{folder.as_option()}` finishes it."
        ) from None
