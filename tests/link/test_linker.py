import gzip
import json
import os
import subprocess
import sys

from hypothesis import given
from hypothesis import strategies as st

from kg.record_json import extraction_from_json, paper_from_json
from kg.records import replace
from tests.link.papers import READING, ROBOTS, SAFETY, each, linked, node, paper

CONFUSABLE = [
    "EM", "exact match|EM", "expectation maximisation|EM", "EM algorithm", "SAFE", "Safe", "safe",
    "Safety Filter|SAFE", "Qwen", "Qwen3", "Qwen3-8B", "Qwen 3-4B", "LLM", "LLM agents",
    "large language models|LLMs", "large language model agents", "language models|LLMs",
    "loss surface", "loss landscape|loss surface", "loss landscapes",
]  # fmt: skip


def corpora(names, size=8):
    entity = st.builds("{}{} {}".format, st.sampled_from("MOE"), st.sampled_from("nuu"), names)
    one = st.tuples(
        st.lists(entity, max_size=4),
        st.sampled_from([SAFETY, READING, ROBOTS]),
        st.sampled_from([None, 2020, 2025]),
    )
    return st.lists(one, max_size=size).map(
        lambda rows: [
            paper(f"p{n}", *entities, about=about, year=year)
            for n, (entities, about, year) in enumerate(rows)
        ]
    )


@given(corpora(st.sampled_from(CONFUSABLE)), st.randoms(use_true_random=False))
def test_the_order_of_papers_changes_nothing(papers, random):
    assert linked(random.sample(papers, len(papers))) == linked(papers)


def test_one_build_and_several_give_the_same_statements(graph_of):
    papers = [
        paper(f"p{n}", f"M{'nu'[n % 3 > 0]} {name}", f"Ou {CONFUSABLE[-n]}", about=f"Study {n}.")
        for n, name in enumerate(CONFUSABLE)
    ]
    in_parts = graph_of(papers[:9:-1])
    graph_of(papers[:10], in_parts.path)
    assert in_parts.turtle.read_text("utf-8") == graph_of(papers).turtle.read_text("utf-8")


def test_the_seed_of_python_s_hashes_changes_nothing(root):
    script = (
        "from tests.link.papers import *; import sys; "
        "print(ascii(linked(each(*(f'M{r} {n}' for n in sys.argv[1:] for r in 'nuu')))))"
    )
    graphs = {
        subprocess.check_output(
            [sys.executable, "-c", script, *CONFUSABLE],
            cwd=root,
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        for seed in "12"
    }
    assert len(graphs) == 1


@given(
    corpora(st.sampled_from(CONFUSABLE) | st.text("aAsSvB12.-+ ()'&é强|", min_size=1, max_size=9))
)
def test_any_names_give_a_sound_graph(papers):
    graph = linked(papers)
    for found in graph.papers:
        assert len(set(found.nodes)) == len(found.nodes) == len(found.extraction.entities)
        assert set(found.nodes) <= set(graph.nodes)
    for id in graph.nodes:
        above = [id]
        while family := graph.nodes[above[-1]].variant_of:
            assert family not in above
            above.append(family)


def test_the_type_is_settled_by_a_vote_weighted_by_confidence():
    papers = each("Mu Mamba", "Mu Mamba", "Ou Mamba")
    assert node(linked(papers), "p0").type == "Method"
    unsure = [
        (p, replace(found, entities=(replace(found.entities[0], confidence=0.4),)))
        for p, found in papers[:2]
    ]
    assert node(linked([*unsure, papers[2]]), "p0").type == "Model"


def test_the_label_is_what_papers_call_it():
    spelt = "Mu Group Relative Policy Optimization|GRPO"
    assert node(linked(each(spelt, "Mu GRPO", "Mu GRPO")), "p0").label == "GRPO"
    titles = ["Mu Contrastive Learning"] * 2
    assert node(linked(each(*titles, "Mu contrastive learning")), "p0").label.islower()


def test_two_entities_of_a_paper_that_are_one_thing_keep_the_stronger_role():
    twice = paper(
        "p", "Mm fine-tuning", "Mb finetuning", "Mn GateTune",
        relations=[(2, "outperforms", 1), (0, "buildsOn", 1)],
    )  # fmt: skip
    [found] = linked([twice]).papers
    assert [entity.role for entity in found.extraction.entities] == ["comparesWith", "introduces"]
    assert [(r.head, r.type, r.tail) for r in found.extraction.relations] == [(1, "outperforms", 0)]


def test_what_falls_below_the_least_confidence_is_left_out():
    p, found = paper("p", "Mn GateTune", "Mu LoRA", relations=[(0, "buildsOn", 1)])
    new, old = found.entities
    doubted = (replace(new, role_confidence=0.3), replace(old, confidence=0.3))
    [kept] = linked([(p, replace(found, entities=doubted))], min_confidence=0.5).papers
    assert [(e.names, e.role) for e in kept.extraction.entities] == [(("GateTune",), "mentions")]
    assert not kept.extraction.relations


def test_an_untitled_paper_is_called_by_the_name_that_it_introduces():
    untitled = paper("p", "Mu LoRA", "Mn Gated Residual Tuning|GateTune", title="")
    assert linked([untitled]).papers[0].label == "GateTune"


def test_a_doubtful_introduction_does_not_name_an_untitled_paper():
    p, found = paper("p", "Mn Σμ", about=ROBOTS, title="")
    doubted = tuple(replace(entity, role_confidence=0.4) for entity in found.entities)
    new = replace(found.sentences[0], start=0, end=len(ROBOTS))
    [untitled] = linked([(p, replace(found, entities=doubted, sentences=(new,)))]).papers
    assert untitled.label == ROBOTS.rstrip(".")


def test_an_untitled_paper_that_introduces_no_name_is_called_by_its_first_words():
    label = (
        linked([paper("p", about=f"In this paper, we show that {ROBOTS.lower() * 3}", title="")])
        .papers[0]
        .label
    )
    assert label.startswith("Legged robots learn") and label.endswith("…") and len(label) <= 70


def test_the_first_user_s_abstracts_share_their_common_terms(shared):
    with gzip.open(shared / "labels/neurips-2026.jsonl.gz") as lines:
        rows = [json.loads(line) for line in lines]
    graph = linked([(paper_from_json(row), extraction_from_json(row)) for row in rows])
    for name, papers in (("RL", 3), ("LLM", 7)):
        [only] = [n for n in graph.nodes.values() if name in (n.label, *n.spellings)]
        assert sum(only.id in found.nodes for found in graph.papers) >= papers


def test_a_coined_name_and_the_long_form_beside_it_are_one_node():
    written, found = paper("p0", "Mn Zonal Orbit Balancing|ZorBal")
    [whole] = found.entities
    parts = tuple(
        replace(whole, names=(name,), mentions=(mention,))
        for name, mention in zip(whole.names, whole.mentions, strict=True)
    )
    [only] = linked([(written, replace(found, entities=parts))]).nodes.values()
    assert (only.label, only.spellings) == ("ZorBal", ("Zonal Orbit Balancing",))
