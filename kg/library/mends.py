"""Which records are the mended selves of earlier ones, and what they say together.

Nothing of this is stored: it follows from when each file held each record. Next week's export may
have the same name, keys and rows as last week's, so in doubt two records stay two papers.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from difflib import SequenceMatcher
from functools import cached_property
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from kg.library.duplicates.comparison import Comparison
from kg.library.duplicates.evidence import Content, Evidence
from kg.library.duplicates.fields import is_cut_short, mended
from kg.library.duplicates.merging import Doubt, Sides, are_parted, content_of
from kg.library.stored import StoredRecord
from kg.read.identifiers import folded

_MOST_COMPARED = 20  # a mark that more contents share is boilerplate
_NEAR = 0.9  # how alike a text stays when it is mended


@dataclass(eq=False)
class _Version:
    """One content in one file, with the records that held it."""

    content: Content
    records: list[StoredRecord]
    is_superseded: bool = False

    @cached_property
    def last(self) -> StoredRecord:
        return max(self.records, key=lambda record: (record.seen, record.since))

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(self.content)


@dataclass(eq=False)
class _History:
    """The contents that one record has had, and what they come to."""

    current: Content
    evidence: Evidence  # of `current`
    contents: list[Content]


class Mends(NamedTuple):
    mended: dict[Content, Content]  # what takes the place of each content
    doubts: list[Doubt[StoredRecord]]


def find_mends(records: Sequence[StoredRecord], sides: Mapping[Content, Sides]) -> Mends:
    """Replays the changes of the user's files in their order, and returns what they mended."""
    left, arrived = _changed_versions(records)
    by_mark: dict[int, list[_Version]] = defaultdict(list)
    for old in left:
        for mark in old.evidence.marks:
            by_mark[mark].append(old)
    readings, replay = _other_readings(left, arrived), _Replay(sides)
    for _, build in groupby(arrived, key=lambda version: version.last.since):
        pairs = [
            (old, new)
            for new in build
            for old in {*_predecessors(new, by_mark), *readings[new]}
            if old.last.seen < new.last.since
        ]
        taken: set[tuple[_Version, str]] = set()  # a record mends at most one of each file
        for old, new in sorted(pairs, key=_unlikeness):
            is_free = not old.is_superseded and (new, old.last.source_file) not in taken
            if is_free and replay.mend(old, new, is_certain=old in readings[new]):
                old.is_superseded = True
                taken.add((new, old.last.source_file))
    return Mends(
        {content: each.current for content, each in replay.histories.items()}, replay.doubts
    )


class _Replay:
    """Follows each content through its mends, in whichever files they were made."""

    def __init__(self, sides: Mapping[Content, Sides]) -> None:
        self._sides = sides
        self.histories: dict[Content, _History] = {}
        self.doubts: list[Doubt[StoredRecord]] = []

    def mend(self, old: _Version, new: _Version, is_certain: bool) -> bool:
        """Puts the new version in the old one's place, unless it is another paper."""
        if old.content == new.content:
            return True
        before, after = self._history(old), self._history(new)
        if before is not after:
            # Each is compared as all that it has come to, so a bare title links no two papers.
            both = Comparison(before.evidence, after.evidence)
            if are_parted(self._sides_of(before), self._sides_of(after)) or not (
                is_certain or _is_mend(before.current, after.current, both)
            ):
                return False
            if not is_certain and (why := _doubt(both)):
                self.doubts.append(Doubt(old.last, new.last, why))
            before.current = mended(before.current, after.current)
            before.contents += after.contents
            self.histories |= dict.fromkeys(after.contents, before)
        before.current = mended(before.current, new.content)
        before.evidence = Evidence(before.current)
        return True

    def _history(self, version: _Version) -> _History:
        content = version.content
        return self.histories.setdefault(content, _History(content, version.evidence, [content]))

    def _sides_of(self, history: _History) -> Sides:
        return frozenset(side for each in history.contents for side in self._sides.get(each, ()))


def _other_readings(
    left: Sequence[_Version], arrived: Sequence[_Version]
) -> Mapping[_Version, list[_Version]]:
    """Returns for a version those that the same bytes gave, as under another --encoding."""
    by_row = {record.row: version for version in (*left, *arrived) for record in version.records}
    readings = defaultdict(list)
    for version in arrived:
        for record in version.records:
            if earlier := by_row.get(record.read_before_as or 0):
                readings[version].append(earlier)
                readings[earlier].append(version)
    return readings


def _changed_versions(records: Sequence[StoredRecord]) -> tuple[list[_Version], list[_Version]]:
    """Returns the versions that have left their files, and in order those that came after one."""
    changed = {record.source_file for record in records if record.is_gone or record.missing_since}
    first_missing = min((r.missing_since for r in records if r.missing_since), default="")
    versions: dict[tuple[str, Content], _Version] = {}
    for record in records:
        if record.source_file in changed or (first_missing and record.since >= first_missing):
            content = content_of(record)
            version = versions.setdefault((record.source_file, content), _Version(content, []))
            version.records.append(record)
    left = [each for each in versions.values() if each.last.is_gone or each.last.missing_since]
    earliest = min((each.last.seen for each in left), default="")
    arrived = [each for each in versions.values() if left and each.last.since > earliest]
    return left if arrived else [], sorted(arrived, key=lambda each: each.last.since)


def _predecessors(new: _Version, by_mark: Mapping[int, Iterable[_Version]]) -> Iterator[_Version]:
    """Yields the like versions that had left when this one came, and that nothing mends yet."""
    found: dict[_Version, None] = {}
    for mark in new.evidence.marks:
        waiting = (
            old
            for old in by_mark.get(mark, ())
            if not old.is_superseded and old.last.seen < new.last.since
        )
        if len(few := list(islice(waiting, _MOST_COMPARED + 1))) <= _MOST_COMPARED:
            found |= dict.fromkeys(few)
    return (old for old in found if _may_follow(old, new))


def _may_follow(old: _Version, new: _Version) -> bool:
    before, after = old.last, new.last
    if before.source_file != after.source_file:  # the file may have been renamed and then mended
        is_moved = bool(before.missing_since) and after.since >= before.missing_since
        is_same_kind = Path(before.file).suffix == Path(after.file).suffix
        is_same_kind |= before.format == after.format
        return is_moved and is_same_kind and old.evidence.key == new.evidence.key
    return not any(
        a.arrived == b.arrived or (a.since <= b.seen and b.since <= a.seen)  # the file held both
        for a in old.records
        for b in new.records
    )


def _unlikeness(pair: tuple[_Version, _Version]) -> tuple[int, int, int]:
    old, new = pair
    a, b = old.content.paper, new.content.paper
    differing = sum(getattr(a, each.name) != getattr(b, each.name) for each in fields(a))
    return differing, old.last.row, new.last.row


def _is_mend(older: Content, newer: Content, both: Comparison) -> bool:
    """Tells a mended or poorer copy from another paper, and from another version of the paper."""
    a, b, old, new = both.a, both.b, older.paper, newer.paper
    if both.other_kinds() or (a.is_published and b.is_preprint) or 0 < b.version < a.version:
        return False
    if both.one_paper():
        return True
    if a.key and b.key and a.key != b.key:
        return False  # the file tells them apart
    if not (both.same_title or both.overlap is None or both.overlap > 0.5):
        return False
    has_key = bool(a.key and b.key)
    changes = both.other_ids + both.other_authors + bool(both.years_apart)
    changes += bool(old.venue and new.venue) and a.venue != b.venue
    is_same_title = a.title == b.title or is_cut_short(new.title, old.title) or not old.title
    is_near_title = is_same_title or (
        _is_near(folded(old.title), folded(new.title)) and not both.other_series_numbers()
    )
    if both.overlap is None:
        if has_key:
            return is_near_title and changes <= 2
        is_year_alone = changes == 1 and both.years_apart > 1 and a.venue == b.venue
        if both.same_authors:
            return is_near_title and (not changes or (is_year_alone and a.title_length > 3))
        return a.title == b.title and not changes and not new.abstract
    is_same_abstract = both.same_abstract or both.is_cut
    if not (is_same_abstract or _is_near(old.abstract.split(), new.abstract.split())):
        return has_key and both.same_title and not changes and both.shared_authors in (None, 1)
    if not (is_same_title or is_same_abstract or has_key or (is_near_title and both.same_authors)):
        return False
    if not is_same_abstract:  # other results are what tells one year's report from the last
        ours, theirs = (set(re.findall(r"\d+", each.abstract)) for each in (old, new))
        changes += 2 if both.changed_figures > 1 or (ours - theirs and theirs - ours) else 1
    changes += 0 if is_near_title else 2
    return changes <= 2 + has_key


def _doubt(both: Comparison) -> str:
    """Returns why a mend may be another paper: a change of only year or DOI is no reason."""
    is_same_text = both.same_abstract or both.is_cut or not both.b.abstract
    may_be_next = both.other_series_numbers() or (both.other_ids and both.years_apart)
    if is_same_text and not may_be_next:
        return ""
    return both.doubt() or "the numbers in their titles differ" * both.other_series_numbers()


def _is_near(one: Sequence[object], other: Sequence[object]) -> bool:
    matcher = SequenceMatcher(None, one, other, autojunk=False)
    return matcher.quick_ratio() >= _NEAR and matcher.ratio() >= _NEAR
