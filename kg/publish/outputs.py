"""Writes a generation's files from its snapshot: the RDF, the two pages and the reports."""

import gc
from collections.abc import Callable, Sequence
from concurrent.futures import Future, as_completed
from dataclasses import replace
from typing import Any

from kg.folder import Generation
from kg.graph.snapshot import Snapshot
from kg.library.database import Library
from kg.library.doubts import write_doubts
from kg.library.entries import Entry
from kg.publish import tasks
from kg.publish.foreign_files import digest_ahead
from kg.publish.rdf_steps import RdfSteps
from kg.publish.report import write_build_report
from kg.publish.summary import Summary, summarise
from kg.publish.swap import flush_to_disk
from kg.publish.workers import Writers
from kg.reuse import Memos
from kg.workers.machine import give_way, put_off_garbage

_LARGE = 50_000  # papers; from here on, memory is dearer than the time to free it


def write_outputs(
    generation: Generation,
    rdf_steps: RdfSteps,
    memos: Memos,
    papers: Sequence[Entry],
    library: Library,
    writers: Writers,
    themes: Future[None],
    meanwhile: Callable[[], None],
) -> Summary:
    """Writes the files, and returns a summary that has no warnings yet."""
    rdf = rdf_steps.finish()
    if not rdf_steps.is_patch:  # it takes longest and ends on one core, which the pages can use
        writers.trends.prepare(give_way)
        writers.explorer.prepare(give_way)
    pages = (
        writers.trends.start(tasks.trends, generation, memos, stage="Writing trends"),
        writers.explorer.start(tasks.explorer, generation, memos, stage="Writing the explorer"),
    )
    meanwhile()
    with Snapshot(generation.snapshot) as snapshot:
        skipped = zip(snapshot.paper_columns().id, snapshot.tally_columns().skipped, strict=True)
        summary = summarise(snapshot)
    if len(papers) > _LARGE:  # what linking has left refers to itself
        gc.collect()
    elif writers.rdf.process:
        put_off_garbage()
    write_doubts(generation.doubtful_papers, (doubt for each in papers for doubt in each.doubts))
    with memos.using("report") as memo:
        write_build_report(generation.staged.report, papers, dict(skipped), library, memo)
    running: list[Future[Any]] = [themes, rdf, *pages]
    for finished in as_completed(running):
        finished.result()  # the first failure stops the others
        if finished is rdf and writers.rdf.runs_beside:  # the disk can work while the pages do
            flush_to_disk([generation.snapshot, generation.staged.turtle])
            digest_ahead(generation.staged.turtle)
    return replace(summary, triples=rdf.result())
