import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.extract.layout import BUCKETS, GROUPS, MEASURES, VALUE_GROUP, layout
from kg.extract.model_folder import SHIPPED
from kg.extract.pieces import PieceSplitter, windows
from kg.extract.text import PaperText

TEXT = "It scores 61.2, 70.4 and 88.9 on ARC, Big Bench (BB) and MMLU, respectively."
ANCHORS = dict.fromkeys(("61.2", "70.4", "88.9"), VALUE_GROUP) | dict.fromkeys(
    ("ARC", "Big Bench", "BB", "MMLU"), GROUPS["Dataset"]
)


@pytest.fixture(scope="module")
def laid_out():
    pieces = PieceSplitter(SHIPPED)(PaperText.of("", TEXT))
    (window,) = windows(pieces)
    rows = window.pieces.tolist()

    def of(names):
        spans = [pieces.between(TEXT.index(n), TEXT.index(n) + len(n)) for n in names]
        edges = np.array([(rows.index(span[0]), rows.index(span[-1])) for span in spans])
        groups = np.array([ANCHORS[name] for name in names])
        return layout(window, edges, np.zeros(len(names), int), groups)

    return of


@pytest.mark.parametrize("measure", ["lists", "turns"])
def test_a_number_matches_the_name_at_its_place_and_an_abbreviation_takes_none(laid_out, measure):
    buckets = laid_out(list(ANCHORS)).buckets[:3, 3:, list(MEASURES).index(measure)]
    assert (buckets == buckets[0, 0]).tolist() == [
        [True, False, False, False],
        [False, True, True, False],
        [False, False, False, True],
    ]


@given(st.permutations(list(ANCHORS)), st.integers(1, len(ANCHORS)))
def test_the_order_of_the_anchors_changes_nothing(laid_out, shuffled, count):
    names = shuffled[:count]
    ordered = sorted(names, key=TEXT.index)
    at = [ordered.index(name) for name in names]
    ours, theirs = laid_out(names), laid_out(ordered)
    assert (ours.buckets == theirs.buckets[at][:, at]).all()
    assert (ours.surroundings == theirs.surroundings[at]).all()
    ends = np.cumsum(list(MEASURES.values()))
    assert ends[-1] == BUCKETS
    assert ((ends - list(MEASURES.values()) <= ours.buckets) & (ours.buckets < ends)).all()
