"""The pipeline from end to end: read, store, merge, extract, link, write, swap in."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from kg.errors import KgError
from kg.folder import GraphFolder
from kg.graph.snapshot import Snapshot
from kg.graph.storing import write_snapshot
from kg.library.accounts import Account, settle
from kg.library.changes import Changes
from kg.library.database import Library
from kg.library.duplicates import MergedPaper
from kg.library.intake import Inputs, Intake
from kg.library.removal import Removal, UnknownNameError, remove_papers
from kg.library.stored import broken_records, members, merged_papers
from kg.link.corrections.rules import load_corrections
from kg.progress import Progress
from kg.publish import manifest
from kg.publish.claim import writing
from kg.publish.outputs import loading_writers, write_outputs
from kg.publish.report import write_report
from kg.publish.strangers import set_aside_strangers
from kg.publish.summary import Summary, summarise
from kg.publish.swap import new_generation
from kg.publish.warnings import warn
from kg.workers.dispatch import Crew
from kg.workers.machine import rare_collections
from kg.workers.missing import extract_papers


@dataclass(frozen=True, slots=True)
class Built:
    summary: Summary
    accounts: list[Account]
    changed: bool = True


def build(
    folder: GraphFolder, inputs: Inputs, changes: Changes, crew: Crew, progress: Progress
) -> Built:
    """Adds the inputs to the library, all or none, then brings the graph up to date."""
    crew.check()
    with writing(folder, may_create=bool(inputs.names)) as library:
        load_corrections(folder.corrections)  # a typo there should not wait for extraction
        intake = Intake(library, inputs, folder.own_files)
        with library.transaction():
            library.remember(changes.applied_to(library.settings))
            intake.run(progress)
        if manifest.is_up_to_date(folder, library) and (summary := manifest.last_summary(folder)):
            built = Built(summary, intake.accounts, changed=False)
        else:
            papers = _merge(library, progress)
            settle(intake.accounts, papers, intake.now)
            built = Built(_refresh(folder, library, papers, crew, progress), intake.accounts)
        warn(folder, built.summary, intake.broken)
    return built


def remove(
    folder: GraphFolder, names: Sequence[str], crew: Crew, progress: Progress
) -> tuple[Removal, Summary]:
    with writing(folder, may_create=False) as library:
        load_corrections(folder.corrections)
        settings = Changes().applied_to(library.settings)
        try:
            with rare_collections():
                removal = remove_papers(library, _with_ids_for_labels(folder, names))
        except UnknownNameError as error:
            if manifest.is_up_to_date(folder, library):
                raise
            raise KgError(
                f"{error} If an earlier `kg remove` was stopped, the graph still shows what that "
                f"took out: `kg build{folder.as_option()}` finishes it."
            ) from None
        library.remember(settings)
        summary = _refresh(folder, library, _merge(library, progress), crew, progress)
    warn(folder, summary)
    return removal, summary


def _with_ids_for_labels(folder: GraphFolder, names: Sequence[str]) -> list[str]:
    """Only the graph knows the label that stands in for a missing title."""
    ids = {}
    with suppress(KgError), Snapshot(folder.current().snapshot) as snapshot:
        for name in names:
            match snapshot.find_papers(name):
                case [only] if not only.paper.title:
                    ids[name] = only.id
    return [ids.get(name, name) for name in names]


def _merge(library: Library, progress: Progress) -> list[MergedPaper]:
    with progress.stage("Merging duplicates"), rare_collections():
        return merged_papers(library)


def _refresh(
    folder: GraphFolder,
    library: Library,
    papers: list[MergedPaper],
    crew: Crew,
    progress: Progress,
) -> Summary:
    """Empties `papers`, to leave their memory to the writers."""
    from kg.link.linker import link

    made_from = manifest.fingerprint(folder, library)
    corrections = load_corrections(folder.corrections)
    with loading_writers(len(papers)):
        extractions = extract_papers(library, papers, crew, progress)
    with new_generation(folder, library.settings) as generation:
        with progress.stage("Linking"), rare_collections():
            found = ((p.identity, p.paper, e) for p, e in zip(papers, extractions, strict=True))
            graph = link(found, corrections, library.settings.min_confidence)
            arrivals = {paper.identity: members(paper)[0].arrived for paper in papers}
            write_snapshot(graph, generation.snapshot, arrivals)
            write_report(generation.staged.report, papers, broken_records(library), graph)
            summary = summarise(graph)
            del graph
            papers.clear()
        last_store = manifest.sound_store(folder)
        triples = write_outputs(generation, last_store, summary.papers, crew.cores, progress)
        set_aside_strangers(folder, generation)
    summary = replace(summary, triples=triples)
    manifest.write_manifest(folder, made_from, summary)
    return summary
