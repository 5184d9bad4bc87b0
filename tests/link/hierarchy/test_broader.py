from dataclasses import replace

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.link.papers import each, known, linked, node, paper, parents


@pytest.mark.parametrize(
    ("entity", "above"),
    [
        ("Mu QLoRA", "low-rank adaptation"),
        ("Tu multi-turn jailbreak defense", "jailbreak defense"),
        ("Tu multilingual QA", "question answering"),
        ("Mn Twisted Knowledge Distillation|TwiKD", "knowledge distillation"),
        ("Ou Qwen3-77B", "Qwen3"),
        ("Ou ViT-77B", "Vision Transformers"),
    ],
)
def test_a_name_is_placed_by_the_thesaurus_its_words_or_its_family(entity, above):
    graph = known(each(entity))
    assert above.lower() in map(str.lower, parents(graph, node(graph, "p0")))


@pytest.mark.parametrize(
    "entity",
    [
        "Mu loosely supervised learning",
        "Mu fine-tuning-free sketchwork",
        "Mu sketchwork without knowledge distillation",
        "Du Tiny Object Detection Set",
        "Mu semantic sketchwork",
    ],
)
def test_words_that_only_look_like_a_parent_place_nothing(entity):
    assert node(known(each(entity)), "p0").broader == ()


def test_a_coined_name_is_placed_by_what_its_paper_calls_it():
    written, found = paper("p0", "Mn Zorb")
    text = written.abstract[:-1] + ", a knowledge distillation method combining pruning and RAG."
    graph = known([(replace(written, abstract=text), found)])
    assert parents(graph, node(graph, "p0")) == ["knowledge distillation"]


def test_without_a_thesaurus_a_term_of_several_papers_is_a_parent():
    graph = linked(each("Mu acid catalysis", "Mu acid catalysis", "Mu chiral acid catalysis"))
    assert parents(graph, node(graph, "p2")) == ["acid catalysis"]


WORDS = st.sampled_from(["GPT", "4", "mini", "ViT", "B", "graph", "pruning", "sparse", "LLM"])
ENTITY = st.tuples(
    st.sampled_from(["Mu", "Ou", "On", "Du"]), st.lists(WORDS, min_size=1, max_size=3)
)


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.lists(ENTITY, max_size=12))
def test_the_hierarchy_has_no_loop_and_holds_every_family(entities):
    nodes = known(each(*(f"{kind} {' '.join(words)}" for kind, words in entities))).nodes
    upward = nx.DiGraph([(id, parent) for id in nodes for parent in nodes[id].broader])
    assert nx.is_directed_acyclic_graph(upward) and set(upward) <= set(nodes)
    assert all(each.variant_of in (None, *each.broader) for each in nodes.values())
