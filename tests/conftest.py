"""What all tests share: the command, graphs to ask, and the data beside the checkout."""

import json
import logging
import os
import signal
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

import kg
from kg import pipeline
from kg.cli import terminal
from kg.cli.main import app
from kg.folder import GraphFolder
from kg.library.options import Inputs, NewSettings
from kg.processes.parent import ONE_THREAD
from kg.progress import Progress
from kg.record_json import as_json
from kg.workers.task import extract_chunk
from tests.stand_in import extractor
from tests.stand_in.project import Project
from tests.stand_in.workers import StandInWorkers

ROOT = Path(__file__).parent.parent

os.environ.update(ONE_THREAD)
# A shell's background job ignores Ctrl-C, and so would each command that a test interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@dataclass(frozen=True)
class Ran:
    status: int
    stdout: str
    stderr: str


class WorkersInThisProcess(AbstractContextManager):
    capacity = 1

    def __init__(self, jobs, *model):
        self._model = model

    def __exit__(self, *_):
        pass

    def submit(self, texts):
        return partial(extract_chunk, texts, *self._model)


@pytest.fixture(scope="session", autouse=True)
def _one_model_for_all_tests():
    """A worker takes seconds to start. Tests of real workers run `kg` as a process."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("kg.workers.dispatch.LocalWorkers", WorkersInThisProcess)
        yield


@pytest.fixture(scope="session")
def root():
    """The checkout."""
    return ROOT


@pytest.fixture(scope="session")
def shared():
    """Abstracts and exports that the project may not hold. Without them, the test is skipped."""
    if not (folder := ROOT.parent / "shared").is_dir():
        pytest.skip("needs ../shared")
    return folder


@pytest.fixture(scope="session")
def run_kg():
    """Runs the command in this process, and fails unless it ends with `status` (None: any)."""

    def run(*arguments, stdin=None, status=0, workers=None):
        log = logging.getLogger("kg")
        terminal.prepare()
        try:
            words = [str(argument) for argument in arguments]
            result = CliRunner().invoke(
                app, words, stdin, catch_exceptions=False, prog_name="kg", obj=workers
            )
        finally:
            log.handlers.clear()
            log.setLevel(logging.NOTSET)
        assert status in (None, result.exit_code), result.output
        return Ran(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture(scope="session")
def graph_of(tmp_path_factory):
    """Builds a graph from pairs of a `Paper` and its `Extraction`, without running the model.

    Settings are those of `NewSettings`. Give `dir` to add to an earlier graph.
    """

    def build(pairs, dir=None, **settings):
        pairs, place = list(pairs), tmp_path_factory.mktemp("graph")
        ready = {(paper.title, paper.abstract): extraction for paper, extraction in pairs}
        source = place / "papers.jsonl"
        source.write_text("".join(json.dumps(as_json(paper)) + "\n" for paper, _ in pairs))
        folder = GraphFolder(Path(dir or place / "output"))
        workers = StandInWorkers(jobs=1, extractor=lambda *text: ready[text])
        pipeline.build(folder, Inputs((str(source),)), NewSettings(**settings), workers, Progress())
        return folder

    return build


@pytest.fixture
def project(run_kg, tmp_path, tmp_path_factory, monkeypatch):
    """An empty working folder, in which commands build with the stand-in extractor."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(extractor.NOTES, str(tmp_path_factory.mktemp("notes")))
    with Project(partial(run_kg, workers=StandInWorkers)) as project:
        yield project


@pytest.fixture(scope="session")
def examples_graph(tmp_path_factory):
    """The folder that `kg build examples` makes. Copy it before changing it."""
    return _built(ROOT / "examples", tmp_path_factory.mktemp("examples"))


@pytest.fixture(scope="session")
def neurips_graph(tmp_path_factory, shared):
    """The folder made from 19 untitled abstracts. Copy it before changing it."""
    return _built(shared / "neurips-2026.txt", tmp_path_factory.mktemp("neurips"))


def _built(source, place):
    return GraphFolder(kg.build(source, place / "output", jobs=1, quiet=True).dir)
