"""`kg fetch` from end to end: into a graph, which is then brought up to date, or into a file."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, BinaryIO, TypedDict

from kg import pipeline
from kg.answers.records import Paper, Reader
from kg.digest.checks import note_check
from kg.errors import KgError
from kg.export.destination import destination
from kg.folder import GraphFolder
from kg.library.database import Library
from kg.library.fetched import FetchedSources, forget_query, remembered_queries
from kg.library.missing_abstracts import fill_abstracts
from kg.library.options import Inputs, NewSettings
from kg.library.papers import merge_library
from kg.link.corrections.rules import load_corrections
from kg.progress import Progress
from kg.publish import manifest
from kg.publish.locking import writing
from kg.read.fetch.query import Query
from kg.read.fetch.request import Request
from kg.read.fetch.run import Report, Run, count_matches, fetch_records
from kg.read.records import Record
from kg.record_json import as_json
from kg.words import counted, shell_word
from kg.workers.dispatch import WorkerOptions

_SAVED = "file of fetched papers"


class _KeepEarlierFileError(Exception):
    """Leaves `destination` without replacing the file."""


class Fetched(TypedDict):
    taken: int  # records
    added: int  # papers that the graph did not have
    papers: list[Paper]  # of the graph, to which the records belong
    queries: list[dict[str, Any]]  # each with service, query, matches, taken and left
    not_found: list[str]
    without_abstract: list[str]


def into_graph(
    folder: GraphFolder, request: Request, workers: WorkerOptions, progress: Progress
) -> Fetched:
    """Adds what the request asks for. After a failure the graph has all that came before it."""
    workers.check()
    if not (request.names_papers or folder.library.exists()):
        raise _nothing_to_fetch(folder, request)
    with writing(folder, may_create=request.names_papers) as library:
        NewSettings().applied_to(library.settings)  # a lost model must stop it beforehand
        before = manifest.last_summary(folder)
        sources = FetchedSources(library, folder.as_option())
        report = _ask(folder, library, request, sources)
        failures = " ".join(report.failures)
        if failures and not sources.taken:
            raise KgError(failures)
        built = pipeline.update(folder, library, Inputs(), NewSettings(), workers, progress)
        if failures:
            kept = counted(len(sources.taken), "record")
            raise KgError(f"{failures} The graph has what came ({kept}). The same command goes on.")
        added = max(0, built.summary.papers - (before.papers if before else 0))
        if not request.abstracts:
            note_check(folder, library, added > 0, sources.now)
        library.unfinished_fetch = ""
        with Reader(folder.current()) as graph:
            found = (graph.find_papers(paper.id) for paper in sources.taken)
            papers = {linked.id: graph.cite(linked) for each in found for linked in each}
    return _fetched(report, len(sources.taken), added, list(papers.values()))


def into_file(path: Path, folder: GraphFolder, request: Request) -> Fetched:
    """Writes the papers as `kg read` prints them. A run that fails replaces no earlier file."""
    with suppress(_KeepEarlierFileError), destination(path, _SAVED, folder) as file:
        records, report = fetch_records(request, f" -o {shell_word(str(path))}")
        failures = " ".join(report.failures)
        if not records:
            raise KgError(f"{failures or 'No paper was found.'} Nothing was written.")
        if failures and path.is_file():
            path = path.with_stem(f"{path.stem}.partial")
            with destination(path, _SAVED, folder) as beside:
                _write(records, beside)
            raise _KeepEarlierFileError
        _write(records, file)
    if failures:
        shown = "The output" if str(path) == "-" else path
        raise KgError(f"{failures} {shown} has only what came ({counted(len(records), 'paper')}).")
    return _fetched(report, len(records), 0, [])


def count(request: Request) -> Fetched:
    return _fetched(count_matches(request), 0, 0, [])


def forget(folder: GraphFolder, query: Query | None) -> Fetched:
    with writing(folder, may_create=False) as library:
        forget_query(library, query)
    return _fetched(Report(), 0, 0, [])


def _write(records: Iterable[Record], file: BinaryIO) -> None:
    for record in records:
        line = json.dumps({**as_json(record.paper), "fetched_by": "kg"}, ensure_ascii=False)
        file.write(f"{line}\n".encode("utf-8", "backslashreplace"))


def _ask(
    folder: GraphFolder, library: Library, request: Request, sources: FetchedSources
) -> Report:
    corrections = load_corrections(folder.corrections)  # a mistake there must stop it beforehand
    with Run(request, folder.as_option()) as run:
        if request.abstracts:
            fill_abstracts(run, sources, merge_library(library, corrections).papers)
        elif request.ids:
            run.look_up(sources.of_service)
        else:
            known = [q for q in remembered_queries(library) if request.service in ("", q.service)]
            if not (request.query or known):
                raise _nothing_to_fetch(folder, request)
            for query in [request.query] if request.query else known:
                run.search(query, sources.of_query(query))
    return run.report


def _nothing_to_fetch(folder: GraphFolder, request: Request) -> KgError:
    if request.abstracts:
        return folder.no_graph()
    return KgError(
        f"{folder.path} remembers no query{f' to {request.service}' * bool(request.service)}. Give "
        f"ids or a query, as in `kg fetch {request.service or 'arxiv'} QUERY{folder.as_option()}`."
    )


def _fetched(report: Report, taken: int, added: int, papers: list[Paper]) -> Fetched:
    return {
        "taken": taken,
        "added": added,
        "papers": papers,
        "queries": [asdict(outcome) for outcome in report.queries],
        "not_found": report.not_found,
        "without_abstract": report.without_abstract,
    }
