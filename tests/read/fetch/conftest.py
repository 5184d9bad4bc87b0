import json

import pytest

from kg.read.fetch.services import SERVICES
from tests.stand_in.services import PASSWORD, StandIn


class Clock:
    """Time that passes only in sleep, which costs nothing."""

    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture(autouse=True)
def service(monkeypatch, tmp_path):
    """The stand-in that every address leads to. Pages hold ten papers."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("kg.read.fetch.client.time", clock := Clock())
    with StandIn(clock) as server:
        for each in SERVICES.values():
            monkeypatch.setenv(each.variable, f"{server.url}/{each.name}")
            monkeypatch.setattr(each, "page_size", 10)
            for variable in each.key_variables:
                monkeypatch.delenv(variable, raising=False)
        monkeypatch.delenv("KG_OPENREVIEW_V1_URL", raising=False)
        monkeypatch.setenv("OPENREVIEW_USERNAME", "user@example.org")
        monkeypatch.setenv("OPENREVIEW_PASSWORD", PASSWORD)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server


@pytest.fixture
def saved(run_kg):
    """Fetches to standard output, and returns the papers and what was said."""

    def fetch(*arguments, status=0):
        ran = run_kg("fetch", *arguments, "-o", "-", status=status)
        return [json.loads(line) for line in ran.stdout.splitlines()], ran.stderr

    return fetch
