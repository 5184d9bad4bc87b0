"""The papers that were removed by name, which a library knows again without keeping their text."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import combinations
from typing import NamedTuple

from kg.errors import KgError
from kg.library.database import Library, compressed, digest_of, expanded
from kg.library.duplicates.comparison import Comparison
from kg.library.duplicates.evidence import Evidence
from kg.library.duplicates.merging import content_of
from kg.library.inventory import removal_name
from kg.library.paper_names import paper_names, plain_paper_name
from kg.library.papers import LibraryPaper
from kg.read.records import Record


@dataclass(frozen=True, slots=True)
class LeftOut:
    """A record of a removed paper, in a file that a build was given."""

    file: str
    place: str
    removal: str  # the `name` of the removed paper
    title: str = ""  # known only to the build that reads the file


class _Fingerprint(NamedTuple):
    names: list[str]  # digests
    versions: list[Evidence]
    look_alikes: list[Evidence]  # of papers that stayed, whose new records must still get in


class RemovedPapers:
    """Recognises the records of removed papers as a build reads them."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._fingerprints = _fingerprints(library)
        self._by_mark: dict[int, set[int]] = defaultdict(set)
        for removal, fingerprint in self._fingerprints.items():
            for mark in {mark for version in fingerprint.versions for mark in _marks(version)}:
                self._by_mark[mark].add(removal)

    def recognise(self, record: Record) -> int | None:
        """Returns the removal that keeps a record out, which then answers to its names too."""
        if not self._fingerprints:
            return None
        item = Evidence(content_of(record))
        for removal in sorted({n for mark in _marks(item) for n in self._by_mark.get(mark, ())}):
            known = self._fingerprints[removal]
            if _likeness(item, known.versions) > _likeness(item, known.look_alikes):
                names = _digests(paper_names("", content_of(record).paper, [record.arxiv]))
                if new := sorted(set(names) - set(known.names)):
                    known.names.extend(new)
                    query = "UPDATE removals SET fingerprint = ? WHERE id = ?"
                    self._library.sql.execute(query, [_packed(known), removal])
                return removal
        return None


def remember_removals(
    library: Library, removed: Sequence[LibraryPaper], kept: Iterable[LibraryPaper]
) -> None:
    """Stores a fingerprint of each removed paper, and the places of its records."""
    if not removed:
        return
    versions = [
        [Evidence(each) for each in {*paper.versions, *map(content_of, paper.records)}]
        for paper in removed
    ]
    marks = {mark for items in versions for item in items for mark in item.marks}
    others = defaultdict(list)
    for other in (Evidence(version) for paper in kept for version in paper.versions):
        for mark in other.marks & marks:
            others[mark].append(other)
    for paper, items in zip(removed, versions, strict=True):
        near = {other for item in items for mark in item.marks for other in others[mark]}
        look_alikes = [other for other in near if _likeness(other, items)]
        fingerprint = _Fingerprint(_digests(paper.names), items, look_alikes)
        arxiv = next((f"arXiv:{item.arxiv}" for item in items if item.arxiv), "")
        removal = library.sql.execute(
            "INSERT INTO removals VALUES (NULL, ?, ?, ?)",
            [datetime.now(UTC).date().isoformat(), paper.paper.doi or arxiv, _packed(fingerprint)],
        ).lastrowid
        library.sql.executemany(
            "INSERT INTO left_out SELECT source, member, place, ? FROM records WHERE id = ?",
            [(removal, record.row) for record in paper.records if not record.is_gone],
        )


def forget_removals(library: Library, names: Sequence[str]) -> list[str]:
    """Lets the papers of these names in again, and returns the files that last held them."""
    removals = set()
    for name in names:
        if not (found := removals_named(library, name)):
            raise KgError(f'No removed paper is called "{name}". `kg info` lists those there are.')
        removals.update(found)
    sql, paths = library.sql, set()
    for removal in removals:
        holders = "id IN (SELECT source FROM left_out WHERE removal = ?)"
        rows = sql.execute(f"SELECT path FROM sources WHERE {holders}", [removal])
        paths |= {path for (path,) in rows}
        sql.execute(f"UPDATE sources SET accounts = NULL WHERE {holders}", [removal])
        sql.execute("DELETE FROM left_out WHERE removal = ?", [removal])
        sql.execute("DELETE FROM removals WHERE id = ?", [removal])
    library.revise()
    return sorted(paths)


def removals_named(library: Library, name: str) -> list[int]:
    plain = plain_paper_name(name)
    [digest] = _digests([plain])
    known = _fingerprints(library).items()
    return [n for n, each in known if digest in each.names or plain == removal_name(n)]


def left_out_records(library: Library, source_file: str | None = None) -> list[LeftOut]:
    rows = library.sql.execute(
        "SELECT path || member, place, removal FROM left_out JOIN sources ON source = sources.id "
        "WHERE path = coalesce(?, path) ORDER BY path, left_out.rowid",
        [source_file],
    )
    return [LeftOut(file, place, removal_name(removal)) for file, place, removal in rows]


def _marks(item: Evidence) -> set[int]:
    """Returns its marks, and pairs from a fixed sample of its words, which outlast a rewording."""
    return {*item.marks, *(a ^ b for a, b in combinations(sorted(item.words)[:5], 2))}


def _likeness(item: Evidence, versions: Iterable[Evidence]) -> float:
    """Returns 0 unless the record is of this paper, and more the more that it shares."""
    scores = [0.0]
    for both in (Comparison(version, item) for version in versions):
        is_bare_title = both.same_title and not item.abstract and not both.contradict()
        if both.one_paper() or both.near_copies() or (is_bare_title and item.title_length > 2):
            shared = (both.same_id, both.same_title, both.same_abstract, not both.years_apart)
            scores.append(1 + sum(shared) + (both.overlap or 0) + (both.shared_authors or 0))
    return max(scores)


def _digests(names: Iterable[str]) -> list[str]:
    return [digest_of(name).hex() for name in names]


def _packed(fingerprint: _Fingerprint) -> bytes:
    return compressed(json.dumps(fingerprint, default=Evidence.as_json))


def _fingerprints(library: Library) -> dict[int, _Fingerprint]:
    found = {}
    for removal, blob in library.sql.execute("SELECT id, fingerprint FROM removals"):
        names, *lists = json.loads(expanded(blob))
        found[removal] = _Fingerprint(names, *([*map(Evidence.from_json, each)] for each in lists))
    return found
