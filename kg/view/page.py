"""Writes the explorer: chooses what to draw, lays it out, packs the data and renders it."""

import re
from collections.abc import Sequence
from pathlib import Path

from kg.errors import KgError
from kg.export.abstracts import Abstracts, without_text
from kg.graph.arrays import Ints
from kg.graph.filters import NO_FILTER, PaperFilter
from kg.graph.matrix import GraphArrays
from kg.graph.snapshot import Snapshot
from kg.graph.themes.finding import FEW_PAPERS
from kg.graph.topics.subject import Subject
from kg.settings import MOST_DEPTH
from kg.view.blocks import Block, block_of
from kg.view.index import index_of
from kg.view.layout import lay_out
from kg.view.overview import Overview, overview_of
from kg.view.priority import by_priority
from kg.view.render import render
from kg.view.scope import Scope
from kg.view.sizes import size_marks
from kg.view.texts import text_of

MOST_BYTES = 14_800_000  # small enough to send by mail
MOST_PAPERS = 25_000
_SHELL_BYTES = 900_000  # vis-network, our script and styles, and the opening map
_INDEX_SHARE = 0.6  # of the room, at most; the rest is for sentences
_LONGEST_FILE_NAME = 48


def write_explorer(snapshot: Snapshot, path: Path) -> None:
    path.write_bytes(explorer_html(snapshot).encode())


def explorer_html(
    snapshot: Snapshot,
    names: Sequence[str] = (),
    *,
    depth: int = 1,
    abstracts: Abstracts = "whole",
    exact: bool = False,
    filter: PaperFilter = NO_FILTER,
) -> str:
    """Returns the page about these topics or papers or, without names, about the whole graph."""
    if depth not in range(1, MOST_DEPTH + 1):
        raise KgError(f"The depth must be from 1 to {MOST_DEPTH}, not {depth!r}.")
    graph = GraphArrays(snapshot)
    scope = Scope.of(graph, Subject(names, exact, filter), depth)
    if abstracts == "none":
        for paper in scope.papers.tolist():
            graph.papers.label[paper] = without_text(snapshot.paper(paper)).label
    overview = overview_of(graph, scope)
    sizes = size_marks(overview.marks)
    layout = lay_out(overview, sizes)

    free = MOST_BYTES - _SHELL_BYTES
    papers, index = _fitting_index(graph, scope, overview, int(free * _INDEX_SHARE))
    rows = (text_of(snapshot.paper(paper), abstracts=abstracts) for paper in papers.tolist())
    texts = block_of(rows, free - len(index.text.encode()))
    return render(overview, sizes, layout, scope, index, texts)


def file_name(names: Sequence[str]) -> str:
    """Returns a name for the page about these, safe on any file system."""
    words = re.findall(r"[^\W_]+", " ".join(["view", *names]).lower())
    return "-".join(words)[:_LONGEST_FILE_NAME].rstrip("-") + ".html"


def _fitting_index(
    graph: GraphArrays, scope: Scope, overview: Overview, room: int
) -> tuple[Ints, Block]:
    papers = by_priority(graph, scope, overview)[:MOST_PAPERS]
    while True:
        index = block_of([index_of(graph, scope, overview, papers)])
        if len(index.text) <= room or len(papers) <= FEW_PAPERS:
            return papers, index
        papers = papers[: max(int(0.9 * len(papers) * room / len(index.text)), FEW_PAPERS)]
