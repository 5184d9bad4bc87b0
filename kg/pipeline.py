"""The pipeline from end to end: read, merge, extract, link, write, swap in."""

from collections.abc import Sequence
from dataclasses import dataclass

from kg.digest.checks import note_check
from kg.folder import GraphFolder
from kg.library.accounts import Account
from kg.library.database import Library
from kg.library.intake import Intake, is_as_last_read
from kg.library.options import Inputs, NewSettings
from kg.library.removal import Removal
from kg.library.removed import forget_removals
from kg.link.corrections.concepts import chosen_thesaurus, corrected_thesaurus
from kg.link.corrections.rules import load_corrections
from kg.progress import Progress
from kg.publish import manifest
from kg.publish.foreign_files import set_aside_foreign_files
from kg.publish.locking import writing
from kg.publish.removing import remove_named
from kg.publish.summary import Summary
from kg.publish.swap import new_generation
from kg.publish.warnings import warn
from kg.read.fetch.request import refuse_what_needs_fetching
from kg.workers.dispatch import WorkerOptions


@dataclass(frozen=True, slots=True)
class Built:
    summary: Summary
    accounts: list[Account]
    changed: bool


def build(
    folder: GraphFolder,
    inputs: Inputs,
    settings: NewSettings,
    workers: WorkerOptions,
    progress: Progress,
) -> Built:
    """Adds the inputs to the library, all or none, and brings the graph up to date."""
    workers.check()
    refuse_what_needs_fetching(inputs.names, folder.as_option())
    with writing(folder, may_create=bool(inputs.names)) as library:
        before, revision = manifest.last_summary(folder), library.revision
        built = update(folder, library, inputs, settings, workers, progress)
        # To build the same files again for a correction is no search for new papers.
        if inputs.names and (library.revision != revision or not built.changed):
            note_check(folder, library, built.summary.papers > (before.papers if before else 0))
        return built


def remove(
    folder: GraphFolder, names: Sequence[str], workers: WorkerOptions, progress: Progress
) -> tuple[Removal, Built]:
    """Takes papers or source files out of the library, and brings the graph up to date."""
    with writing(folder, may_create=False) as library:
        NewSettings().applied_to(library.settings)  # a lost model must stop it beforehand
        removal = remove_named(folder, library, names)
        return removal, update(folder, library, Inputs(), NewSettings(), workers, progress)


def undo_removal(
    folder: GraphFolder, names: Sequence[str], workers: WorkerOptions, progress: Progress
) -> Built:
    """Lets removed papers in again, and reads them from the files that still hold them."""
    with writing(folder, may_create=False) as library:
        with library.transaction():
            held_by = forget_removals(library, names)
        inputs = Inputs(
            tuple(path for path in held_by if is_as_last_read(library, path)), match=None
        )
        return update(folder, library, inputs, NewSettings(), workers, progress)


def update(
    folder: GraphFolder,
    library: Library,
    inputs: Inputs,
    settings: NewSettings,
    workers: WorkerOptions,
    progress: Progress,
) -> Built:
    """Does the work of `build` in a library that the caller has taken for writing."""
    _check_corrections(folder)
    intake = Intake(library, inputs, folder.own_files)
    with library.transaction():
        library.remember(settings.applied_to(library.settings))
        intake.run(progress)
    summary = manifest.last_summary(folder) if manifest.is_up_to_date(folder, library) else None
    changed = summary is None
    if summary is None:
        from kg.publish.making import make_graph  # a build with nothing to do need not load it

        made_from = manifest.fingerprint(folder, library)
        with new_generation(folder, library.settings) as generation:
            summary = make_graph(folder, library, intake, generation, workers, progress)
            set_aside_foreign_files(folder, generation)
        manifest.write_manifest(folder, made_from, summary)
    warn(folder, summary, intake.broken, intake.left_out, intake.without_abstract)
    return Built(summary, intake.accounts, changed)


def _check_corrections(folder: GraphFolder) -> None:
    """Raises for a mistake in the rules or their thesaurus, before the build changes anything."""
    rules = load_corrections(folder.corrections)
    if any(rule.kind in ("thesaurus", "concept") for rule in rules):
        corrected_thesaurus(chosen_thesaurus(rules, folder.path), rules)
