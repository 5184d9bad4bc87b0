"""Writes a graph to its snapshot, in steps that change only the rows which differ."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from kg.graph.iris import paper_id
from kg.graph.records import Graph
from kg.graph.snapshot import Snapshot, themes_file
from kg.graph.storing.links import put_links
from kg.graph.storing.papers import index_papers, put_papers, put_people
from kg.graph.storing.tables import editing, start_snapshot
from kg.library.packing import packed
from kg.reuse import Deferred, digest


def write_snapshot(graph: Graph, path: Path, arrivals: Mapping[str, str] | None = None) -> None:
    """Stores a graph that is all in memory. A build takes the same steps, some side by side.

    `arrivals` has for each identity a text that sorts by time of arrival.
    """
    arrived = {paper_id(identity): when for identity, when in (arrivals or {}).items()}
    linked = [Deferred.of(p.id, digest(packed(p)), p) for p in graph.papers]
    papers = [Deferred.of(each.id, each.digest, each.load().paper) for each in linked]
    start_snapshot(path)
    with editing(path) as database:
        index_papers(database, dict.fromkeys(put_papers(database, papers) or (), ()))
        put_people(database, graph)
        put_links(database, graph, linked, [arrived.get(p.id, "") for p in papers], {})
    write_themes(path)


def write_themes(path: Path) -> None:
    from kg.graph.matrix import GraphArrays  # a build with nothing to do need not load scipy
    from kg.graph.themes.finding import find_themes

    with Snapshot(path) as snapshot:
        themes = find_themes(GraphArrays(snapshot))
    stored = {"of_node": list(themes.of_node), "of_paper": list(themes.of_paper)}
    text = json.dumps(stored | {"themes": list(map(asdict, themes.themes))}, separators=(",", ":"))
    themes_file(path).write_text(text, encoding="ascii")
