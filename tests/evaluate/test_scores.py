import gzip
import json
import subprocess
import sys
from itertools import islice

import pytest

from kg.evaluate.comparison import compare
from kg.evaluate.labels import read_labels
from kg.evaluate.scores import Band, Score, reliability, scores
from kg.records import replace
from tests.evaluate.labelled import labelled, write


@pytest.fixture
def pair(tmp_path):
    return read_labels([write(tmp_path / "labels.jsonl", [labelled()])])[0]


def test_labels_agree_with_themselves_on_every_measure(pair):
    assert {s.f1 for s in scores([compare(pair, pair)]).values() if s.labelled} == {100}


def test_a_wrong_type_costs_only_the_measures_that_need_it(pair):
    paper, labels = pair
    *others, dataset = labels.entities
    found = replace(labels, entities=(*others, replace(dataset, type="Model")))
    scored = scores([compare(pair, (paper, found))])
    assert {name for name, score in scored.items() if score.labelled and score.f1 < 100} == {
        "entities_typed",
        "datasets",
    }
    assert scored["entities_typed"] == Score(66.7, 66.7, 66.7, 3)


def test_reliability_sets_stated_confidence_beside_the_share_that_is_right(pair):
    paper, labels = pair
    right = replace(labels.relations[0], confidence=0.9)
    found = replace(labels, relations=(right, replace(right, tail=2, confidence=0.8)))
    assert reliability([compare(pair, (paper, found))])["relation"] == [Band(0.8, 2, 85.0, 50.0)]


def test_kg_evaluate_prints_a_row_for_each_measure(run_kg, tmp_path):
    file = write(tmp_path / "labels.jsonl", [labelled()])
    rows = [line.split() for line in run_kg("evaluate", file).stdout.splitlines()]
    assert ["introduces", "100.0", "100.0", "100.0", "1"] in rows
    assert len(rows) == 15
    assert "entity" in run_kg("evaluate", file, "--reliability").stdout


def test_kg_evaluate_agrees_with_the_reference_scorer(run_kg, shared, tmp_path):
    with gzip.open(shared / "labels/dev.jsonl.gz", "rt", encoding="utf-8") as lines:
        marked_up = (paper for paper in map(json.loads, lines) if "\\" in paper["abstract"])
        labels = write(tmp_path / "labels.jsonl", islice(marked_up, 10))
    (found := tmp_path / "found.jsonl").write_text(run_kg("extract", labels).stdout, "utf-8")
    reference = [sys.executable, shared / "tools/score.py", labels, found, "--json"]
    ours = run_kg("evaluate", labels, "-f", "json").stdout
    assert json.loads(ours) == json.loads(subprocess.check_output(reference))
