"""Precision, recall and F1 of each measure, and how far the confidences can be trusted."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kg.evaluate.comparison import Comparison
from kg.extract.calibration import Fact
from kg.records import Extraction

BANDS = 5


@dataclass(frozen=True, slots=True)
class Score:
    """In percent."""

    precision: float
    recall: float
    f1: float
    labelled: int

    @classmethod
    def of(cls, right: int, said: int, labelled: int) -> "Score":
        shares = (right, said), (right, labelled), (2 * right, said + labelled)
        precision, recall, f1 = (percent(*share) for share in shares)
        return cls(precision, recall, f1, labelled)


@dataclass(frozen=True, slots=True)
class Band:
    """The facts of one kind whose confidence is from `least` to a fifth more."""

    least: float
    facts: int
    claimed: float  # their mean confidence, in percent
    right: float  # in percent


def scores(comparisons: Iterable[Comparison]) -> dict[str, Score]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for paper in comparisons:
        for measure, facts in paper.true.items():
            said, true = set(paper.said[measure]), set(facts)
            counts[measure].update(right=len(said & true), said=len(said), labelled=len(true))
    if not counts["baselines"]["labelled"]:
        del counts["baselines"]
    return {measure: Score.of(**count) for measure, count in counts.items()}


def reliability(comparisons: Iterable[Comparison]) -> dict[Fact, list[Band]]:
    judged: dict[Fact, dict[int, list[tuple[float, bool]]]] = defaultdict(lambda: defaultdict(list))
    for paper in comparisons:
        for fact, stated in _confidences(paper.found).items():
            for confidence, right in zip(stated, paper.verdicts[fact], strict=True):
                if right is not None:
                    band = min(int(confidence * BANDS), BANDS - 1)
                    judged[fact][band].append((confidence, right))
    return {
        fact: [_band(number / BANDS, bands[number]) for number in sorted(bands)]
        for fact, bands in judged.items()
    }


def percent(part: float, whole: int) -> float:
    return round(100 * part / whole, 1) if whole else 0.0


def _band(least: float, judged: Sequence[tuple[float, bool]]) -> Band:
    claimed, right = (percent(sum(column), len(judged)) for column in zip(*judged, strict=True))
    return Band(least, len(judged), claimed, right)


def _confidences(found: Extraction) -> dict[Fact, list[float]]:
    return {
        "entity": [entity.confidence for entity in found.entities],
        "role": [entity.role_confidence for entity in found.entities],
        "sentence": [sentence.confidence for sentence in found.sentences],
        "relation": [relation.confidence for relation in found.relations],
        "value": [result.value_confidence for result in found.results],
        "part": [confidence for result in found.results for *_, confidence in result.parts()],
    }
