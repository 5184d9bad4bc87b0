"""What became of each record of each file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from kg.library.papers import LibraryPaper, in_order_of_arrival
from kg.library.stored import StoredRecord, heading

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


class Listing(NamedTuple):
    """A record of a paper, with what it did as it arrived."""

    fate: Fate
    row: int
    name: str
    file: str
    place: str
    arrived: str
    heading: str
    has_abstract: bool
    warning: str
    is_gone: bool


def listings(paper: LibraryPaper) -> Iterator[Listing]:
    """Yields a paper's records in order of arrival."""
    for r, fate in _fates(paper):
        said = heading(r.paper), bool(r.paper.abstract), r.warning
        yield Listing(fate, r.row, r.name, r.file, r.place, r.arrived, *said, r.is_gone)


def count_fates(accounts: Iterable[Account], records: Iterable[Listing], now: str) -> None:
    """Counts the new records as added or merged, which reading has all counted as known."""
    by_file = {account.file: account for account in accounts}
    for record in records if by_file else ():
        if record.arrived == now and record.fate != "already known":
            account = by_file[record.file]
            account.known -= 1
            account.added += record.fate == "added"
            account.merged += record.fate == "merged"


def _fates(paper: LibraryPaper) -> Iterator[tuple[StoredRecord, Fate]]:
    first, *later = in_order_of_arrival(paper)
    yield first, "added"
    first_arrival = dict.fromkeys((first.paper, first.digest), first.arrived)
    for record in later:
        times = [first_arrival.setdefault(k, record.arrived) for k in (record.paper, record.digest)]
        known = min(times) < record.arrived
        yield record, "already known" if known else "merged"
