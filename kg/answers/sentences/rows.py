"""The rows of `kg ask gaps` and `kg ask findings`: one for each thing that papers say."""

from itertools import groupby
from operator import itemgetter

from kg.answers.sentences.grouping import same_sentences
from kg.answers.sentences.substance import is_definite, states_something
from kg.rdf.rows import Row, Rows

_CITED = ("year", "paper", "title", "sentence", "confidence")


def grouped(sentences: Rows, limit: int) -> tuple[Rows, int]:
    """Returns up to `limit` groups of each kind of sentence, and how many groups were cut.

    A group is the row of its heading, with its count of `papers` and the rest under `alike`.
    """
    rows, cut = Rows([*sentences.columns, "papers", "alike"], []), 0
    for _, of_kind in groupby(sentences, itemgetter("kind")):
        telling = [row for row in of_kind if states_something(row["sentence"])]
        telling.sort(key=lambda row: not is_definite(row["sentence"]))
        groups = same_sentences(*([row[c] for row in telling] for c in ("sentence", "paper")))
        kept = groups[: limit or None]
        rows.extend(_row([telling[index] for index in group]) for group in kept)
        cut += len(groups) - len(kept)
    return rows, cut


def _row(group: list[Row]) -> Row:
    alike = [{column: row[column] for column in _CITED} for row in group[1:]]
    return {**group[0], "papers": len({row["paper"] for row in group}), "alike": alike}
