import numpy as np

from kg.graph.word_vectors import shipped_vectors, terms


def test_pairs_do_not_cross_stop_words_or_punctuation():
    assert terms("Graphs of neural networks, loss") == [
        *("graph", "neural", "network", "loss"),
        "neural network",
    ]


def test_texts_on_one_subject_are_nearer_than_others():
    texts = ["speech recognition", "transcribing spoken audio", "convex optimization"]
    speech, audio, convex = shipped_vectors().of_texts(texts)
    assert np.isclose(speech @ speech, 1)
    assert speech @ audio > speech @ convex + 0.3


def test_a_text_with_no_known_word_has_no_direction():
    assert not shipped_vectors().of_text("the qzxv").any()
    assert shipped_vectors().of_texts([]).shape == (0, 256)
