"""What became of each record of each file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from kg.library.duplicates import MergedPaper
from kg.library.stored import StoredRecord, members

Fate = Literal["added", "already known", "merged"]


@dataclass(slots=True)
class Account:
    """One file's records: added + known + merged + broken are all of them."""

    file: str
    formats: list[str] = field(default_factory=list)
    added: int = 0
    known: int = 0
    merged: int = 0
    without_abstract: int = 0  # among the added, known and merged
    broken: int = 0
    guessed_encoding: str = ""


def fates(paper: MergedPaper) -> Iterator[tuple[StoredRecord, Fate]]:
    """What each of a paper's records did as it arrived. The first one added the paper."""
    first, *later = members(paper)
    yield first, "added"
    first_arrival = {first.paper: first.arrived}
    for record in later:
        known = first_arrival.setdefault(record.paper, record.arrived) < record.arrived
        yield record, "already known" if known else "merged"


def settle(accounts: Iterable[Account], papers: Iterable[MergedPaper], now: str) -> None:
    """Reading counts every record as known. Only merging shows which of them were new."""
    by_file = {account.file: account for account in accounts}
    for paper in papers:
        for record, fate in fates(paper):
            if record.arrived == now and fate != "already known":
                account = by_file[record.file]
                account.known -= 1
                account.added += fate == "added"
                account.merged += fate == "merged"
