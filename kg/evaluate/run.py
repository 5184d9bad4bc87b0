"""A model's extractions of labelled papers, made as a build makes them."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from kg.evaluate.as_read import as_read
from kg.evaluate.comparison import Comparison, compare
from kg.evaluate.labels import Labelled
from kg.progress import Progress
from kg.workers import extract_all


def compare_model(
    labelled: Sequence[Labelled], model: Path | None, jobs: int | None, progress: Progress
) -> list[Comparison]:
    read = [as_read(paper) for paper, _ in labelled]
    texts = ((paper.title, paper.abstract) for paper in read)
    comparisons = []
    with (
        progress.stage("Scoring", len(read)) as advance,
        closing(extract_all(texts, model=model, jobs=jobs)) as extractions,
    ):
        for labels, paper, found in zip(labelled, read, extractions, strict=True):
            comparisons.append(compare(labels, (paper, found)))
            advance()
    return comparisons
