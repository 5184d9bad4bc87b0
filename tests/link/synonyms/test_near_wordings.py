"""Wordings that are one name only in papers on like subjects."""

import pytest

from tests.link.papers import FILLER, READING, ROBOTS, linked, node, paper


def about(subject, entity, papers=3):
    return [paper(f"{entity} {n}", entity, about=subject, title="") for n in range(papers)]


def are_one(first, second):
    graph = linked([*first, *second, *FILLER])
    return node(graph, first[0][0].id) == node(graph, second[0][0].id)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Tu motion generation", "Tu motion synthesis"),
        ("Tu robot manipulation", "Tu robotic manipulation"),
        ("Cu reward sparsity", "Cu sparse rewards"),
        ("Eu memory usage", "Eu memory footprint"),
    ],
)
def test_a_rewording_joins_on_one_subject_and_not_across_two(one, other):
    assert are_one(about(ROBOTS, one), about(ROBOTS, other))
    assert not are_one(about(ROBOTS, one, 9), about(READING, other, 1))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Tu domain generalization", "Tu domain generation"),
        ("Cu mode collapse", "Cu modality collapse"),
        ("Tu image and video generation", "Tu image-to-video generation"),
        ("Tu text-to-image retrieval", "Tu image-to-text retrieval"),
        ("Tu face detection", "Tu face recognition"),
        ("Mu kernel ridge regression", "Mu ridge regression"),
        ("Mu Gaussian splatting", "Mu Gaussians"),
        ("Ou GPT-4o mini", "Ou GPT-4o"),
        ("Ou generative adversarial networks|GANs", "Ou generative networks"),
    ],
)
def test_one_subject_does_not_make_two_things_one(one, other):
    subject = f"{ROBOTS} Kernel splatting is mini and adversarial."
    assert not are_one(about(subject, one, 6), about(subject, other))
