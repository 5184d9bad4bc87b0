"""The Python API. Each method imports what it needs, so that a query never loads spaCy."""

import gc
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from kg.answers.records import Reader
from kg.errors import KgError
from kg.folder import DEFAULT_DIR, GraphFolder
from kg.graph.filters import GivenFilters, PaperFilter, several
from kg.graph.lookup import resolve_paper
from kg.graph.topics.subject import Subject
from kg.read.fetch.query import TIMEOUT

if TYPE_CHECKING:
    import networkx
    import pandas
    import rdflib
    from spacy.language import Language

    from kg.answers.ask import Answer
    from kg.answers.outline.tree import Outline
    from kg.answers.papers import Hit, Papers, TopicPaper
    from kg.answers.path import Path as EntityPath
    from kg.answers.related_work import RelatedWork
    from kg.answers.show import AnyPage
    from kg.answers.show.paper import SimilarPaper
    from kg.digest.records import Digest
    from kg.fetching import Fetched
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
        """Returns a list of dicts, which `.to_pandas()` turns into a frame. ASK gives a bool."""
        from kg.rdf.query import run_query

        return run_query(self._folder.current(), sparql, timeout=timeout)

    def show(
        self, name: str, *, limit: int = 5, **filters: Unpack[GivenFilters]
    ) -> "list[AnyPage]":
        """Returns the record of an entity, a paper or an author, or one for each meaning."""
        from kg.answers.show import show

        return show(self._folder.current(), name, _checked(limit), PaperFilter.given(**filters))

    def path(self, start: str, end: str) -> "EntityPath":
        """Returns the steps that connect two entities, each with its paper and sentence."""
        from kg.answers.path import path

        return path(self._folder.current(), start, end)

    def search(
        self, words: str, *, limit: int = 10, **filters: Unpack[GivenFilters]
    ) -> "Papers[Hit]":
        """Returns the papers that best answer a question, each with its score and a sentence."""
        from kg.answers.papers import search

        return search(self._folder.current(), words, PaperFilter.given(**filters), _checked(limit))

    def papers(
        self,
        *topics: str,
        exact: bool = False,
        limit: int = 0,
        sort: str = "relevance",
        within: str | Iterable[str] = (),
        **filters: Unpack[GivenFilters],
    ) -> "Papers[TopicPaper]":
        """Returns the papers on any of these topics, each with `why`. `sort` may be "citations"."""
        from kg.answers.papers import papers

        subject = _subject(topics, exact, filters)
        return papers(self._folder.current(), subject, _checked(limit), sort, several(within))

    def outline(
        self, *topics: str, exact: bool = False, **filters: Unpack[GivenFilters]
    ) -> "Outline":
        """Returns a tree of subtopics and methods, in which each paper has one place."""
        from kg.answers.outline import outline

        return outline(self._folder.current(), _subject(topics, exact, filters))

    def ask(
        self,
        question: str,
        name: str = "",
        *topics: str,
        limit: int = 20,
        exact: bool = False,
        **filters: Unpack[GivenFilters],
    ) -> "Answer":
        """Returns the rows that answer a ready-made question. `.total` is their uncut number."""
        from kg.answers.ask import ask
        from kg.answers.questions import question_named

        subject = _subject((name, *topics), exact, filters)
        return ask(self._folder.current(), question_named(question), subject, _checked(limit))

    def table(
        self,
        topic: str = "",
        *topics: str,
        exact: bool = False,
        limit: int = 0,
        **filters: Unpack[GivenFilters],
    ) -> "RelatedWork":
        """Returns the related-work table, with an entry for each paper on the topics."""
        from kg.answers.related_work import related_work

        subject = _subject((topic, *topics), exact, filters)
        return related_work(self._folder.current(), subject, _checked(limit))

    def digest(
        self,
        *topics: str,
        since: str | int = "",
        added_since: str | int = "",
        exact: bool = False,
        limit: int = 0,
        **filters: Unpack[GivenFilters],
    ) -> "Digest":
        """Returns what is new since a date or, by default, with the last fetch or build."""
        from kg.digest.answer import digest

        subject = _subject(topics, exact, filters)
        return digest(
            self._folder, subject, str(since or ""), str(added_since or ""), _checked(limit)
        )

    def watch(self, *topics: str, forget: bool = False) -> list[str]:
        """Remembers topics to come first in a digest, or forgets them, and returns all of them."""
        from kg.digest.watching import watch

        return watch(self._folder, topics, forget)

    def fetch(
        self,
        *words: PathName,
        limit: int | None = None,
        start: int | str = "",
        end: int | str = "",
        abstracts: bool = False,
        timeout: float = TIMEOUT,
        jobs: int | None = None,
    ) -> "Fetched":
        """Adds papers over the network, as `kg fetch` does, and returns what came.

        Whom it asks and how many match go to the logger "kg".
        """
        from kg.fetching import into_graph
        from kg.progress import Progress
        from kg.read.fetch.request import parse_request
        from kg.workers.dispatch import WorkerOptions

        request = parse_request(
            [os.fspath(word) for word in words],
            start=str(start),
            end=str(end),
            abstracts=abstracts,
            limit=limit and _checked(limit),
            timeout=timeout,
        )
        try:
            return into_graph(self._folder, request, WorkerOptions(jobs), Progress())
        finally:
            gc.collect()  # a large build leaves this to the end, and a fetch may fail after it

    def networkx(self, *include: str) -> "networkx.MultiDiGraph[str]":
        """Returns a copy of the papers and entities, with an edge for each role and relation.

        Name any of "authors", "citations" and "hierarchy" to have those in it too.
        """
        from kg.graph.network import as_networkx

        with Reader(self._folder.current()) as snapshot:
            return as_networkx(snapshot, snapshot.papers(), snapshot.base, include)

    def rdflib(self) -> "rdflib.Graph":
        """Returns a copy of every triple, in memory."""
        from kg.rdf.query import as_rdflib

        return as_rdflib(self._folder.current())

    def similar(self, paper: str, limit: int = 10) -> "list[SimilarPaper]":
        """Returns the papers most like this one (an id, DOI, key or title), and what they share."""
        from kg.answers.show.paper import similar_papers

        with Reader(self._folder.current()) as graph:
            return similar_papers(graph, resolve_paper(graph, paper), _checked(limit))

    def trends(self, *names: str, **options: Any) -> "pandas.DataFrame":
        """Returns what rises and fades. It takes the options of `kg trends` that choose rows."""
        from kg.trends.frame import trends_frame

        with Reader(self._folder.current()) as snapshot:
            return trends_frame(snapshot, *names, base=snapshot.base, **options)

    def view(
        self,
        *names: str,
        depth: int = 1,
        abstracts: bool = True,
        cited_sentences: bool = False,
        exact: bool = False,
        **filters: Unpack[GivenFilters],
    ) -> "InlineView":
        """Returns the explorer, or a page about these topics. A notebook shows it inline."""
        from kg.export.abstracts import abstracts_kept
        from kg.view.inline import InlineView
        from kg.view.page import explorer_html

        kept = abstracts_kept(abstracts, cited_sentences)
        with Reader(self._folder.current()) as snapshot:
            page = explorer_html(
                snapshot,
                names,
                depth=depth,
                abstracts=kept,
                exact=exact,
                filter=PaperFilter.given(**filters),
                base=snapshot.base,
            )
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
    match: str | Iterable[str] = (),
    strict: bool = False,
    min_confidence: float | str | None = None,
    model: PathName | None = None,
    base: str | None = None,
    quiet: bool = False,
) -> KnowledgeGraph:
    """Adds files, folders or globs to the graph in `dir`, as `kg build` does, and returns it.

    Progress goes to standard error unless `quiet`, and warnings to the logger "kg".
    """
    from kg import pipeline
    from kg.library.options import Inputs, NewSettings
    from kg.progress import Progress
    from kg.publish.workers import BIG_GRAPH
    from kg.workers.dispatch import WorkerOptions

    names = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    built = pipeline.build(
        _folder(dir),
        Inputs(
            tuple(os.fspath(name) for name in names),
            year,
            venue,
            columns or {},
            strict,
            encoding,
            (match,) if isinstance(match, str) else tuple(match),
        ),
        NewSettings(base, min_confidence, None if model is None else os.fspath(model)),
        WorkerOptions(jobs, scheduler),
        Progress() if quiet else Progress(partial(print, file=sys.stderr)),
    )
    if built.changed and built.summary.papers >= BIG_GRAPH:
        gc.collect()  # a large build leaves this to the end, and your program goes on
    return KnowledgeGraph(dir)


def open(dir: PathName = DEFAULT_DIR) -> KnowledgeGraph:
    """Returns the graph in a folder that `kg build` made."""
    return KnowledgeGraph(dir)


def nlp(model: PathName | None = None) -> "Language":
    """Returns a new spaCy pipeline with the shipped model, or with one that `kg train` wrote."""
    from kg.extract.language import make_nlp

    return make_nlp(None if model is None else Path(model))


def _subject(topics: Sequence[str], exact: bool, filters: GivenFilters) -> Subject:
    return Subject(topics, exact, PaperFilter.given(**filters))


def _checked(limit: int) -> int:
    if limit < 0:
        raise KgError(f"The limit must be 0, for all, or more, not {limit}.")
    return limit


def _folder(dir: PathName) -> GraphFolder:
    return GraphFolder(Path(dir).expanduser().absolute())
