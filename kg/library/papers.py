"""The papers that a library's records make, with the corrections that part and join papers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from kg.library.database import Library
from kg.library.duplicates.evidence import Content
from kg.library.duplicates.merging import (
    MergedPaper,
    Sides,
    content_of,
    merge,
    merged_paper,
    told_apart,
)
from kg.library.mends import find_mends
from kg.library.paper_names import PaperIndex, paper_names
from kg.library.stored import StoredRecord, stored_records

PART, JOIN = "part_papers", "join_papers"  # kinds of rule in corrections.toml

LibraryPaper = MergedPaper[StoredRecord]


class Correction(Protocol):
    """A rule of corrections.toml, as far as the library reads it."""

    @property
    def kind(self) -> str: ...
    @property
    def place(self) -> str: ...
    @property
    def papers(self) -> tuple[str, ...]: ...


class Merged(NamedTuple):
    papers: list[LibraryPaper]  # in order of identity
    warnings: list[str]  # of corrections that could not be applied


def merge_library(library: Library, corrections: Sequence[Correction] = ()) -> Merged:
    """Returns the library's papers. It changes no record: all merging is derived."""
    return merge_records(stored_records(library), corrections)


def merge_records(records: Sequence[StoredRecord], corrections: Sequence[Correction]) -> Merged:
    warnings: list[str] = []
    sides = _sides([rule for rule in corrections if rule.kind == PART], records, warnings)
    mends = find_mends(records, sides)
    papers = merge(records, mends.mended, sides)
    if mends.doubts:
        number_of = {record.row: n for n, paper in enumerate(papers) for record in paper.records}
        for doubt in mends.doubts:
            number = number_of[doubt.one.row]
            papers[number] = replace(papers[number], doubts=(*papers[number].doubts, doubt))
    if joins := [rule for rule in corrections if rule.kind == JOIN]:
        papers = _joined(joins, papers, warnings)
    return Merged(papers, warnings)


def in_order_of_arrival(paper: LibraryPaper) -> list[StoredRecord]:
    return sorted(paper.records, key=lambda record: (record.arrived, record.row))


def _sides(
    rules: Sequence[Correction], records: Sequence[StoredRecord], warnings: list[str]
) -> dict[Content, Sides]:
    """Returns on which side of each rule a record stands: that of the one name which fits it."""
    sides: dict[Content, Sides] = defaultdict(frozenset)
    if not rules:
        return {}
    index = PaperIndex((content_of(record), record_names(record)) for record in records)
    for number, rule in enumerate(rules):
        named = [set(index.find(name)) for name in rule.papers]
        for side, (name, contents) in enumerate(zip(rule.papers, named, strict=True)):
            own = contents.difference(*named[:side], *named[side + 1 :])
            for content in own:
                sides[content] |= {(number, side)}
            if not own:
                problem = "only records that its other names fit too" if contents else "no record"
                warnings.append(
                    f'{rule.place}: [[{PART}]] finds {problem} for "{name}". '
                    "build-report.csv names each record in its last column."
                )
    return dict(sides)


def record_names(record: StoredRecord) -> list[str]:
    alone = merged_paper([content_of(record)], [record])
    return paper_names(f"paper/{alone.identity}", record.paper, (record.arxiv, record.name))


def _joined(
    rules: Sequence[Correction], papers: list[LibraryPaper], warnings: list[str]
) -> list[LibraryPaper]:
    """Returns the papers with those of each rule made one, and no longer in doubt."""
    index = PaperIndex(
        (number, {*paper.names, *(record.name for record in paper.records)})
        for number, paper in enumerate(papers)
    )
    groups: dict[int, set[int]] = {}
    for rule in rules:
        group: set[int] = set()
        for name in rule.papers:
            match index.find(name):
                case [only]:
                    group |= groups.get(only, {only})
                case []:
                    warnings.append(f'{rule.place}: [[{JOIN}]] finds no paper "{name}".')
                case several:
                    ids = ", ".join(f'"paper/{papers[number].identity}"' for number in several[:5])
                    warnings.append(
                        f'{rule.place}: [[{JOIN}]] finds {len(several)} papers named "{name}". '
                        f"Name those that you mean by their ids: {ids}."
                    )
        groups |= dict.fromkeys(group, group)
    kept = [paper for number, paper in enumerate(papers) if number not in groups]
    for number, group in groups.items():
        if number == min(group):
            parts = [papers[each] for each in sorted(group)]
            versions = [version for part in parts for version in part.versions]
            one = merged_paper(versions, (record for part in parts for record in part.records))
            kept.append(replace(parts[0], doubts=()) if len(parts) == 1 else one)
    return told_apart(kept)
