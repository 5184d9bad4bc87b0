"""The steps of a build that workers run. Each imports only what it needs, as every worker must."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from kg.folder import Generation, GraphFolder
from kg.graph.snapshot import Snapshot
from kg.reuse import Memos


def index_and_find_people(snapshot: Path, other_names: Mapping[int, Sequence[str]]) -> None:
    from kg.graph.records import Graph
    from kg.graph.storing.papers import bare_papers, index_papers, put_people
    from kg.graph.storing.tables import editing
    from kg.link.people import with_people_and_citations

    with editing(snapshot) as database:
        index_papers(database, other_names)
        put_people(database, with_people_and_citations(Graph({}, bare_papers(database))))


def rdf(generation: Generation, last: GraphFolder | None) -> int:
    from kg.rdf.write import write_rdf

    turtle, store = generation.staged.turtle, generation.store
    with Snapshot(generation.snapshot) as snapshot:
        return write_rdf(snapshot, generation.settings, turtle=turtle, store=store, previous=last)


def explorer(generation: Generation, memos: Memos) -> None:
    from kg.view.page import write_explorer

    with Snapshot(generation.snapshot) as snapshot:
        write_explorer(snapshot, generation.staged.explorer, generation.settings.base, memos)


def trends(generation: Generation, memos: Memos) -> None:
    from kg.digest.lately import write_trends_page

    write_trends_page(generation, generation.staged.trends, memos)
