"""What became of each record of each file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from kg.library.papers import LibraryPaper, in_order_of_arrival
from kg.library.stored import StoredRecord

Fate = Literal["added", "already known", "merged"]


@dataclass(slots=True)
class Account:
    """One file's records: added, known, merged, broken, left out and unmatched are all of them."""

    file: str
    formats: list[str] = field(default_factory=list)
    added: int = 0
    known: int = 0
    merged: int = 0
    without_abstract: int = 0  # among the added, known and merged
    broken: int = 0
    left_out: int = 0  # as their papers were removed
    guessed_encoding: str = ""
    unmatched: int = 0  # by --match, and so not stored


def fates(paper: LibraryPaper) -> Iterator[tuple[StoredRecord, Fate]]:
    """Yields each of a paper's records with what it did as it arrived."""
    first, *later = in_order_of_arrival(paper)
    yield first, "added"
    first_arrival = dict.fromkeys((first.paper, first.digest), first.arrived)
    for record in later:
        times = [first_arrival.setdefault(k, record.arrived) for k in (record.paper, record.digest)]
        known = min(times) < record.arrived
        yield record, "already known" if known else "merged"


def count_fates(accounts: Iterable[Account], papers: Iterable[LibraryPaper], now: str) -> None:
    """Counts the new records as added or merged, which reading has all counted as known."""
    by_file = {account.file: account for account in accounts}
    for paper in papers:
        for record, fate in fates(paper):
            if record.arrived == now and fate != "already known":
                account = by_file[record.file]
                account.known -= 1
                account.added += fate == "added"
                account.merged += fate == "merged"
