"""How alike papers are in their words, to tell apart the entities that share a name."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kg.graph.arrays import Floats
from kg.link.names.documents import Document
from kg.link.names.occurrences import Occurrence

LEAST_LIKENESS = 0.6  # of papers on like subjects
_STEM = re.compile(r"([a-z]{3,6})[a-z]*")
_PAPERS_FOR_RARITY, _PAPERS_IN_A_PROFILE = 1000, 16
# The affinity of the papers that share a rare name: as a rule, and the most that is asked for.
_USUAL_COHESION, _MOST_COHESION = 0.1, 0.15
_STEM_COUNT = np.dtype([("stem", "<u4"), ("count", "<u2")])
_LETTER_VALUES = 32 ** np.arange(6)  # a stem is a number, with five bits for each letter


class Vector(NamedTuple):
    stems: NDArray[np.uint32]  # in order
    weights: Floats


_NOTHING = Vector(np.zeros(0, np.uint32), np.zeros(0))


def sample(documents: Iterable[Document], size: int) -> list[Document]:
    """Returns some papers by a hash of the id, so that added papers hardly change the choice."""
    return sorted(documents, key=attrgetter("lot"))[:size]


@dataclass(slots=True)
class Profile:
    """A sample of some papers, and the mean of its vectors."""

    documents: list[Document] = field(default_factory=list)
    mean: Vector = _NOTHING

    @property
    def cohesion(self) -> float | None:
        """Returns the affinity of its papers with each other, or None if they are too few."""
        size = len(self.documents)
        return (affinity(self.mean, self.mean) * size - 1) / (size - 1) if size > 2 else None


class PaperVectors:
    """TF-IDF vectors of title and abstract, made only for the papers that are asked about."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.papers = len(documents)
        self._documents = documents
        self._vectors: dict[Document, Vector] = {}

    def profile(self, occurrences: Iterable[Occurrence]) -> Profile:
        chosen = sample(dict.fromkeys(o.document for o in occurrences), _PAPERS_IN_A_PROFILE)
        if not chosen:
            return Profile()
        if len(chosen) == 1:
            return Profile(chosen, self.vector(chosen[0]))
        stems, weights = map(np.concatenate, zip(*map(self.vector, chosen), strict=True))
        distinct, places = np.unique(stems, return_inverse=True)
        mean = np.bincount(places, weights * (1 / len(chosen))).astype(float)
        return Profile(chosen, Vector(distinct, mean))

    def closeness(self, document: Document, profile: Profile) -> float:
        """Returns a paper's affinity with the other papers of a profile."""
        mean, size = affinity(self.vector(document), profile.mean), len(profile.documents)
        if size > 1 and document in profile.documents:
            return max(mean * size - 1, 0) / (size - 1)
        return mean

    def likeness(self, ours: Iterable[Occurrence], theirs: Iterable[Occurrence]) -> float:
        """Returns the affinity of two sets of papers, as a share of that within the closer set.

        So the papers behind a name that every field uses need not be on one subject.
        """
        profiles = self.profile(ours), self.profile(theirs)
        known = [cohesion for each in profiles if (cohesion := each.cohesion) is not None]
        within = min(max(known, default=_USUAL_COHESION), _MOST_COHESION)
        return affinity(profiles[0].mean, profiles[1].mean) / within if within > 0 else 0.0

    def vector(self, document: Document) -> Vector:
        if document not in self._vectors:
            counted, (rarity, unseen) = _stems(document), self._rarity
            weights = _weights_of(counted["stem"], rarity, unseen) * np.sqrt(
                counted["count"], dtype=float
            )
            kept = weights > 0
            length = math.hypot(*weights.tolist())
            self._vectors[document] = Vector(counted["stem"][kept], weights[kept] / length)
        return self._vectors[document]

    @cached_property
    def _rarity(self) -> tuple[Vector, float]:
        """Returns the weight of each stem, and that of one which the sample lacks."""
        chosen = sample(self._documents, _PAPERS_FOR_RARITY)
        every = np.concatenate([_stems(document)["stem"] for document in chosen])
        stems, counts = np.unique(every, return_counts=True)
        total = len(chosen) + 1
        weights = [math.log(total / n) if n < 3 or 4 * n < total else 0.0 for n in counts.tolist()]
        return Vector(stems, np.array(weights)), math.log(total)


def affinity(one: Vector, other: Vector) -> float:
    """Returns the mean cosine between the papers behind two vectors: about 0.02 if unrelated."""
    products = one.weights * _weights_of(one.stems, other, 0.0)
    return math.fsum(products[products > 0].tolist())  # exact, and so the same on any processor


def _weights_of(stems: NDArray[np.uint32], vector: Vector, missing: float) -> Floats:
    if not len(vector.stems):
        return np.full(len(stems), missing)
    places = vector.stems[:-1].searchsorted(stems)
    return np.where(vector.stems[places] == stems, vector.weights[places], missing)


def _stems(document: Document) -> NDArray[np.void]:
    """Returns the stems of the title and the abstract in order, with how often each occurs."""

    def count() -> bytes:
        paper = document.paper
        found = np.array(_STEM.findall(f"{paper.title} {paper.abstract}".lower()), "S6")
        numbers = (found.view(np.uint8).reshape(-1, 6) & 31) @ _LETTER_VALUES
        stems, counts = np.unique(numbers, return_counts=True)
        rows = np.empty(len(stems), _STEM_COUNT)
        rows["stem"], rows["count"] = stems, np.minimum(counts, 0xFFFF)
        return rows.tobytes()

    return np.frombuffer(document.noted("stems", count), _STEM_COUNT)
