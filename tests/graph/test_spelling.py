import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.graph.spelling import name_key


@pytest.mark.parametrize(
    "spellings",
    [
        ("fine-tuning", "Fine Tuning", "finetuning", "fine‑tuning"),
        ("LLMs", "LLM", "llms"),
        ("policies", "policy"),
        ("confusion matrices", "confusion matrix"),
        ("inductive biases", "inductive bias"),
        ("Gaussian processes", "Gaussian process"),
        ("KV caches", "KV cache"),
        ("NEURAL NETWORKS", "neural network"),
        ("expectation maximisation", "Expectation-Maximization"),
        ("behaviour modelling", "behavior modeling"),
        ("nearest neighbours", "nearest neighbor"),
        ("dialogue centre", "dialog center"),
        ("de-noising", "denoising"),
        ("Fréchet distance", "Frechet distance", "Fr\\'echet distance"),
        ("β-VAE", "beta-VAE"),
        ("bird's-eye view", "bird eye view"),
        ("large language model (LLM) agents", "large language model agent"),
        ("LLaVA-v1.5", "LLaVA 1.5"),
        ("Gemini 2.0", "Gemini-2"),
        ("ImageNet 256×256", "ImageNet 256 x 256"),
        ("Ｑｗｅｎ３", "Qwen 3"),
    ],
    ids=lambda spellings: spellings[0],
)
def test_spellings_of_one_name_have_one_key(spellings):
    assert len(set(map(name_key, spellings))) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Llama-3-8B", "Llama-38B"),
        ("Qwen2.5", "Qwen25"),
        ("U-Net", "U-Net++"),
        ("C", "C#"),
        ("A", "A*"),
        ("MILs", "MILS"),
        ("L2", "L∞"),
        ("कम", "काम"),
        ("强化学习", "深度学习"),
        ("?", "!"),
    ],
)
def test_other_names_have_other_keys(one, other):
    assert name_key(one) != name_key(other)


@given(st.lists(st.text("abcdefghijklmnopqrstuvwxyz", min_size=1), min_size=1, max_size=4))
def test_separators_and_first_capitals_never_matter(words):
    assert name_key(" ".join(words)) == name_key("-".join(word.title() for word in words))
