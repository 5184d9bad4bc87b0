import random

import pytest

from kg.graph.word_vectors import WordVectors
from kg.records import Paper

SUBJECTS = [
    "robot arm grasp gripper torque joint".split(),
    "verb noun parser clause tag word".split(),
]


@pytest.mark.heavy
def test_words_of_one_subject_end_up_nearer_than_words_of_two(tmp_path):
    pytest.importorskip("torch")
    from kg.train.word_vectors import train_word_vectors

    chance = random.Random(0)

    def text(n, sentences):
        return " ".join(
            " ".join(chance.sample(SUBJECTS[n % 2], 2)).title() + "." for _ in range(sentences)
        )

    papers = [Paper(str(n), text(n, 1), text(n, 3)) for n in range(80)]
    train_word_vectors(papers, tmp_path / "vectors.npz", width=16, epochs=20, batch=8)
    robot, grasp, parser = WordVectors(tmp_path / "vectors.npz").of_texts(
        ["robot", "grasp", "parser"]
    )
    assert robot @ grasp > robot @ parser + 0.3
