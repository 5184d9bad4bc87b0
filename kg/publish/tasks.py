"""The steps of a build that workers run. Each imports only what it needs, as every worker must."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from kg.folder import Generation, GraphFolder
from kg.graph.snapshot import Snapshot
from kg.reuse import Memos

if TYPE_CHECKING:
    from kg.rdf.write import Written


def index_and_find_people(snapshot: Path, other_names: Mapping[int, Sequence[str]]) -> None:
    from kg.graph.records import Graph
    from kg.graph.storing.papers import bare_papers, index_papers, put_people
    from kg.graph.storing.tables import editing
    from kg.link.people import with_people_and_citations

    with editing(snapshot) as database:
        index_papers(database, other_names)
        put_people(database, with_people_and_citations(Graph({}, bare_papers(database))))


def begin_rdf(generation: Generation) -> "Written":
    from kg.rdf.write import begin_rdf

    with Snapshot(generation.snapshot) as snapshot:
        return begin_rdf(snapshot, generation.settings, generation.staged.turtle)


def begin_store(generation: Generation) -> None:
    from kg.rdf.load import begin_store

    begin_store(generation.store, generation.staged.turtle)


def rdf(generation: Generation, last: GraphFolder | None, begun: "Written | None") -> int:
    from kg.rdf.write import write_rdf

    files = {"turtle": generation.staged.turtle, "store": generation.store}
    with Snapshot(generation.snapshot) as snapshot:
        return write_rdf(snapshot, generation.settings, **files, previous=last, begun=begun)


def explorer(generation: Generation, memos: Memos) -> None:
    from kg.view.page import write_explorer

    with Snapshot(generation.snapshot) as snapshot:
        write_explorer(snapshot, generation.staged.explorer, generation.settings.base, memos)


def trends(generation: Generation, memos: Memos) -> None:
    from kg.digest.lately import write_trends_page

    write_trends_page(generation, generation.staged.trends, memos)
