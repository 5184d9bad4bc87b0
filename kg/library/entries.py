"""The library's papers as a build needs them, with only those merged anew that may have changed.

Each cluster of records is merged by itself, and its papers are kept until it changes.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from kg.library.accounts import Listing, listings
from kg.library.clusters import Cluster, Clusters
from kg.library.database import Library
from kg.library.doubts import DoubtfulPaper, doubts_of
from kg.library.duplicates.merging import merge
from kg.library.extractions import text_key
from kg.library.packing import packed
from kg.library.paper_names import plain_paper_name
from kg.library.papers import JOIN, PART, Correction, LibraryPaper, merge_records
from kg.library.stored import stored_records
from kg.records import Paper
from kg.reuse import Memo, Memos, digest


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
    with memos.using("marks") as marks:
        clusters = Clusters(library, marks)
    ruled = set[Cluster]()
    if rules := [rule for rule in corrections if rule.kind in (PART, JOIN)]:
        with memos.using("paper names") as memo:
            ruled = clusters.named({plain_paper_name(n) for r in rules for n in r.papers}, memo)
    with memos.using("papers") as papers:
        entries, to_merge, new = list[Entry](), list[int](), dict[Cluster, bytes]()
        for cluster, key in clusters.digests.items():
            if not key or cluster in ruled:
                to_merge += cluster
            elif kept := papers.get(key):
                load = _loader(library, cluster)
                entries += [Entry(partial(load, each[0]), *each) for each in kept]
            else:
                new[cluster] = key
        clusters.records([row for cluster in new for row in cluster])  # at once
        keys = dict[int, bytes]()
        for cluster, key in new.items():
            if len(cluster) == 1:
                entries.append(_entry(clusters.alone(cluster[0]), key, papers))
            else:
                to_merge += cluster
                keys |= dict.fromkeys(cluster, key)
        merged, warnings = merge_records(clusters.records(sorted(to_merge)), corrections)
        entries += [_entry(each, keys.get(each.records[0].row), papers) for each in merged]
    return sorted(entries, key=lambda entry: entry.identity), warnings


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
