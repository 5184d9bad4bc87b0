"""`kg show`, `kg path` and `kg review`."""

import json
import shutil

import pytest

from kg.cli.render.page import Page
from kg.link.corrections.rules import parse_corrections
from tests.link.papers import paper


@pytest.fixture
def ask(run_kg, folder):
    return lambda *words, **options: run_kg(*words, "--dir", folder.path, **options)


def test_show_gives_an_entity_s_papers_by_role_and_its_relations_with_sentences(ask):
    shown = ask("show", "lora").stdout
    assert shown.startswith("low-rank adaptation: Method, in 7 papers\n")
    assert "A baseline in (1)" in shown and "Used by (6)" in shown
    assert "GateTune outperforms low-rank adaptation [paper/" in shown and "“We use LoRA.”" in shown
    assert "and 1 more" in shown and "more" not in ask("show", "lora", "--all").stdout


def test_show_says_why_spellings_were_merged_and_what_else_has_the_name(ask):
    shown = ask("show", "EM").stdout
    assert "defined in the paper as an abbreviation" in shown
    assert "meanings by context" in shown
    assert "emergent misalignment: Concept, in 1 paper" in shown


def test_show_rolls_a_family_up(ask):
    assert "Qwen3: Model, in 1 paper, 4 with its variants" in ask("show", "Qwen3-8B").stdout
    assert ask("show", "Qwen3").stdout.startswith("Qwen3: Model, in 1 paper, 4 with its variants")


def test_show_gives_the_paper_that_introduced_it(ask):
    assert "Introduced by (1)\n  Gates & roads" in ask("show", "GateTune").stdout


def test_show_gives_a_paper_with_its_claims_and_those_most_like_it(ask):
    shown = ask("show", "bridge").stdout
    assert "Introduces (1)\n  GateTune: Method" in shown and "Most like it" in shown
    assert "contribution: “We propose Gated Residual Tuning, GateTune.”" in shown


def test_a_paper_s_text_cannot_steer_the_terminal(capsys):
    Page().line("red \x1b[31m\r\nline")
    assert capsys.readouterr().out == "red \ufffd[31m line\n"


def test_show_suggests_near_names_for_an_unknown_one(ask):
    assert 'Did you mean "nuScenes"?' in ask("show", "nuSenes", status=1).stderr
    assert 'Did you mean "GSM8K"' in ask("show", "GSM8K benchmark", status=1).stderr


def test_path_takes_stated_relations_rather_than_the_hub(ask):
    lines = ask("path", "LoRA", "nuScenes").stdout.splitlines()
    steps = [line.partition(" [")[0].strip() for line in lines[1::2]]
    assert steps == [
        "GateTune outperforms low-rank adaptation",
        "GateTune is evaluated on nuScenes",
    ]


def test_path_says_when_there_is_none_or_none_is_needed(ask):
    assert "No chain of papers" in ask("path", "LoRA", "scene generation", status=1).stderr
    assert "are one node" in ask("path", "LLM", "large language models").stdout


def test_review_gives_the_same_rules_in_text_and_in_json(ask):
    whole = json.loads(ask("review", "-n", 0, "-f", "json").stdout)
    near, text = whole["near_misses"], ask("review", "-n", 0).stdout
    assert near["total"] == len(near["items"]) > 0 and "--limit" not in text
    assert all(f"# {each['why']}\n{each['rule']}" in text for each in near["items"])


def test_what_review_offers_can_be_pasted_and_is_then_settled(run_kg, ask, folder, tmp_path):
    offered = ask("review").stdout
    rules = parse_corrections(offered)
    assert {rule.kind for rule in rules} == {"split", "merge"}
    copy = shutil.copytree(folder.path, tmp_path / "output")
    (copy / "corrections.toml").write_text(offered, "utf-8")
    # The real model would find other things in these texts, so nothing was extracted again.
    assert "warning" not in run_kg("build", "--dir", copy).stderr
    assert run_kg("review", "--dir", copy).stdout == ""
    assert (
        "a [[merge]] in corrections.toml"
        in run_kg("show", "scene generation", "--dir", copy).stdout
    )


def test_review_says_what_it_cut_and_what_it_could_not_read(run_kg, graph_of, two_fields):
    pair = paper("more", "Tu image segmentation", "Tu segmenting images")
    folder = graph_of([*two_fields, pair])
    folder.current().doubtful_papers.unlink()
    ran = run_kg("review", "--limit", 1, "--dir", folder.path)
    assert "# Near misses (1 of " in ran.stdout and "papers are not reviewed" in ran.stderr
