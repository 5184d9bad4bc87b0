"""Taking papers out of a library, by any of their names or by the file that they came from."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from kg.errors import KgError
from kg.library.database import Library
from kg.library.extractions import delete_extractions_except, text_key
from kg.library.intake import source_path
from kg.library.paper_names import PaperIndex
from kg.library.papers import Correction, LibraryPaper, merge_library
from kg.library.removed import remember_removals, removals_named
from kg.library.stored import FETCHED, heading
from kg.read.paths import STANDARD_INPUT
from kg.words import near_path, shell_word

MOST_LISTED = 5


class UnknownNameError(KgError):
    """The library holds no paper or file of that name."""


@dataclass(frozen=True, slots=True)
class Removal:
    records: int
    headings: list[str]  # of the papers of which no record is left
    kept_out: int  # how many of them were named, and stay out of later builds


def remove_papers(
    library: Library,
    corrections: Sequence[Correction],
    names: Sequence[str],
    shown: Mapping[str, Sequence[str]],
) -> Removal:
    """Deletes what the names mean, or nothing if any of them is unknown or ambiguous.

    `shown` has the ids that the graph finds for a name, as only it knows an untitled paper's label.
    """
    papers = merge_library(library, corrections).papers
    named, files = _resolve(library, papers, {name: shown.get(name, ()) for name in names})
    rows = {
        record.row
        for paper in papers
        for record in paper.records
        if paper.identity in named or record.source_file in files
    }
    kept = [paper for paper in papers if any(record.row not in rows for record in paper.records)]
    with library.transaction():
        sql = library.sql
        remember_removals(library, list(named.values()), kept)
        for row in rows:
            source = "SELECT source FROM records WHERE id = ?"
            sql.execute(f"UPDATE sources SET accounts = NULL WHERE id = ({source})", [row])
            sql.execute("DELETE FROM records WHERE id = ?", [row])
        for path in files:
            source = "SELECT id FROM sources WHERE path = ?"
            sql.execute(f"DELETE FROM broken WHERE source = ({source})", [path])
            sql.execute(f"DELETE FROM left_out WHERE source = ({source})", [path])
            sql.execute("DELETE FROM sources WHERE path = ?", [path])
        delete_extractions_except(library, {key for each in kept for key in _texts(each, rows)})
        library.revise()
    library.compact()
    gone = [paper for paper in papers if all(record.row in rows for record in paper.records)]
    return Removal(len(rows), [heading(each.paper) for each in gone], len(named))


def _texts(paper: LibraryPaper, removed_rows: set[int]) -> set[bytes]:
    """Returns the keys of the texts that a paper may have once these records are gone."""
    left = [record.paper for record in paper.records if record.row not in removed_rows]
    titles, abstracts = {each.title for each in left}, {each.abstract for each in left}
    return {text_key((title, abstract)) for title in titles for abstract in abstracts}


def _resolve(
    library: Library, papers: Sequence[LibraryPaper], names: Mapping[str, Sequence[str]]
) -> tuple[dict[str, LibraryPaper], set[str]]:
    """Returns the papers that the names mean, by identity, and the paths of the source files."""
    index = PaperIndex((paper, paper.names) for paper in papers)
    held = [path for (path,) in library.sql.execute("SELECT path FROM sources")]
    named, files = {}, set()
    for name, ids in names.items():
        fitting = {paper.identity: paper for each in (name, *ids) for paper in index.find(each)}
        is_path = name.startswith((f".{os.sep}", "./")) or Path(name).is_absolute()
        found, under = [] if is_path else list(fitting.values()), _files_under(name, held)
        choices = "; ".join(f"paper/{p.identity} ({heading(p.paper)})" for p in found[:MOST_LISTED])
        if found and (under or os.path.lexists(name)):
            raise KgError(
                f'"{name}" names both a paper and a file or folder, so nothing was removed. '
                f"Give {shell_word(f'.{os.sep}{name}')} for the file or folder, or {choices}"
            )
        if len(found) > 1:
            raise KgError(
                f'"{name}" names {len(found)} papers, so nothing was removed. '
                f"Give one of: {choices}"
            )
        if found:
            named[found[0].identity] = found[0]
        elif under:
            _refuse_a_sweeping_folder(name, under)
            files.update(under)
        else:
            raise _unknown(library, name, papers, held)
    return named, files


def _files_under(name: str, held: Sequence[str]) -> list[str]:
    """Returns the source file at this very path, or those in the folder there."""
    if name == STANDARD_INPUT or name.startswith(FETCHED) or not name.strip():
        return [path for path in held if path == name]
    whole = source_path(name)
    return [path for path in held if Path(path).is_relative_to(whole)]


def _refuse_a_sweeping_folder(name: str, paths: Sequence[str]) -> None:
    """Refuses a slip such as `..` or `/`, which would take out every paper."""
    if name.startswith(FETCHED):
        return
    above = Path.cwd().resolve().parents
    files = [Path(path) for path in paths]
    choices = {file if file.parent in above else file.parent for file in files}
    if name != STANDARD_INPUT and Path(source_path(name)) not in {*files, *choices}:
        listed = "; ".join(near_path(str(path)) for path in sorted(choices)[:MOST_LISTED])
        raise KgError(
            f'"{name}" may cover more than you mean, so nothing was removed. '
            f"Name the source files or the folders that hold them, such as: {listed}"
        )


def _unknown(
    library: Library, name: str, papers: Sequence[LibraryPaper], held: Sequence[str]
) -> KgError:
    if removals_named(library, name):
        return UnknownNameError(f'"{name}" was removed before, so nothing was removed.')
    if elsewhere := [near_path(path) for path in held if Path(path).name == Path(name).name]:
        return KgError(
            f'"{name}" is not a source file, so nothing was removed. If you mean the file of that '
            f"name in another folder, give its path: {'; '.join(elsewhere[:MOST_LISTED])}"
        )
    wanted = name.casefold().strip()
    titles = {paper.paper.title.casefold(): paper.paper.title for paper in papers}
    titles.pop("", None)
    near = [title for title in titles if len(wanted) > 2 and wanted in title][:3]
    near = near or get_close_matches(wanted, titles, n=3, cutoff=0.8)
    advice = (
        "Did you mean " + " or ".join(f'"{titles[title]}"' for title in near) + "?"
        if near
        else "Give an id, a DOI, a whole title, or a file that `kg info` lists."
    )
    return UnknownNameError(
        f'No paper or source file is called "{name}", so nothing was removed. {advice}'
    )
