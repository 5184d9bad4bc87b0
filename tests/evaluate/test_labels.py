import gzip
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.errors import KgError
from kg.evaluate.as_read import labels_as_read
from kg.evaluate.comparison import compare
from kg.evaluate.labels import read_labels
from tests.evaluate.labelled import labelled, write


def changed(path, value):
    paper = part = labelled()
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    return paper


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (
            ("entities", 1, "type"),
            "Tool",
            r'entities\[1\].type is "Tool", and must be one of Method',
        ),
        (("entities", 0, "mentions", 0, "end"), 999, r"mentions\[0\].end is 999, and must be"),
        (("entities", 0, "mentions", 0, "field"), "title", "within the title's 0 characters"),
        (("relations", 0, "tail"), 3, "the index of one of the 3 entities"),
        (("relations", 0, "tail"), 0, "another entity than the head"),
        (("results", 0, "value"), "17.3", 'the text at its offsets, "71.3"'),
        (("sentences",), None, "sentences is null, and must be a list"),
        (("abstract",), 5, "abstract is 5, and must be text"),
    ],
)
def test_broken_labels_are_refused_with_their_line_and_place(tmp_path, path, value, cause):
    file = write(tmp_path / "labels.jsonl", [labelled(), changed(path, value)])
    with pytest.raises(KgError, match=rf"labels.jsonl, line 2: .*{cause}"):
        read_labels([file])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "holds no labelled papers"),
        (b'\n{"abstract": "cut', "line 2: it is not one whole JSON object"),
        (b'{"abstract": "No labels."}', "line 1: entities is missing"),
        (bytes(range(256)), "is a binary file"),
        (gzip.compress(b"{}" * 99, mtime=0)[:-9], "cut short"),
    ],
)
def test_a_file_that_is_not_labels_says_why(tmp_path, content, cause):
    (file := tmp_path / "labels.jsonl").write_bytes(content)
    with pytest.raises(KgError, match=cause):
        read_labels([file])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("packed", [bytes, gzip.compress])
def test_labels_read_the_same_however_they_were_saved(tmp_path, encoding, packed):
    text = json.dumps(labelled("Gâte"), ensure_ascii=False) + "\r\n\r\n"
    (saved := tmp_path / "saved").write_bytes(packed(text.encode(encoding)))
    assert read_labels([saved]) == read_labels([write(tmp_path / "clean", [labelled("Gâte")])])


def paths(part, path=()):
    keys = part if isinstance(part, dict) else range(len(part)) if isinstance(part, list) else ()
    return [each for key in keys for each in [(*path, key), *paths(part[key], (*path, key))]]


@given(
    path=st.sampled_from(paths(labelled())),
    value=st.sampled_from([None, True, -1, 0, 2, 1.5, "", "\ud800", "Task", [], [1], {}, [{}]]),
)
def test_labels_with_any_value_anywhere_are_refused_or_can_be_scored(tmp_path, path, value):
    with suppress(KgError):
        (pair,) = read_labels([write(tmp_path / "labels.jsonl", [changed(path, value)])])
        assert compare(pair, pair).true.keys() >= {"entities", "results"}


def test_labels_follow_their_text_when_its_markup_goes(tmp_path):
    (pair,) = read_labels([write(tmp_path / "l.jsonl", [labelled(r"\textbf{GateTune}")])])
    paper, labels = labels_as_read(pair)
    written = [paper.abstract[m.start : m.end] for e in labels.entities for m in e.mentions]
    assert written == ["GateTune", "GateTune", "code generation", "HumanEval"]
    assert [paper.abstract[r.start : r.end] for r in labels.results] == ["71.3"]
