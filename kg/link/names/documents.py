"""A paper while it is being linked. Its text is loaded only to work out what no build has noted."""

import marshal
import zlib
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from kg.library.paper_names import paper_names
from kg.link.titles import paper_label
from kg.records import Entity, Extraction, Paper, replace
from kg.reuse import Deferred, Memo, digest

if TYPE_CHECKING:
    from kg.link.names.occurrences import Occurrence

T = TypeVar("T")
Extracted = Deferred[tuple[Paper, Extraction]]

# A preprint is in use for a while before the date that its paper bears.
_LEAD_MONTHS, _LEAD_MONTHS_BY_YEAR = 2, 6


class Document:
    def __init__(self, source: Extracted, notes: Memo) -> None:
        self.id, self.digest, self._load = source
        self.occurrences: Sequence[Occurrence] = ()
        self.stamp = b""  # a digest of the paper and of the names that were chosen in it
        self.corrected: tuple[tuple[object, ...], ...] = ()  # what rules changed of its entities
        self.dropped: tuple[int, ...] = ()  # the places of relations that corrections took out
        self._loaded: tuple[Paper, Extraction] | None = None
        self._memo = notes
        self._notes: dict[Hashable, bytes] = notes.get(self.digest) or {}
        self.given_id: str
        self.age: tuple[int, str, str]  # it sorts the oldest first, and those without a date last
        self.given_id, self.age, self._months = self.noted("record", self._record)
        self.lot = zlib.crc32(self.id.encode())  # by which samples are drawn
        if "names" not in self._notes:  # or the first correction of a paper would load them all
            self.noted("names", self._names)

    @property
    def paper(self) -> Paper:
        return self._whole()[0]

    @property
    def extraction(self) -> Extraction:
        """Returns it with the types and roles that the extractor gave."""
        return self._whole()[1]

    @property
    def names(self) -> list[str]:
        """Returns the names by which a correction may mean it."""
        return self.noted("names", self._names)

    def noted(
        self, key: Hashable, work_out: Callable[[], T], holds: Callable[[T], bool] | None = None
    ) -> T:
        """Returns a result in built-in types, and keeps it for as long as the paper is unchanged.

        If it depends on anything but the paper and the key, `holds` must check that.
        """
        if (note := self._notes.get(key)) is not None:
            result: T = marshal.loads(note)
            if holds is None or holds(result):
                return result
        result = work_out()
        self._notes[key] = marshal.dumps(result)  # type: ignore[arg-type]
        self._memo.put(self.digest, self._notes)
        return result

    def note(self, key: Hashable) -> Any:
        """Returns what was last noted under a key."""
        return marshal.loads(self._notes[key])

    def add(self, entity: Entity) -> None:
        """Gives it one more entity, which makes it another paper to the notes."""
        paper, found = self._whole()
        self._loaded = paper, replace(found, entities=(*found.entities, entity))
        self.digest = digest(self.digest, repr(entity))
        self._notes = self._memo.get(self.digest) or {}

    def as_revised(self) -> Extraction:
        """Returns the extraction with what linking and corrections have changed."""
        found = self.extraction
        entities = tuple(o.revised(found.entities[o.place]) for o in self.occurrences)
        relations = tuple(r for at, r in enumerate(found.relations) if at not in self.dropped)
        return replace(found, entities=entities, relations=relations)

    def precedes(self, other: "Document") -> bool:
        """Says whether it was written too early to have taken a name from the other."""
        ours, theirs = self._months, other._months
        return bool(ours and theirs and ours[1] < theirs[0])

    def shares_authors(self, other: "Document") -> bool:
        """Says whether they share two authors, or one if either has hardly more than that."""
        ours, theirs = self._authors(), other._authors()
        return len(ours & theirs) >= (2 if min(len(ours), len(theirs)) > 2 else 1)

    def _whole(self) -> tuple[Paper, Extraction]:
        self._loaded = self._loaded or self._load()
        return self._loaded

    def _record(self) -> tuple[Any, ...]:
        year, date = self.paper.year, self.paper.date
        return self.paper.id, (year or 9999, date or "9999", self.id), _months(year, date)

    def _names(self) -> list[str]:
        return paper_names(self.id, self.paper, [paper_label(self.paper, self.extraction)])

    def _authors(self) -> set[str]:
        return self.noted("authors", lambda: set(self.paper.authors))


def _months(year: int | None, date: str) -> tuple[int, int] | None:
    """Returns the first month in which a paper's names may have been known, and its date's last."""
    if year is None:
        return None
    january = 12 * year
    if date[5:7].isdecimal():
        month = january + int(date[5:7]) - 1
        return month - _LEAD_MONTHS, month
    return january - _LEAD_MONTHS_BY_YEAR, january + 11
