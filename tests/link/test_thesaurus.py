import pytest

from kg.graph.snapshot import Snapshot
from kg.graph.storing.whole import write_snapshot
from tests.link.papers import FILLER, each, known, labels, node, paper

SPEECH = "We transcribe spoken audio from many speakers with acoustic models."
ATTACKS = "Adversarial prompts jailbreak aligned chat models and bypass their safety guardrails."


@pytest.mark.parametrize(
    ("entity", "id"),
    [
        ("Mu SFT", "supervised-fine-tuning"),
        ("Mu Supervised Finetuning", "supervised-fine-tuning"),
        ("Mu GRPO", "group-relative-policy-optimization"),
        ("Mn Low-Rank Adaptation|LoRA", "low-rank-adaptation"),
        ("Du MS COCO", "coco"),
        ("Du COCO dataset", "coco"),
        ("Tu large language model reasoning", "llm-reasoning"),
        ("Eu Gaussian Error Linear Unit", "gaussian-error-linear-unit"),
        ("Mu Gaussian Error Linear Unit|GELU", "gelu"),
    ],
)
def test_one_paper_is_enough_for_a_concept_s_id(entity, id):
    assert node(known(each(entity)), "p0").id == f"entity/{id}"


def test_a_paper_s_own_definition_wins():
    own = paper("p0", "Mu sparse feature transport|SFT", about=SPEECH)
    graph = known([own, paper("p1", "Mu SFT", about=ATTACKS), *FILLER])
    assert [node(graph, id).label for id in ("p0", "p1")] == [
        "sparse feature transport",
        "supervised fine-tuning",
    ]


@pytest.mark.parametrize("entity", ["Tu math", "Du CNN", "Dn CLIP", "Mn DROPOUT"])
def test_another_thing_of_the_same_name_takes_no_concept_s_id(entity):
    graph = known(each(entity))
    assert node(graph, "p0").id not in graph.thesaurus.concepts


def test_context_settles_an_ambiguous_name():
    papers = [paper("a", "Tu ASR", about=SPEECH), paper("b", "Eu ASR", about=ATTACKS), *FILLER]
    graph = known(papers)
    assert node(graph, "a").label == "automatic speech recognition"
    assert node(graph, "b").label == "attack success rate"


def test_the_thesaurus_s_type_outweighs_a_slip():
    assert node(known(each("Du DALL-E 3")), "p0").type == "Model"


def test_a_letter_stays_on_its_side_of_a_version():
    graph = known(each("Ou GPT o4-mini", "Ou GPT-4o-mini"))
    assert node(graph, "p0") != node(graph, "p1")


def test_generic_words_and_symbols_are_no_entities():
    assert labels(known(each("Cu Σ^-1μ", "Eu speed", "Cu κ_p", "Eu Overall score"))) == []
    names = ["Mn MIRAGE", "Eu R^2", "Ou π_0", "Mu A*", "Ou T5"]
    assert all(linked.nodes for linked in known(each(*names)).papers)


def test_a_stored_graph_answers_to_every_name_and_its_id(tmp_path):
    write_snapshot(known(each("Mu Group Relative Policy Optimization")), tmp_path / "graph")
    with Snapshot(tmp_path / "graph") as graph:
        [grpo] = graph.find("GRPO")
        assert graph.find("entity/grpo") == [grpo]
        above = graph.node(grpo.broader[0])
        assert above.unnamed and graph.narrower(above.id) == [grpo]
        assert not graph.find("LoRA") and graph.thesaurus().find("LoRA")


@pytest.mark.parametrize(
    ("title", "name", "is_origin"),
    [
        ("Retrieval-Augmented Generation for Riddles", "retrieval-augmented generation|RAG", True),
        ("Tides and retrieval-augmented generation", "retrieval-augmented generation|RAG", False),
        ("Teaching riddles", "Group Relative Policy Optimization|GRPO", True),
        ("Faster riddles with KV caching", "KV caching", False),
    ],
)
def test_a_well_known_thing_has_an_origin_only_where_a_paper_announces_it(title, name, is_origin):
    graph = known([paper("p0", f"Mn {name}", title=title)])
    assert node(graph, "p0").id in graph.thesaurus.concepts
    assert bool(node(graph, "p0").introduced_by) == is_origin


def test_a_paper_is_no_origin_of_what_many_used_the_year_before():
    name = "Group Relative Policy Optimization|GRPO"
    users = [paper(f"u{n}", f"Mu {name}", year=2025) for n in range(3)]
    assert not node(known([*users, paper("late", f"Mn {name}", year=2026)]), "u0").introduced_by
