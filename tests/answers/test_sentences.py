import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.answers.sentences.grouping import same_sentences
from kg.answers.sentences.substance import states_something, without_opener
from tests.rdf.field import QA, linked, publish, told

LABELS = [
    "However, they need large amounts of costly labeled training data.",
    "Supervised readers need large amounts of labeled training data, which is costly.",
    "Readers require large amounts of expensive labeled training data.",
]
OTHERS = ["Benchmarks cover only English news articles.", "Decoding is slow on mobile phones."]


@pytest.mark.parametrize(
    ("sentence", "states"),
    [
        ("Further analysis supports our conclusions.", False),
        ("Extensive experiments demonstrate the effectiveness of Quill on riddle corpora.", False),
        ("Our findings offer insights for building safer dialogue agents.", False),
        ("Warning: this paper shows rude words and violent images.", False),
        ("Our findings highlight that deeper readers forget dates.", True),
        ("Dropout harms calibration.", True),
    ],
)
def test_a_sentence_of_stock_phrases_states_nothing(sentence, states):
    assert states_something(sentence) == states


def test_an_opener_is_cut_only_if_it_does_not_narrow_the_claim():
    assert without_opener("To address this gap, we add memory.") == "we add memory."
    assert without_opener(kept := "In this setting, memory helps.") == kept


@pytest.mark.parametrize("opposite", ["degrades", "does not improve"])
def test_opposite_findings_are_never_one_group(opposite):
    said = [f"Weight pruning {verb} adversarial robustness." for verb in ("improves", opposite)]
    assert len(same_sentences([*said, *OTHERS], list("abcd"))) == 4


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*LABELS, *OTHERS]) | st.text(max_size=20), max_size=8))
def test_each_sentence_is_in_exactly_one_group(sentences):
    groups = same_sentences(sentences, [str(n // 2) for n in range(len(sentences))])
    assert sorted(index for group in groups for index in group) == list(range(len(sentences)))


def test_the_commonest_gap_comes_first_under_a_sentence_that_stands_alone(run_kg, tmp_path):
    papers = [
        told(f"p{n}", f"Paper {n}", [("gap", gap), ("method", "We do question answering.")], [QA])
        for n, gap in enumerate([*OTHERS, *LABELS, "However, many challenges remain."])
    ]
    ask = ("ask", "gaps", "question answering", "--dir", publish(linked(papers), tmp_path).path)
    first, *rest = json.loads(run_kg(*ask, "-f", "json").stdout)
    assert first["papers"] == 3 and first["sentence"] in LABELS[1:]
    assert {row["sentence"] for row in (first, *first["alike"])} == set(LABELS)
    assert sorted((row["sentence"], row["papers"]) for row in rest) == [(s, 1) for s in OTHERS]
    cut = run_kg(*ask, "-n", 1)
    assert cut.stdout.startswith("Gap, 3 papers") and "1 of 3 rows" in cut.stderr
    assert all(sentence in run_kg(*ask, "-f", "csv").stdout for sentence in LABELS)
