import pytest

from kg.link.corrections.rules import rule_text
from tests.link.papers import ROBOTS, SAFETY, each, families, labels, linked, node, paper

PAPERS = [
    paper(
        "a", "Mn GateTune", "Mb LoRA", "Eu accuracy", "Mu reinforcement learning|RL",
        about="It runs on Human-Eval.", relations=[(0, "outperforms", 1)],
        doi="10.1/x", key="gate25",
    ),
    paper("b", "Mu GateTune", "Mu LoRA", "Eu accuracy", "Mu RL", relations=[(0, "outperforms", 1)]),
    paper("c", "Mu adapters", "Du HumanEval", "Ou Qwen3", "Ou Qwen"),
]  # fmt: skip


def corrected(*rules, papers=PAPERS):
    graph = linked(papers, "\n".join(rules))
    assert not graph.warnings
    return graph


def test_merge_makes_one_node_under_the_label_of_its_target():
    merged = node(corrected(rule_text("merge", name="LoRA", into="adapters")), "a", 1)
    assert (merged.id, merged.label, merged.spellings) == ("entity/adapter", "adapters", ("LoRA",))


def test_merge_with_papers_moves_only_their_entities():
    graph = corrected(rule_text("merge", name="LoRA", into="adapters", papers=["b"]))
    assert node(graph, "b", 1) == node(graph, "c") != node(graph, "a", 1)


def test_merge_joins_two_coinages_of_one_name():
    papers = [paper("a", "Mn SAFE", about=SAFETY), paper("b", "Mn SAFE", about=ROBOTS)]
    rule = rule_text("merge", name="SAFE", papers=["b"], into="SAFE", into_paper="a")
    assert labels(corrected(rule, papers=papers)) == ["SAFE"]


def test_split_takes_a_paper_s_entity_into_a_new_node():
    graph = corrected(rule_text("split", name="RL", papers=["b"], label="representation learning"))
    assert node(graph, "b", 3).id == "entity/representation-learning"
    assert node(graph, "a", 3).label == "reinforcement learning"


def test_split_without_papers_takes_out_a_spelling_wherever_it_stands_alone():
    graph = corrected(rule_text("split", name="RL"))
    assert [node(graph, id, 3).label for id in "ab"] == ["reinforcement learning", "RL"]


def test_split_parts_names_that_differ_only_in_case():
    papers = each("Mu LoRA", "Mu LoRa", "Mu LoRa")
    assert labels(corrected(rule_text("split", name="LoRa"), papers=papers)) == ["LoRA", "LoRa"]


def test_rename_keeps_the_id_and_the_old_label_as_a_spelling():
    renamed = node(corrected(rule_text("rename", name="lora", label="Low-rank tuning")), "a", 1)
    assert (renamed.id, renamed.label) == ("entity/lora", "Low-rank tuning")
    assert renamed.spellings == ("LoRA",)


def test_a_rule_may_use_the_label_that_another_gave_wherever_it_stands():
    graph = corrected(
        rule_text("retype", name="PEFT", type="Concept"),
        rule_text("merge", name="adapters", into="PEFT"),
        rule_text("rename", name="LoRA", label="PEFT"),
    )
    assert (node(graph, "c").label, node(graph, "c").type) == ("PEFT", "Concept")
    assert graph.papers[2].extraction.entities[0].type == "Concept"


def test_drop_takes_an_entity_out_with_its_relations():
    graph = corrected(rule_text("drop", name=["LoRA", "accuracy"]))
    assert not {"LoRA", "accuracy"} & set(labels(graph))
    assert not any(found.extraction.relations for found in graph.papers)


@pytest.mark.parametrize("name", ["a", "paper/a", "https://doi.org/10.1/X", "gate25", "paper A."])
def test_a_paper_may_be_named_in_any_way(name):
    graph = corrected(rule_text("drop", name="accuracy", papers=[name]))
    assert ["entity/accuracy" in found.nodes for found in graph.papers] == [False, True, False]


def test_add_puts_a_missed_entity_at_its_place_in_the_text():
    graph = corrected(rule_text("add", name="Human Eval", papers=["a"], type="Dataset"))
    assert node(graph, "a", 4) == node(graph, "c", 1)
    [mention] = graph.papers[0].extraction.entities[4].mentions
    assert PAPERS[0][0].abstract[mention.start : mention.end] == "Human-Eval"


def test_role_mends_a_role_and_with_it_the_origin():
    graph = corrected(
        rule_text("role", name="GateTune", papers=["a"], role="uses"),
        rule_text("role", name="LoRA", papers=["b"], role="introduces"),
    )
    assert [e.role for e in graph.papers[0].extraction.entities[:2]] == ["uses", "comparesWith"]
    assert [node(graph, "a", n).introduced_by for n in (0, 1)] == [None, "paper/b"]


@pytest.mark.parametrize(("papers", "left"), [([], [0, 0]), (["b"], [1, 0])])
def test_drop_relation_drops_it_everywhere_or_in_some_papers(papers, left):
    rule = rule_text(
        "drop_relation", head="GateTune", type="outperforms", tail="LoRA", papers=papers
    )
    assert [len(found.extraction.relations) for found in corrected(rule).papers[:2]] == left


def test_drop_relation_takes_a_node_out_of_a_family():
    rule = rule_text("drop_relation", head="Qwen3", type="variantOf", tail="Qwen")
    assert families(corrected()) and not families(corrected(rule))


@pytest.mark.parametrize(
    ("rule", "warning"),
    [
        (rule_text("drop", name="acuracy"), 'nothing named "acuracy". Did you mean "accuracy"?'),
        (rule_text("merge", name="LoRA", into="adaptors"), 'Did you mean "adapters"?'),
        (rule_text("drop", name="LoRA", papers=["gate255"]), 'Did you mean "gate25"?'),
        (rule_text("drop", name="LoRA", papers=["c"]), 'no "LoRA" in c.'),
        (rule_text("add", name="MBPP", papers=["a"], type="Dataset"), "in the text of a."),
        (rule_text("add", name="LoRA", papers=["a"], type="Method"), "is not needed"),
        (rule_text("split", name="adapters"), "stands alone already"),
        (rule_text("drop_relation", head="LoRA", type="buildsOn", tail="RL"), "no statement"),
        (rule_text("drop_relation", head="Qwen", type="variantOf", tail="Qwen3"), "no variant"),
    ],
)
def test_a_rule_that_matches_nothing_warns_and_changes_nothing(rule, warning):
    graph = linked(PAPERS, f"\n{rule}")
    [said] = graph.warnings
    assert said.startswith("corrections.toml, line 2: ") and warning in said
    assert (graph.nodes, graph.papers) == (linked(PAPERS).nodes, linked(PAPERS).papers)


def test_a_name_of_several_things_warns_which_was_taken():
    papers = each("Eu exact match|EM", "Eu exact match|EM", "Cu emergent misalignment|EM")
    graph = linked(papers, rule_text("drop", name="EM"))
    assert labels(graph) == ["emergent misalignment"]
    assert '2 things named "EM", and took "exact match"' in graph.warnings[0]


def test_a_family_that_only_its_variants_imply_can_be_renamed_retyped_and_dropped():
    papers = each("Ou Quill-2", "Ou Quill-3")
    renamed = corrected(
        rule_text("rename", name="Quill", label="Quill series"),
        rule_text("retype", name="Quill", type="Method"),
        papers=papers,
    )
    family = renamed.nodes["entity/quill"]
    assert (family.label, family.type) == ("Quill series", "Method")
    dropped = corrected(rule_text("drop", name="Quill"), papers=papers)
    assert (labels(dropped), families(dropped)) == (["Quill-2", "Quill-3"], {})
