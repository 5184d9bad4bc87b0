"""The parts of the Turtle file: each paper's record and facts, each author, institution and entity.

A part's text depends on nothing but what its digest covers, and no triple is in two parts.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kg.graph.columns import NodeColumns
from kg.graph.snapshot import Snapshot
from kg.rdf.entities import EntityTriples
from kg.rdf.papers import write_paper
from kg.rdf.people import write_author, write_institution
from kg.rdf.records import write_record
from kg.rdf.turtle import Text, TurtleWriter, prefix_lines
from kg.rdf.vocabulary import prefixes
from kg.rdf.void import write_description
from kg.reuse import digest
from kg.settings import Settings


@dataclass(frozen=True, slots=True)
class _Section:
    """The parts of one kind. To read all its records at once is quicker than one by one."""

    digests: Callable[[], list[bytes]]
    records: Callable[[], Iterable[Any]]
    record: Callable[[int], Any]
    write: Callable[[Any, TurtleWriter], None]


class Parts:
    """Makes the text of any part. Parts go by their place in the file.

    Those that need no linking come first, and can be had from a snapshot that has no facts yet.
    """

    def __init__(self, snapshot: Snapshot, settings: Settings) -> None:
        self._snapshot, self._settings = snapshot, settings
        self._turtle = TurtleWriter(settings.base)
        self.head = prefix_lines(prefixes(settings.base)) + b"\n"
        places, author_ids = snapshot.institutions(), cache(snapshot.author_ids)
        self._unlinked = (
            _Section(snapshot.byline_digests, snapshot.records, snapshot.paper, write_record),
            _Section(
                snapshot.author_digests,
                snapshot.authors,
                lambda number: snapshot.author(author_ids()[number]),
                write_author,
            ),
            _Section(
                lambda: [digest(ascii(place)) for place in places],
                lambda: places,
                places.__getitem__,
                write_institution,
            ),
        )
        self._linked = (
            _Section(snapshot.facts_digests, snapshot.papers, snapshot.paper, write_paper),
            _Section(
                lambda: self._entities.digests(snapshot.node_digests()),
                lambda: enumerate(snapshot.nodes().values()),
                lambda number: (number, snapshot.node(self._nodes.id[number])),
                lambda numbered, _: self._entities.write(*numbered),
            ),
        )

    @cached_property
    def digests(self) -> NDArray[np.uint64]:
        return np.concatenate([digests for _, digests in self._sections])

    def unlinked(self) -> Iterator[Text]:
        return self._texts(self._unlinked)

    def linked(self) -> Iterator[Text]:
        return self._texts(self._linked)

    def __getitem__(self, place: int) -> Text:
        for section, digests in self._sections:
            if place < len(digests):
                section.write(section.record(place), self._turtle)
                return self._turtle.flush()
            place -= len(digests)
        raise IndexError(place)

    def description(self, triples: int) -> Text:
        """Returns the end of the file, which describes a graph whose parts have so many triples."""
        papers, types = self._snapshot.paper_count(), Counter(self._nodes.type)
        write_description(papers, types, triples, self._settings, self._turtle)
        return self._turtle.flush()

    def _texts(self, sections: Iterable[_Section]) -> Iterator[Text]:
        for section in sections:
            for record in section.records():
                section.write(record, self._turtle)
                yield self._turtle.flush()

    @cached_property
    def _sections(self) -> list[tuple[_Section, NDArray[np.uint64]]]:
        every = (*self._unlinked, *self._linked)
        return [(each, np.frombuffer(b"".join(each.digests()), "<u8")) for each in every]

    @cached_property
    def _nodes(self) -> NodeColumns:
        return self._snapshot.node_columns()

    @cached_property
    def _entities(self) -> EntityTriples:
        return EntityTriples(self._snapshot, self._nodes, self._turtle)
