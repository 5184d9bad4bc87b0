"""Which occurrences are one entity.

It is decided for all names at once, as one new paper changes how rare each word is, and with that
the sense of any name in doubt. A correction leaves it as it was, and so opens only its own groups.
"""

from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from kg.graph.thesaurus.concepts import Concept
from kg.link.names.collecting import collect_occurrences, noted_occurrences
from kg.link.names.documents import Document
from kg.link.names.expansion import spell_out
from kg.link.names.known import KnownNames
from kg.link.names.lexicon import Lexicon
from kg.link.names.occurrences import Occurrence, digest_of, grouped
from kg.link.names.vectors import PaperVectors
from kg.link.senses.resolution import resolve_senses
from kg.link.synonyms.joining import join_wordings
from kg.reuse import Memo, Postponed, digest


class _Decisions(NamedTuple):
    """Occurrences are numbered in order of paper, and groups in order of their first occurrence."""

    stamps: list[bytes]  # of each paper
    counts: list[int]  # of each paper's occurrences
    group_of: bytes  # 32 bits for each occurrence
    explained: dict[int, tuple[str, float]]  # why an occurrence is in its group, and the doubt
    digests: list[bytes]  # of each group
    concepts: dict[int, str]  # the id for each group that is a concept


class Grouping:
    """Gives the documents their occurrences, and yields them in groups."""

    def __init__(
        self, documents: Sequence[Document], lexicon: Lexicon, known: KnownNames, notes: Memo
    ) -> None:
        self._documents, self._lexicon, self._known = documents, lexicon, known
        # It is filed with the papers' notes, without which it could not be opened.
        made_from = "grouping", digest([document.digest for document in documents], known.digest)
        kept = notes.get(made_from)
        self.is_as_before = kept is not None
        self._groups: Sequence[Sequence[Occurrence]] = ()
        self._decided = _Decisions(*(kept or notes.put(made_from, tuple(self._decide()))))
        self._group_of = np.frombuffer(self._decided.group_of, np.int32)
        self.starts = [0, *accumulate(self._decided.counts)]  # each paper's first occurrence
        if kept:
            self._postpone()

    def __iter__(self) -> Iterator[tuple[Sequence[Occurrence], Concept | None, bytes]]:
        """Yields each group with its concept, and a digest of both."""
        concepts = {
            n: self._known.thesaurus.concepts[id] for n, id in self._decided.concepts.items()
        }
        meant = map(concepts.get, range(len(self._groups)))
        return zip(self._groups, meant, self._decided.digests, strict=True)

    def spread(self, of_groups: Sequence[str | None]) -> list[str | None]:
        """Returns for each occurrence the value of its group."""
        return list(map(of_groups.__getitem__, self._group_of.tolist()))

    def _decide(self) -> _Decisions:
        documents, lexicon, known = self._documents, self._lexicon, self._known
        occurrences = collect_occurrences(documents, lexicon)
        spell_out(occurrences, lexicon, known)
        vectors = PaperVectors(documents)
        resolve_senses(occurrences, join_wordings(occurrences, known, vectors), known, vectors)
        groups = grouped((o.node_key, o) for o in occurrences)
        self._groups = list(groups.values())
        numbers = dict(zip(groups, range(len(groups)), strict=True))
        concepts = {
            numbers[key]: concept
            for concept in known.thesaurus.concepts.values()
            if (key := known.key(concept)) in numbers and known.concept(key) is concept
        }
        return _Decisions(
            [document.stamp for document in documents],
            [len(document.occurrences) for document in documents],
            array("i", [numbers[o.node_key] for o in occurrences]).tobytes(),
            {number: (o.why, o.doubt) for number, o in enumerate(occurrences) if o.why},
            [digest_of(group, concepts.get(n)) for n, group in enumerate(self._groups)],
            {number: concept.id for number, concept in concepts.items()},
        )

    def _postpone(self) -> None:
        decided, documents, starts = self._decided, self._documents, self.starts
        sizes = np.bincount(self._group_of)
        ends, members = sizes.cumsum(), np.argsort(self._group_of, kind="stable")
        paper_of = np.arange(len(documents)).repeat(decided.counts)

        def of_paper(paper: int) -> list[Occurrence]:
            occurrences = noted_occurrences(documents[paper], self._lexicon)
            for number, o in enumerate(occurrences, starts[paper]):
                o.why, o.doubt = decided.explained.get(number, ("", 0.0))
            return occurrences

        def of_group(group: int) -> list[Occurrence]:
            numbers = members[ends[group] - sizes[group] : ends[group]]
            pairs = zip(numbers.tolist(), paper_of[numbers].tolist(), strict=True)
            return [documents[paper].occurrences[n - starts[paper]] for n, paper in pairs]

        for paper, document in enumerate(documents):
            document.stamp = decided.stamps[paper]
            document.occurrences = Postponed(decided.counts[paper], of_paper, paper)
        self._groups = [Postponed(size, of_group, n) for n, size in enumerate(sizes.tolist())]
