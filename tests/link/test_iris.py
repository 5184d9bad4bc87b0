import pyoxigraph
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.graph.iris import LONGEST_SLUG, paper_id, slug
from kg.settings import DEFAULT_BASE
from tests.link.papers import ROBOTS, SAFETY, each, linked, node, paper


@pytest.mark.parametrize(
    ("entity", "id"),
    [
        ("Mu Reinforcement Learning", "reinforcement-learning"),
        ("Ou diffusion models", "diffusion-model"),
        ("Tu robotics", "robotics"),
        ("Du Cityscapes", "cityscapes"),
        ("Ou Llama-3.1-8B", "llama-3.1-8b"),
        ("Ou U-Net++", "u-net-plus-plus"),
        ("Eu pass@1", "pass-at-1"),
        ("Eu Fréchet distance", "frechet-distance"),
        ("Mu 强化学习", "强化学习"),
    ],
)
def test_an_id_is_readable(entity, id):
    assert list(linked(each(entity)).nodes) == [f"entity/{id}"]


@given(st.text(st.characters(exclude_categories=()), max_size=200))
def test_any_name_gives_a_valid_iri(name):
    assert 0 < len(slug(name)) <= LONGEST_SLUG
    for id in (f"entity/{slug(name)}", paper_id(name)):
        assert (
            pyoxigraph.NamedNode(DEFAULT_BASE + id).value.count("/") == DEFAULT_BASE.count("/") + 1
        )


def test_a_later_namesake_leaves_the_first_id_alone():
    first = paper("z", "Mn SAFE", about=SAFETY, year=2023)
    graph = linked([first, paper("a", "Mn SAFE", about=ROBOTS, year=2024)])
    assert node(graph, "z").id == node(linked([first]), "z").id == "entity/safe"
    assert node(graph, "a").id == "entity/safe_a"


def test_an_id_stays_when_the_plural_or_another_type_overtakes():
    before = linked(each("Ou world model"))
    after = linked(each("Ou world model", "Mu World Models", "Mu World Models"))
    assert list(before.nodes) == list(after.nodes)
