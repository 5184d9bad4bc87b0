import pytest

from tests.link.papers import each, families, labels, linked


def test_sizes_and_versions_are_nodes_under_their_family():
    graph = linked(each("Ou Qwen3-8B", "Ou Qwen3", "Ou Qwen"))
    assert families(graph) == {"Qwen3-8B": "Qwen3", "Qwen3": "Qwen"}


@pytest.mark.parametrize(
    ("variant", "family"),
    [
        ("Du CIFAR-10-C", "Du CIFAR-10"),
        ("Du SWE-bench Verified", "Du SWE-bench"),
        ("Du MATH-500", "Du MATH"),
        ("Du Tiny ImageNet", "Du ImageNet"),
        ("Ou BERT-base", "Ou BERT"),
        ("Ou YOLOv8", "Ou YOLO"),
        ("Ou GPT-4o-mini", "Ou GPT-4o"),
        ("Ou DeepSeek-R1", "Ou DeepSeek"),
        ("Ou Llama-3.1-8B-Instruct", "Ou Llama 3.1"),
        ("Mu RAFT++", "Mu RAFT"),
        ("Eu ROUGE-L", "Eu ROUGE"),
    ],
)
def test_a_variant_joins_the_nearest_family_there_is(variant, family):
    assert families(linked(each(variant, family))) == {variant[3:]: family[3:]}


@pytest.mark.parametrize(
    "entities",
    [
        ("Ou LLM agents", "Ou LLM"),
        ("Mn LoRA-GT", "Mu LoRA"),
        ("Eu CLIP Score", "Ou CLIP"),
        ("Ou MiMo-V2", "Mu MIMO"),
        ("Mu Text2SQL", "Mu Text"),
        ("Du CIFAR-100", "Du CIFAR-10"),
        ("Mu STAR-2", "Mn STAR"),
    ],
)
def test_a_shared_start_alone_makes_no_variant(entities):
    graph = linked(each(*entities))
    assert entities[1][3:] not in families(graph).values()


def test_two_variants_imply_a_family_that_no_paper_names():
    graph = linked(each("Ou Qwen3-8B", "Ou Qwen3-4B", "Ou Qwen2.5-7B"))
    assert families(graph) == {
        "Qwen3-8B": "Qwen3",
        "Qwen3-4B": "Qwen3",
        "Qwen3": "Qwen",
        "Qwen2.5-7B": "Qwen",
    }


def test_one_variant_implies_none():
    assert labels(linked(each("Ou Qwen3-8B"))) == ["Qwen3-8B"]


def test_variants_vote_on_the_type_of_their_family():
    graph = linked(each("Mu GPT", "Ou GPT-2", "Ou GPT-3"))
    assert graph.nodes["entity/gpt"].type == "Model"


def test_a_line_of_models_with_versions_is_under_its_family():
    graph = linked(each("Ou Claude", "Ou Claude Opus 4", "Ou Claude Opus 4.5"))
    assert families(graph)["Claude Opus"] == "Claude"
