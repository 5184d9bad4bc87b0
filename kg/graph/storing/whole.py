"""Stores a graph that was linked in memory, as tests and benchmarks make them."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from kg.graph.iris import paper_id
from kg.graph.records import Graph
from kg.graph.storing.links import put_links
from kg.graph.storing.papers import index_papers, put_papers, put_people
from kg.graph.storing.tables import editing, start_snapshot
from kg.graph.storing.themes import write_themes
from kg.library.packing import packed
from kg.reuse import Deferred, digest


def write_snapshot(graph: Graph, path: Path, arrivals: Mapping[str, str] | None = None) -> None:
    """Takes the steps of a build, one after another.

    `arrivals` has for each identity a text that sorts by time of arrival.
    """
    arrived = {paper_id(identity): when for identity, when in (arrivals or {}).items()}
    linked = [Deferred.of(p.id, digest(packed(p)), p) for p in graph.papers]
    papers = [Deferred.of(each.id, each.digest, each.load().paper) for each in linked]
    start_snapshot(path)
    with editing(path) as database:
        index_papers(database, dict.fromkeys(put_papers(database, papers) or (), ()))
        put_people(database, graph)
        times = [arrived.get(each.id, "") for each in papers]
        put_links(database, graph, linked, times, {}, partial(write_themes, path))
