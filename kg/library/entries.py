"""The library's papers as a build needs them, with only those merged anew that may have changed.

Records can be one paper only if they share an identifier, a title or the start of an abstract. So
each cluster of records that do is merged by itself, and its papers are kept until it changes.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from kg.library.accounts import Listing, listings
from kg.library.database import Library
from kg.library.doubts import DoubtfulPaper, doubts_of
from kg.library.duplicates.evidence import Evidence
from kg.library.duplicates.merging import content_of, merge, merged_paper
from kg.library.extractions import text_key
from kg.library.packing import packed
from kg.library.papers import JOIN, PART, Correction, LibraryPaper, merge_records
from kg.library.stored import (
    RecordState,
    StoredRecord,
    record_states,
    records_version,
    stored_records,
)
from kg.records import Paper
from kg.reuse import Memo, Memos, digest

Cluster = tuple[int, ...]  # rows of records, in order


class Entry(NamedTuple):
    """One paper, with all that a build asks of it each time."""

    load: Callable[[], Paper]
    identity: str
    digest: bytes  # of the paper and its other names
    text: bytes  # the key of its extraction
    other_names: list[str]
    doubts: list[DoubtfulPaper]
    rows: list[tuple[Any, ...]]  # of `listings`

    @property
    def listings(self) -> list[Listing]:
        """Returns its records in order of arrival."""
        return list(map(Listing._make, self.rows))

    @property
    def arrived(self) -> str:
        return Listing._make(self.rows[0]).arrived


def library_entries(
    library: Library, corrections: Sequence[Correction], memos: Memos
) -> tuple[list[Entry], list[str]]:
    """Returns the papers of `merge_library` in order of identity, and its warnings."""
    loaded, alone = dict[int, StoredRecord](), dict[int, LibraryPaper]()
    with memos.using("marks") as marks:
        if clusters := marks.get(version := records_version(library)):
            marks.keep()
        else:
            clusters = marks.put(version, _keyed_clusters(library, marks, loaded, alone))
    is_ruled = any(rule.kind in (PART, JOIN) for rule in corrections)
    with memos.using("papers") as papers:
        entries, to_merge, keys = list[Entry](), list[int](), dict[int, bytes]()
        for cluster, key in clusters:
            if not key or is_ruled:
                to_merge += cluster
            elif kept := papers.get(key):
                load = _loader(library, cluster)
                entries += [Entry(partial(load, each[0]), *each) for each in kept]
            elif len(cluster) == 1 and cluster[0] in alone:
                entries.append(_entry(alone[cluster[0]], key, papers))
            else:
                to_merge += cluster
                keys |= dict.fromkeys(cluster, key)
        unread = [row for row in to_merge if row not in loaded]
        loaded |= {record.row: record for record in stored_records(library, unread)}
        merged, warnings = merge_records([loaded[row] for row in sorted(to_merge)], corrections)
        entries += [_entry(each, keys.get(each.records[0].row), papers) for each in merged]
    return sorted(entries, key=lambda entry: entry.identity), warnings


def _keyed_clusters(
    library: Library, marks: Memo, loaded: dict[int, StoredRecord], alone: dict[int, LibraryPaper]
) -> list[tuple[Cluster, bytes]]:
    """Returns each cluster with a digest of its records, or none if others may have mended them.

    It leaves the records that it had to read in `loaded`, and each as a paper in `alone`.
    """
    states = record_states(library)
    unmarked = [row for row, state in states.items() if marks.get(state.content) is None]
    for record in stored_records(library, unmarked):
        loaded[record.row] = record
        alone[record.row] = merged_paper([content_of(record)], [record])
        marks.put(states[record.row].content, _marks(alone[record.row]))
    unsettled = _open_to_mends(states)
    return [
        (rows, b"".join([states[row].digest for row in rows]) * unsettled.isdisjoint(rows))
        for rows in _clusters({row: marks.get(state.content) for row, state in states.items()})
    ]


def _marks(alone: LibraryPaper) -> list[str]:
    """Returns each value by which `group_duplicates` or `told_apart` may pair it with another."""
    item, identity = Evidence(alone.versions[0]), alone.identity
    values = (item.arxiv, item.doi, item.title, item.opening or item.abstract, identity)
    return [value for value in values if value]


def _clusters(marks: Mapping[int, Iterable[str]]) -> Collection[Cluster]:
    """Returns the rows that marks join. To load networkx for it would hold up the extraction."""
    first: dict[str, int] = {}
    joined: dict[int, list[int]] = {}
    for row, its_marks in marks.items():
        joined[row] = [row]
        for mark in its_marks:
            ours, theirs = joined[row], joined[first.setdefault(mark, row)]
            if ours is not theirs:
                fewer, more = sorted((ours, theirs), key=len)
                more += fewer
                joined |= dict.fromkeys(fewer, more)
    distinct = {rows[0]: rows for rows in joined.values()}
    return [tuple(sorted(rows)) for rows in distinct.values()]


def _open_to_mends(states: Mapping[int, RecordState]) -> set[int]:
    """Returns the rows of the records that have left their files, and of those that came since."""
    left = {row for row, state in states.items() if state.has_left}
    earliest = min((states[row].seen for row in left), default="")
    later = {row for row, state in states.items() if left and state.since > earliest}
    return left | later if later else set()


def _entry(merged: LibraryPaper, key: bytes | None, memo: Memo) -> Entry:
    paper, names = merged.paper, sorted(merged.other_names)
    entry = Entry(
        lambda: paper,
        merged.identity,
        digest(packed(paper), names),
        text_key((paper.title, paper.abstract)),
        names,
        doubts_of(merged),
        list(map(tuple, listings(merged))),
    )
    if key:
        memo.put(key, [*(memo.get(key) or ()), entry[1:]])
    return entry


def _loader(library: Library, cluster: Cluster) -> Callable[[str], Paper]:
    papers: dict[str, Paper] = {}

    def load(identity: str) -> Paper:
        if not papers:
            papers.update((p.identity, p.paper) for p in merge(stored_records(library, cluster)))
        return papers[identity]

    return load
