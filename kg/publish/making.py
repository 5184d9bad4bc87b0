"""Fills a new generation: merges, extracts, links and writes, reusing what is unchanged."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial

from kg.folder import Generation, GraphFolder
from kg.graph.iris import paper_id
from kg.graph.records import Graph, LinkedPaper
from kg.graph.storing.tables import start_snapshot
from kg.library.accounts import count_fates
from kg.library.database import Library
from kg.library.entries import Entry, library_entries
from kg.library.extractions import extract_missing, extraction_from, stored_extractions
from kg.library.intake import Intake
from kg.link.corrections.concepts import chosen_thesaurus
from kg.link.corrections.rules import load_corrections
from kg.progress import Progress
from kg.publish import manifest
from kg.publish.rdf_steps import RdfSteps
from kg.publish.summary import Summary
from kg.publish.workers import preparing, writers_for
from kg.records import Extraction, Paper
from kg.reuse import Deferred, LateMemos, Memos, digest
from kg.workers.dispatch import WorkerOptions
from kg.workers.machine import less_garbage_collection


# A build makes next to no garbage until linking has ended, and then it is collected in one go.
@less_garbage_collection(allocations=2**30)
def make_graph(
    folder: GraphFolder,
    library: Library,
    intake: Intake,
    generation: Generation,
    workers: WorkerOptions,
    progress: Progress,
) -> Summary:
    last = folder.current_if_any()
    last_rdf = folder if last and manifest.is_reusable(folder, last.store) else None
    last_snapshot = last_memos = None
    if last and manifest.is_reusable(folder, last.snapshot, last.memos):
        last_snapshot, last_memos = last.snapshot, last.memos
    memos, of_links = Memos(last_memos, generation.memos), LateMemos(last_memos, generation.memos)
    corrections = load_corrections(folder.corrections)
    thesaurus = cache(partial(chosen_thesaurus, corrections, folder.path))

    with ThreadPoolExecutor(1) as background, progress.stage("Merging duplicates"):
        started = background.submit(start_snapshot, generation.snapshot, last_snapshot)
        papers, warnings = library_entries(library, corrections, memos)
        count_fates(intake.accounts, (r for each in papers for r in each.listings), intake.now)
    started.result()

    def prepare() -> None:
        from kg.link.linker import prepare_to_link

        prepare_to_link(thesaurus(), of_links)

    with writers_for(len(papers), workers.cores, progress) as writers:
        texts = {each.text: each.load for each in papers}
        meanwhile = partial(preparing, len(papers), prepare)
        if not extract_missing(library, texts, workers, progress, meanwhile):
            writers.load_modules()

        # Loaded only now, so that extraction starts sooner.
        from kg.link.linker import link_entities
        from kg.publish.outputs import write_outputs
        from kg.publish.storing import store_graph

        def link() -> tuple[Graph, list[Deferred[LinkedPaper]]]:
            writers.load_modules()
            extracted, least = _extracted(library, papers), library.settings.min_confidence
            return link_entities(extracted, corrections, least, thesaurus(), of_links)

        rdf = RdfSteps(generation, last_rdf, writers.rdf)
        with progress.stage("Linking"):
            unapplied, themes = store_graph(generation.snapshot, papers, link, writers, rdf.begin)
        summary = write_outputs(
            generation, rdf, memos, papers, library, writers, themes, of_links.save
        )
    return replace(summary, warnings=warnings + unapplied)


def _extracted(
    library: Library, papers: Sequence[Entry]
) -> list[Deferred[tuple[Paper, Extraction]]]:
    stored = stored_extractions(library, library.settings.model_id)

    def load(paper: Entry) -> tuple[Paper, Extraction]:
        return paper.load(), extraction_from(stored[paper.text])

    return [
        Deferred(paper_id(p.identity), p.digest + digest(stored[p.text]), partial(load, p))
        for p in papers
    ]
