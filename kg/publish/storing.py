"""Brings a build's snapshot up to date. Indexing and people are done beside the linking."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from kg.graph.iris import paper_id
from kg.graph.records import Graph, LinkedPaper
from kg.graph.storing.links import put_links
from kg.graph.storing.papers import put_papers
from kg.graph.storing.tables import editing
from kg.library.entries import Entry
from kg.publish.tasks import index_and_find_people
from kg.publish.workers import Worker
from kg.reuse import Deferred

Linking = Callable[[], tuple[Graph, list[Deferred[LinkedPaper]]]]


def store_graph(
    path: Path,
    entries: Sequence[Entry],
    link: Linking,
    worker: Worker,
    read_early: Callable[[], Future[Any] | None] = lambda: None,
) -> list[str]:
    """Brings a started snapshot up to date but for its themes. Returns the warnings of linking.

    `read_early` may give the worker one more task, for which the snapshot has all but its links.
    """
    by_id = dict(sorted((paper_id(entry.identity), entry) for entry in entries))
    with editing(path) as database:
        added = put_papers(database, [Deferred(id, e.digest, e.load) for id, e in by_id.items()])
    beside: list[Future[Any] | None] = []
    if added is not None:
        other_names = {row: by_id[id].other_names for row, id in added.items()}
        beside.append(worker.start(index_and_find_people, path, other_names))
    beside.append(read_early())
    graph, papers = link()
    for task in filter(None, beside):
        task.result()
    arrivals = [entry.arrived for entry in by_id.values()]
    with editing(path) as database:
        put_links(database, graph, papers, arrivals, {id: e.other_names for id, e in by_id.items()})
    return list(graph.warnings)
