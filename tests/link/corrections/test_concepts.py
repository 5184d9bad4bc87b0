import pytest

from kg.errors import KgError
from kg.graph.records import OwnTopic
from kg.link.corrections.concepts import chosen_thesaurus
from kg.link.corrections.rules import parse_corrections
from tests.link.papers import each, known, labels, node, parents


def test_a_concept_is_added_with_its_synonyms_under_one_that_comes_later():
    rules = """
        [[concept]]
        name = "Zorb"
        synonyms = ["zorbing"]
        broader = "ball games"
        [[concept]]
        name = "ball games"
    """
    graph = known(each("Mn Zorb", "Mu zorbing"), rules)
    zorb = node(graph, "p0")
    assert zorb == node(graph, "p1")
    assert (zorb.type, zorb.introduced_by) == ("Method", "paper/p0")
    assert parents(graph, zorb) == ["ball games"]


@pytest.mark.parametrize(("broader", "above"), [('"pruning"', ["pruning"]), ("[]", [])])
def test_a_concept_is_moved(broader, above):
    graph = known(each("Mu LoRA"), f'[[concept]]\nname = "LoRA"\nbroader = {broader}')
    assert parents(graph, node(graph, "p0")) == above


def test_two_concepts_become_one():
    graph = known(each("Mu DoRA", "Mu QLoRA"), '[[concept]]\nname = "DoRA"\nsynonyms = "QLoRA"')
    assert node(graph, "p0") == node(graph, "p1")


@pytest.mark.parametrize("kind", ["drop_concept", "drop"])
def test_what_was_under_a_dropped_concept_moves_up(kind):
    graph = known(each("Mu DoRA", "Mu LoRA"), f'[[{kind}]]\nname = "low-rank adaptation"')
    assert "low-rank adaptation" not in labels(graph) and not graph.warnings
    assert "parameter-efficient fine-tuning" in parents(graph, node(graph, "p0"))


def test_what_was_under_a_merged_concept_follows_it():
    graph = known(each("Mu DoRA", "Mu LoRA", "Mu Zorb"), '[[merge]]\nname = "LoRA"\ninto = "Zorb"')
    assert parents(graph, node(graph, "p0")) == ["Zorb"]


def test_a_generic_word_can_be_made_a_concept():
    assert labels(known(each("Eu speed"), '[[concept]]\nname = "speed"')) == ["speed"]


def test_outside_iris_and_own_topics():
    rules = """
        [[identify]]
        name = "low-rank adaptation"
        iri = "<https://example.org/lora>"
        [[topic]]
        label = "cheap tuning"
        names = ["LoRA"]
        words = "frozen weights"
    """
    graph = known(each("Mu DoRA"), rules)
    assert graph.nodes["entity/low-rank-adaptation"].same_as == ("https://example.org/lora",)
    assert graph.own_topics == [OwnTopic("cheap tuning", ("LoRA",), ("frozen weights",))]
    assert not graph.warnings


def test_another_thesaurus_or_none(tmp_path):
    (tmp_path / "own.tsv").write_text("label\ncatalysis\n")
    for use, ids in [("own.tsv", ["entity/catalysis"]), ("none", [])]:
        rules = parse_corrections(f'[thesaurus]\nuse = "{use}"')
        assert list(chosen_thesaurus(rules, tmp_path).concepts) == ids


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ('[[concept]]\nname = "a"\nbroader = "prunning"', 'line 1: .* Did you mean "pruning"'),
        ('[[concept]]\nname = "PEFT"\nbroader = "LoRA"', "line 1: .* is under "),
        ('[[identify]]\nname = "a"\niri = "Q42"', 'line 3: "Q42" is no full IRI'),
        ('[[identify]]\nname = "a"\niri = "http://a/> <b"', "line 3: .* is no full IRI"),
        ('[[topic]]\nlabel = "a"', "line 1: .* needs names"),
    ],
)
def test_a_mistake_names_its_line(rules, message):
    with pytest.raises(KgError, match=message):
        known([], rules)
