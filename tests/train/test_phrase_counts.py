import numpy as np

from kg.extract.phrases import PhraseTable, word_hash
from kg.train.phrase_counts import count_phrases


def test_a_term_that_papers_repeat_is_graded_above_a_stock_phrase(tmp_path):
    text = "Beam search is slow. Recent years changed beam search."
    count_phrases([text] * 5 + ["Zorblax is new."]).save(tmp_path / "phrases.npz")
    table = PhraseTable.load(tmp_path / "phrases.npz")
    term, stock, coined = (
        table.features(np.array([*map(word_hash, w.split())], np.uint32))
        for w in ("beam search", "recent years", "Zorblax")
    )
    assert term[0, 1] > stock[0, 1] > 0
    assert not coined.any()
