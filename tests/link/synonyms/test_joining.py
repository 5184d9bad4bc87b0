from itertools import pairwise

import pytest

from tests.link.papers import each, labels, linked, node


@pytest.mark.parametrize(
    "entities",
    [
        ("Du ImageNet", "Du ImageNet dataset"),
        ("Eu F1", "Eu F1 score"),
        ("Mu attention", "Mu attention mechanisms"),
        ("Ou LLM agents", "Ou LLM-based agent"),
        ("Eu computation cost", "Eu computational cost"),
        ("Tu image compression", "Tu compression of images"),
        ("Ou Claude 3 Opus", "Ou Claude Opus 3"),
        ("Du AIME 2024", "Du AIME'24"),
        ("Ou vision-language models|VLMs", "Ou visual language model|VLM"),
        ("Tu explainable AI|XAI", "Tu explainable artificial intelligence|XAI"),
        ("Cu loss landscape|loss surface", "Cu loss surface", "Cu loss landscape"),
        ("Eu linear convergence", "Eu linear convergence rate"),
        ("Tu text-to-motion", "Tu text-to-motion generation"),
        ("Du Colossal Clean Crawled Corpus|C4", "Du C4"),
    ],
    ids=lambda entities: entities[1],
)
def test_wordings_of_one_name_are_one_node(entities):
    assert len(linked(each(*entities)).nodes) == 1


@pytest.mark.parametrize(
    "entities",
    [
        ("Tu language modeling", "Ou language models"),
        ("Tu classification", "Ou classification models"),
        ("Mu active learning", "Mu action learning"),
        ("Ou CLIP", "Mu clipping"),
        ("Tu structured prediction", "Tu structure prediction"),
        ("Tu automated machine learning", "Tu machine learning"),
        ("On Relation Networks|RNs|neural networks", "Ou neural networks"),
        ("Tu patch selection", "Tu batch selection"),
        ("Tu image-to-3D", "Tu 3D-to-image"),
        ("Tu texture deblurring|deblurring", "Tu deblurring"),
        ("Ou Mistral-7B-Instruct|Mistral", "Ou Mistral"),
        ("Ou pixel-space diffusion|diffusion models", "Ou diffusion models"),
        ("Tu multimodal knowledge editing|MKE", "Tu multilingual knowledge editing|MKE"),
        ("Mu test-time adaptation|TTA", "Mu test-time augmentation|TTA"),
        ("Mu LLM-based evaluation", "Tu LLM evaluation"),
        ("Mu automatic prompt engineering", "Mu prompt engineering"),
        ("Eu entropy rate", "Eu entropy"),
        ("Eu false positive rate", "Eu false positives"),
        ("Mu feature module", "Mu feature modulation"),
        ("Ou multimodal language models|MLLMs", "Ou multimodal models|MLLMs"),
    ],
    ids=lambda entities: entities[0],
)
def test_near_names_of_other_things_stay_apart(entities):
    assert len(linked(each(*entities)).nodes) == 2


def test_an_abbreviation_inside_a_name_is_spelt_out():
    graph = linked(
        each("Tu question answering|QA", "Tu biomedical QA", "Tu biomedical question answering")
    )
    assert node(graph, "p1") == node(graph, "p2") != node(graph, "p0")


@pytest.mark.parametrize(
    ("defined", "plain"),
    [
        ("Ou residual network|ResNet-50", "Ou residual network"),
        ("Ou vision transformers|ViT-S", "Ou vision transformers|ViT"),
        ("Eu mean average precision|mAP@50", "Eu mean average precision|mAP"),
        ("Tu legal reasoning|legal AI", "Tu legal reasoning"),
    ],
)
def test_a_version_or_a_neighbour_in_brackets_is_no_abbreviation(defined, plain):
    short = defined.split("|")[1]
    graph = linked(each(defined, *[plain] * 3, *[defined[:3] + short] * 4))
    assert node(graph, "p4") != node(graph, "p1")


def test_initials_stand_for_the_name_that_they_spell_and_not_for_a_longer_one():
    both = "Mu reinforcement learning with verifiable rewards|RLVR|reinforcement learning|RL"
    graph = linked(each(both, "Mu reinforcement learning with verifiable rewards|RLVR"))
    assert "RL" not in node(graph, "p1").spellings


def test_a_chain_of_aliases_does_not_glue_its_ends():
    names = ["answer quality", "reply merit", "output worth", "token value"]
    aliases = [f"Eu {a}|{b}" for a, b in pairwise(names)]
    graph = linked(each(*(f"Eu {name}" for name in names), *aliases, *aliases))
    assert node(graph, "p0") != node(graph, "p3")


def test_a_common_name_is_not_merged_because_a_few_papers_use_it_loosely():
    graph = linked(
        each(
            *["Ou large language models"] * 60,
            *["Ou large language models|language models"] * 3,
            *["Ou language models"] * 5,
        )
    )
    assert labels(graph) == ["language models", "large language models"]
    assert node(graph, "p0").spellings == ()


def test_what_one_paper_was_misread_to_call_a_thing_is_no_spelling_of_it():
    graph = linked(each("Ou neural networks|piecewise linear maps", *["Ou neural networks"] * 2))
    assert node(graph, "p1").spellings == ()


def test_an_abbreviation_that_one_paper_uses_loosely_glues_no_names_together():
    defined, loose = "Mu self-supervised learning|SSL", "Mu masked pre-training|SSL"
    graph = linked(each(defined, "Mu masked pre-training", loose, defined, defined, "Mu SSL"))
    assert node(graph, "p0") != node(graph, "p1")
