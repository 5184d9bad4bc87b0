"""The Python API. Each method imports what it needs, so that a query never loads spaCy."""

import os
import sys
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kg.folder import DEFAULT_DIR, GraphFolder
from kg.graph.snapshot import Snapshot

if TYPE_CHECKING:
    import networkx
    import pandas
    import rdflib
    from spacy.language import Language

    from kg.rdf.rows import Rows
    from kg.view.inline import InlineView

PathName = str | os.PathLike[str]


class KnowledgeGraph:
    """A graph folder. Each call sees its newest complete build, and holds nothing open."""

    def __init__(self, dir: PathName = DEFAULT_DIR) -> None:
        self._folder = _folder(dir)
        self._folder.current()

    @property
    def dir(self) -> Path:
        return self._folder.path

    def query(self, sparql: str, *, timeout: float | None = None) -> "Rows | bool":
        """A list of dicts, which `.to_pandas()` turns into a frame. ASK gives a bool."""
        from kg.rdf.query import run_query

        return run_query(self._folder.current(), sparql, timeout=timeout)

    def networkx(self) -> "networkx.MultiDiGraph[str]":
        """Papers and entities, with an edge for each role and relation. A copy."""
        from kg.graph.network import as_networkx

        generation = self._folder.current()
        with Snapshot(generation.snapshot) as snapshot:
            return as_networkx(snapshot, snapshot.papers(), generation.settings.base)

    def rdflib(self) -> "rdflib.Graph":
        """Every triple, in memory. A copy."""
        from kg.rdf.query import as_rdflib

        return as_rdflib(self._folder.current())

    def similar(self, paper: str, limit: int = 10) -> list[dict[str, Any]]:
        """The papers most like this one (an id, DOI, key or title), with what they share."""
        from kg.graph.similar import similar_rows

        generation = self._folder.current()
        with Snapshot(generation.snapshot) as snapshot:
            return similar_rows(snapshot, paper, limit, generation.settings.base)

    def trends(self, *names: str, **options: Any) -> "pandas.DataFrame":
        """What rises and what fades, with the options of `kg trends` but --plot and --format."""
        from kg.trends.frame import trends_frame

        generation = self._folder.current()
        with Snapshot(generation.snapshot) as snapshot:
            return trends_frame(snapshot, *names, base=generation.settings.base, **options)

    def view(
        self, *names: str, depth: int = 1, abstracts: bool = True, cited_sentences: bool = False
    ) -> "InlineView":
        """The explorer, or a page about these entities. It shows inline in a notebook."""
        from kg.export.abstracts import abstracts_kept
        from kg.view.inline import InlineView
        from kg.view.page import explorer_html

        kept = abstracts_kept(abstracts, cited_sentences)
        with Snapshot(self._folder.current().snapshot) as snapshot:
            page = explorer_html(snapshot, names, depth=depth, abstracts=kept)
        return InlineView(page, self._folder)

    def __repr__(self) -> str:
        return f"kg.open({str(self.dir)!r})"


def build(
    inputs: PathName | Iterable[PathName] = (),
    dir: PathName = DEFAULT_DIR,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    year: int | None = None,
    venue: str | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    strict: bool = False,
    min_confidence: float | None = None,
    model: PathName | None = None,
    base: str | None = None,
    quiet: bool = False,
) -> KnowledgeGraph:
    """Add files, folders or globs to the graph in `dir`, as `kg build` does, and open it.

    Progress goes to standard error unless `quiet`, and warnings to the logger "kg".
    """
    from kg import pipeline
    from kg.library.changes import Changes
    from kg.library.intake import Inputs
    from kg.progress import Progress
    from kg.workers.dispatch import Crew

    names = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    pipeline.build(
        _folder(dir),
        Inputs(
            tuple(os.fspath(name) for name in names), year, venue, columns or {}, strict, encoding
        ),
        Changes(base, min_confidence, None if model is None else os.fspath(model)),
        Crew(jobs, scheduler),
        Progress() if quiet else Progress(partial(print, file=sys.stderr)),
    )
    return KnowledgeGraph(dir)


def open(dir: PathName = DEFAULT_DIR) -> KnowledgeGraph:
    """The graph in a folder that `kg build` made."""
    return KnowledgeGraph(dir)


def nlp(model: PathName | None = None) -> "Language":
    """A new spaCy pipeline with the shipped model, or with one that `kg train` wrote."""
    from kg.extract.language import make_nlp

    return make_nlp(None if model is None else Path(model))


def _folder(dir: PathName) -> GraphFolder:
    return GraphFolder(Path(dir).expanduser().absolute())
