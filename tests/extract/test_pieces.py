import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.extract.model_folder import SHIPPED, VOCABULARY
from kg.extract.pieces import FEATURES, SEP, WINDOW, PieceSplitter, windows
from kg.extract.text import PaperText


@pytest.fixture(scope="module")
def split():
    return PieceSplitter(SHIPPED)


@given(title=st.integers(0, 700), abstract=st.integers(1, 1500))
def test_windows_fit_the_encoder_and_hold_every_piece(split, title, abstract):
    pieces = split(PaperText.of("word " * title, "text " * abstract))
    cut = windows(pieces)
    assert max(len(window.features) for window in cut) <= WINDOW
    assert set(np.concatenate([window.pieces for window in cut])) == {-1, *range(len(pieces))}


@given(title=st.text(max_size=30), abstract=st.text(max_size=80))
def test_any_text_gives_features_that_the_tables_have(split, title, abstract):
    features = split(PaperText.of(title, abstract)).features
    assert ((features >= 0) & (features < list(FEATURES.values()))).all()


def test_a_marker_in_a_paper_is_only_text(split):
    assert SEP not in split(PaperText.of("", "BERT puts [SEP] between texts.")).features[:, 0]


def test_no_piece_stands_twice_in_the_shipped_vocabulary():
    """A piece's line is its row in the weights, so an edit of the file changes what is read."""
    pieces = (SHIPPED / VOCABULARY).read_text(encoding="utf-8").splitlines()
    assert len(pieces) == len(set(pieces))
