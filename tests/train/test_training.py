"""These need torch, which is imported inside them so that `make test` can do without."""

import json
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
import pytest

from kg.evaluate.labels import read_labels
from kg.extract.encoder import Encoder
from kg.extract.extractor import Extractor
from kg.extract.model_folder import FILES, SHIPPED, model_id
from kg.extract.pieces import PieceSplitter, windows
from kg.extract.text import PaperText
from kg.progress import Progress
from kg.records import Paper
from tests.evaluate.labelled import labelled, write
from tests.extract.sample import ABSTRACT, TITLE

pytestmark = pytest.mark.heavy


def another_field(first, last):
    """Here, what a method "scores on" is a concept, which the shipped model would never say."""
    return [labelled(f"Net{n}X", f"Zone{n}Q", "Concept") for n in range(first, last)]


@pytest.fixture
def labels(tmp_path):
    return write(tmp_path / "labels.jsonl", another_field(0, 18))


def kg(*arguments):
    """As a process: the commands that extract keep torch out of theirs."""
    command = [sys.executable, "-m", "kg", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_a_tiny_run_raises_the_score_and_gives_a_model_that_loads(run_kg, labels, tmp_path):
    dev, model = write(tmp_path / "dev.jsonl", another_field(50, 55)), tmp_path / "model"
    printed = kg("train", labels, "-o", model, "--dev", dev, "--epochs", 6, "--rate", 3e-4)
    (row,) = [line.split() for line in printed.splitlines() if line.startswith("entities_typed")]
    assert float(row[1]) < 75
    assert float(row[2]) > 95
    assert sorted(path.name for path in model.iterdir()) == sorted(FILES)
    found = json.loads(run_kg("extract", dev, "--model", model).stdout.splitlines()[0])
    assert found["entities"][-1]["type"] == "Concept"


def test_a_stopped_run_goes_on_and_ends_with_the_model_of_an_unbroken_one(
    labels, tmp_path, monkeypatch
):
    from kg.train.teach import Lesson, teach

    class Stopping(Progress):
        @contextmanager
        def showing(self, stage):
            def tick():
                if stage.name == "Training" and stage.done == 1:
                    raise KeyboardInterrupt

            yield tick

    monkeypatch.setattr("kg.train.fit.CHECKPOINT_SECONDS", 0)
    lesson, lines = Lesson(read_labels([labels]), [], epochs=1, rate=1e-4), []
    with pytest.raises(KeyboardInterrupt):
        teach(lesson, None, tmp_path / "stopped", Stopping())
    teach(lesson, None, tmp_path / "stopped", Progress(lines.append))
    teach(lesson, None, tmp_path / "unbroken", Progress())
    assert any("resumed at step 1" in line for line in lines)
    assert model_id(tmp_path / "stopped") == model_id(tmp_path / "unbroken") != model_id()


def test_a_folder_with_other_files_is_left_alone(run_kg, labels, tmp_path):
    assert "holds labels.jsonl" in run_kg("train", labels, "-o", tmp_path, status=1).stderr
    assert list(tmp_path.iterdir()) == [labels]


def test_the_rebuilt_network_says_what_the_shipped_one_says():
    import torch

    from kg.train.export import rebuild
    from kg.train.network import piece_logits

    text, network = PaperText.of(TITLE, ABSTRACT), rebuild(SHIPPED).eval()
    (window,) = windows(PieceSplitter(SHIPPED)(text))
    with torch.no_grad():
        logits = piece_logits(network.labels(network(torch.from_numpy(window.features)[None])))
    floats = logits["tag"][0].softmax(-1).numpy()[window.pieces >= 0]
    assert np.abs(floats - Encoder().read(text).chances["tag"]).mean() < 0.005


def test_the_rebuilt_pair_head_says_what_the_shipped_one_says():
    import torch

    from kg.train.batches import Batch
    from kg.train.examples import examples
    from kg.train.export import rebuild

    paper, found = Paper("", TITLE, ABSTRACT), Extractor()(TITLE, ABSTRACT)
    (example,) = examples(PieceSplitter(SHIPPED), paper, found)
    network, batch = rebuild(SHIPPED).eval(), Batch.of([example], torch.device("cpu"))
    with torch.no_grad():
        floats = network.pairs(network.read(batch), batch)[0].numpy()
    spans = example.window.pieces[example.edges[1:]]
    reading = Encoder().read(PaperText.of(TITLE, ABSTRACT))
    (scores,) = reading.pair_scores(spans, example.sentences[1:], example.groups[1:])
    assert np.corrcoef(floats.ravel(), scores.logits.ravel())[0, 1] > 0.99


def test_a_sampled_gradient_is_right_on_average():
    import torch

    from kg.train.kernels import linear

    torch.manual_seed(0)
    layer, x = torch.nn.Linear(8, 4), torch.randn(64, 8)
    slopes = torch.randn(64, 4) * torch.rand(64, 1) ** 4
    (exact,) = torch.autograd.grad(layer(x), layer.weight, slopes)
    draws = [torch.autograd.grad(linear(layer, x), layer.weight, slopes)[0] for _ in range(400)]
    assert not torch.equal(draws[0], draws[1])
    assert torch.allclose(torch.stack(draws).mean(0), exact, atol=0.1)


@pytest.fixture
def modernbert(tmp_path):
    """A tiny one with random weights, under the published names."""
    from safetensors.torch import save_file
    from tokenizers import BertWordPieceTokenizer

    from kg.train.modernbert import ModernBert

    (folder := tmp_path / "modernbert").mkdir()
    BertWordPieceTokenizer(str(SHIPPED / "vocab.txt")).save(str(folder / "tokenizer.json"))
    weights = ModernBert(30522, 64, 32, 2).state_dict()
    published = {"decoder.bias": weights.pop("word_bias")} | {
        name if name.startswith("head.") else f"model.{name}": value
        for name, value in weights.items()
    }
    save_file(published, folder / "model.safetensors")
    return folder


def test_the_long_steps_end_in_a_pruned_model_that_can_be_taught(labels, modernbert, tmp_path):
    from typer.testing import CliRunner

    from kg.cli.recipe import app
    from kg.train.export import rebuild

    dev = write(tmp_path / "dev.jsonl", another_field(50, 52))

    def step(*arguments):
        shared = ("--corpus", labels, "--without", dev, "--epochs", 1)
        ran = CliRunner().invoke(app, list(map(str, (*arguments, *shared))))
        assert ran.exit_code == 0, ran.exception

    adapted, teacher, pruned = (tmp_path / name for name in ("adapted", "teacher", "pruned"))
    data = ("--labels", labels, "--generated", 0)
    step("adapt-teacher", modernbert, adapted)
    step("tune-teacher", adapted, teacher, "--student", SHIPPED, *data)
    teachers = ("--teacher", teacher, "--teacher", SHIPPED)
    step("distil", SHIPPED, pruned, *teachers, "--size", 14, 960, *data)
    heads, units = map(sum, zip(*rebuild(pruned).sizes, strict=True))
    assert 14 <= heads < 20
    assert 860 < units < 1060
    kg("train", labels, "-o", tmp_path / "taught", "--model", pruned, "--epochs", 1)
    assert rebuild(tmp_path / "taught").sizes == rebuild(pruned).sizes
    assert model_id(tmp_path / "taught") != model_id(pruned)
