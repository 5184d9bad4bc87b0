"""Brings a build's snapshot up to date. Indexing and people are done beside the linking."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

from kg.graph.iris import paper_id
from kg.graph.records import Graph, LinkedPaper
from kg.graph.storing.links import put_links
from kg.graph.storing.papers import put_papers
from kg.graph.storing.tables import editing
from kg.graph.storing.themes import write_themes
from kg.library.entries import Entry
from kg.publish.tasks import index_and_find_people
from kg.publish.workers import Writers
from kg.reuse import Deferred

Linking = Callable[[], tuple[Graph, list[Deferred[LinkedPaper]]]]


def store_graph(
    path: Path,
    entries: Sequence[Entry],
    link: Linking,
    writers: Writers,
    read_early: Callable[[], Future[Any] | None] = lambda: None,
) -> tuple[list[str], Future[None]]:
    """Brings a started snapshot up to date. Returns linking's warnings, and the themes' task.

    `read_early` may give the RDF's worker one more task, for which the snapshot lacks its links.
    """
    by_id = dict(sorted((paper_id(entry.identity), entry) for entry in entries))
    with editing(path) as database:
        added = put_papers(database, [Deferred(id, e.digest, e.load) for id, e in by_id.items()])
    beside: list[Future[Any] | None] = []
    if added is not None:
        other_names = {row: by_id[id].other_names for row, id in added.items()}
        beside.append(writers.rdf.start(index_and_find_people, path, other_names))
    beside.append(read_early())
    graph, papers = link()
    for task in filter(None, beside):
        task.result()
    arrivals = [entry.arrived for entry in by_id.values()]
    names = {id: entry.other_names for id, entry in by_id.items()}
    # The trends ask for the themes last, and would find them again rather than wait.
    start_themes = partial(writers.explorer.start, write_themes, path)
    with editing(path) as database:
        themes: Future[None] = put_links(database, graph, papers, arrivals, names, start_themes)
    return list(graph.warnings), themes
