"""Clusters of records that may be one paper, and which of them a change or a rule touches.

Records can be one paper only if they share an identifier, a title or the start of an abstract.
"""

from collections.abc import Iterable, Mapping, Sequence, Set

from kg.library.database import Library
from kg.library.duplicates.evidence import Evidence
from kg.library.duplicates.merging import content_of, merge, merged_paper
from kg.library.papers import LibraryPaper, record_names
from kg.library.stored import (
    RecordState,
    StoredRecord,
    record_states,
    records_version,
    stored_records,
)
from kg.reuse import Memo

Cluster = tuple[int, ...]  # rows of records, in order


class Clusters:
    """Reads only the records of which the last build has no notes, and each once."""

    def __init__(self, library: Library, marks: Memo) -> None:
        self._library, self._loaded = library, dict[int, StoredRecord]()
        self._alone: dict[int, LibraryPaper] = {}
        if kept := marks.get(version := records_version(library)):
            marks.keep()
        # Each has a digest of its records, which is empty if other records may have mended them.
        self.digests: dict[Cluster, bytes] = kept or marks.put(version, self._found(marks))

    def records(self, rows: Sequence[int]) -> list[StoredRecord]:
        if unread := [row for row in rows if row not in self._loaded]:
            self._loaded |= {each.row: each for each in stored_records(self._library, unread)}
        return [self._loaded[row] for row in rows]

    def alone(self, row: int) -> LibraryPaper:
        """Returns the paper that a record makes by itself."""
        if row not in self._alone:
            [record] = self.records([row])
            self._alone[row] = merged_paper([content_of(record)], [record])
        return self._alone[row]

    def named(self, names: Set[str], memo: Memo) -> set[Cluster]:
        """Returns those with a record or a paper of any of these plain names."""
        settled = {cluster: key for cluster, key in self.digests.items() if key}
        self.records([row for rows, key in settled.items() if not memo.get(key) for row in rows])
        found = ((rows, memo.result(key, self._names, rows)) for rows, key in settled.items())
        return {rows for rows, its_names in found if not names.isdisjoint(its_names)}

    def _names(self, cluster: Cluster) -> list[str]:
        records = self.records(cluster)
        papers = merge(records) if len(cluster) > 1 else [self.alone(cluster[0])]
        every = (*map(record_names, records), *(paper.names for paper in papers))
        return sorted({name for names in every for name in names})

    def _found(self, marks: Memo) -> dict[Cluster, bytes]:
        states = record_states(self._library)
        unmarked = [row for row, state in states.items() if marks.get(state.content) is None]
        for record in self.records(unmarked):
            marks.put(states[record.row].content, _marks(self.alone(record.row)))
        unsettled = _open_to_mends(states)
        clusters = _joined({row: marks.get(state.content) for row, state in states.items()})
        return {
            rows: b"".join([states[r].digest for r in rows]) if unsettled.isdisjoint(rows) else b""
            for rows in clusters
        }


def _marks(alone: LibraryPaper) -> list[str]:
    """Returns each value by which `group_duplicates` or `told_apart` may pair it with another."""
    item, identity = Evidence(alone.versions[0]), alone.identity
    values = (item.arxiv, item.doi, item.title, item.opening or item.abstract, identity)
    return [value for value in values if value]


def _joined(marks: Mapping[int, Iterable[str]]) -> list[Cluster]:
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
