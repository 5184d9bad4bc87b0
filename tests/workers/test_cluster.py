"""A real Dask scheduler and real workers, all on loopback."""

import json
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from kg.extract.model_folder import CALIBRATION, SHIPPED
from tests.stand_in.extractor import note, notes, wait_until
from tests.stand_in.project import everything_published, paper, papers

pytestmark = pytest.mark.heavy

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Cluster:
    def __init__(self, project):
        import distributed

        self._project = project
        self.scheduler = self._dask(
            "scheduler", "--port", "0", "--scheduler-file", "scheduler.json"
        )
        self.address = wait_until(self._published_address)
        self._client = project.enter_context(distributed.Client(self.address, timeout=60))

    def add_workers(self, count, *options, stand_in=True):
        total = len(self._client.nthreads()) + count
        arguments = ("worker", self.address, "--no-nanny", "--nthreads", "1", *options)
        workers = [self._dask(*arguments, stand_in=stand_in) for _ in range(count)]
        self._client.wait_for_workers(total, timeout=120)
        return {str(worker.pid): worker for worker in workers}

    def _dask(self, *arguments, stand_in=True):
        command = (sys.executable, "-m", "dask", *arguments, *LOOPBACK)
        return self._project.start(*command, stand_in=stand_in, stderr=subprocess.DEVNULL)

    def _published_address(self):
        try:
            return json.loads(Path("scheduler.json").read_bytes())["address"]
        except (FileNotFoundError, ValueError):
            return None


@pytest.fixture
def cluster(project):
    return Cluster(project)


def test_the_graph_equals_the_local_one_though_a_worker_is_killed_midway(project, cluster):
    workers = cluster.add_workers(2)
    records = [*papers(200), paper(200, "WAITS"), paper(201, "RAISES")]
    source = project.write("papers.jsonl", records)
    build = project.start_kg("build", source, "--scheduler", cluster.address)
    workers[wait_until(lambda: notes("waiting"))[0]].kill()
    note("gate")
    errors = build.communicate()[1]
    assert build.returncode == 0, errors
    assert "1 paper was not read" in errors
    loads = notes("loaded")
    assert len(loads) == len(set(loads))
    assert set(loads) <= set(workers)
    assert project.equals_a_first_build_of(records)


def test_the_shipped_model_gives_the_local_graph(project, cluster, root, examples_graph):
    cluster.add_workers(1, stand_in=False)
    project.kg("build", root / "examples", "--scheduler", cluster.address)
    assert everything_published("output") == everything_published(examples_graph.path)


def test_a_worker_with_another_model_is_refused(project, cluster):
    theirs = Path(shutil.copytree(SHIPPED, "theirs")).absolute()
    (theirs / CALIBRATION).write_bytes(b"{}")
    script = (
        f"import pathlib, kg.extract.model_folder as m; m.SHIPPED = pathlib.Path({str(theirs)!r})"
    )
    cluster.add_workers(1, "--preload", project.write("other_model.py", [script]))
    ran = project.build(papers(2), "--scheduler", cluster.address, status=1)
    assert "The worker tcp://127.0.0.1" in ran.stderr
    assert "has the model" in ran.stderr
    assert not notes("extracted")


def test_a_worker_with_another_onnxruntime_is_refused(project, cluster):
    script = (
        "from importlib import metadata; real = metadata.version; "
        "metadata.version = lambda name: '1.0.0' if name == 'onnxruntime' else real(name)"
    )
    cluster.add_workers(1, "--preload", project.write("other_runtime.py", [script]))
    ran = project.build(papers(2), "--scheduler", cluster.address, status=1)
    assert re.search(r"The worker tcp://\S+ has onnxruntime 1\.0\.0", ran.stderr)
    assert not notes("extracted")


def test_losing_the_scheduler_is_a_clear_error(project, cluster):
    cluster.add_workers(1)
    source = project.write("papers.jsonl", [paper(0, "WAITS")])
    build = project.start_kg("build", source, "--scheduler", cluster.address, "--quiet")
    wait_until(lambda: notes("waiting"))
    cluster.scheduler.kill()
    errors = build.communicate(timeout=90)[1]
    assert re.fullmatch(r"kg: Lost the scheduler at .*\n", errors), errors


def test_an_unreachable_scheduler_is_an_error_before_anything_is_read(project):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        ran = project.build(papers(1), "--scheduler", address, status=1)
    assert ran.stderr.startswith(f"kg: No Dask scheduler answers at {address}.")
    assert not Path("output").exists()
