import gzip
import socket
from itertools import pairwise

import pytest

from tests.stand_in.services import PASSWORD, TOKEN, StandIn, cut_off, hang_up, stall

KEY = "made-up-key-0123456789"


def gaps(service):
    return [later.time - earlier.time for earlier, later in pairwise(service.asked)]


@pytest.mark.parametrize("name", ["arxiv", "openalex"])
@pytest.mark.parametrize(
    "fault", [(503,), (429,), cut_off, hang_up, stall, (200, "<html>Busy</html>"), (200, "{")]
)
def test_a_passing_fault_costs_nothing(service, saved, name, fault):
    service.add(15)
    service.faults = {2: fault}
    papers, _ = saved(name, "x", "--timeout", 0.5)
    assert len({paper["title"] for paper in papers}) == len(papers) == 15


def test_arxiv_is_asked_once_in_three_seconds_and_retry_after_holds(service, saved):
    service.add(25)
    service.faults = {2: (500,), 3: (429, "", {"Retry-After": 40})}
    saved("x")
    assert gaps(service) == [3, 3, 40, 3]


@pytest.mark.parametrize(
    ("fault", "requests", "said"),
    [
        ((503,), 5, "is failing (HTTP 503)"),
        (cut_off, 5, "broke off its reply"),
        ((429, "", {"Retry-After": 2400}), 1, "Try again in 40 min"),
        ((429, "", {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": 7200}), 1, "in 2 h"),
        ((429, "", {"Retry-After": "soon"}), 5, "too many requests"),
        ((200, {"results": 3}), 1, "not its API's"),
        ((302, "", {"Location": "/openalex/works"}), 6, "redirects without end"),
        ((200, gzip.compress(bytes(200_000)), {"Content-Encoding": "gzip"}), 1, "limit of 100 kB"),
    ],
)
def test_a_lasting_fault_ends_in_a_message(service, saved, monkeypatch, fault, requests, said):
    monkeypatch.setattr("kg.read.fetch.client.REPLY_BYTES", 100_000)
    service.faults = {"*": fault}
    papers, message = saved("openalex", "x", status=1)
    assert (papers, len(service.asked)) == ([], requests)
    assert said in message.splitlines()[-1]


def test_a_silent_service_is_given_up(service, saved):
    service.faults = {"*": stall}
    assert "did not answer in time" in saved("x", "--timeout", 0.05, status=1)[1]


def test_a_reply_that_trickles_is_given_up(service, saved):
    def trickle(handler):
        handler.reply(200, "", {"Content-Length": 10**7})
        for _ in range(100):
            service.clock.sleep(100)
            handler.wfile.write(bytes(100_000))

    service.faults = {"*": trickle}
    assert "did not answer in time" in saved("x", status=1)[1]


def test_a_refused_connection_leaves_no_folder(run_kg, monkeypatch, tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setenv("KG_ARXIV_URL", f"http://127.0.0.1:{unused.getsockname()[1]}")
        assert "cannot be reached" in run_kg("fetch", "x", status=1).stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "variable"),
    [("openalex", "OPENALEX_API_KEY"), ("semanticscholar", "S2_API_KEY")],
)
def test_a_key_goes_to_its_service_alone(service, saved, monkeypatch, name, variable):
    monkeypatch.setenv(variable, KEY + "\n")
    with StandIn(service.clock) as other:
        other.add(2)
        service.faults = {1: lambda h: h.reply(307, "moved", {"Location": other.url + h.path})}
        assert len(saved(name, "x")[0]) == 2
    assert KEY in str(service.asked[0].headers)
    assert KEY not in str(other.asked)

    service.faults = {"*": (401, {"message": f"{KEY} is unknown"})}
    message = saved(name, "x", status=1)[1]
    assert "*** is unknown" in message
    monkeypatch.setenv(variable, f"{KEY}\n{KEY}")
    assert KEY not in message + saved(name, "x", status=1)[1]


def test_openreview_needs_a_login_which_no_redirect_gets(service, saved, monkeypatch):
    with StandIn(service.clock) as other:
        service.faults = {1: (307, "", {"Location": f"{other.url}/openreview/login"})}
        assert PASSWORD not in saved("openreview", "ICLR 2024", status=1)[1]
        assert not other.asked
    service.faults = {2: (200, {"mfaPending": True})}
    assert "OPENREVIEW_TOKEN" in saved("openreview", "ICLR 2024", status=1)[1]
    monkeypatch.delenv("OPENREVIEW_PASSWORD")
    assert "It needs a login" in saved("openreview", "ICLR 2024", status=1)[1]
    monkeypatch.setenv("OPENREVIEW_TOKEN", TOKEN)
    monkeypatch.setenv("KG_OPENREVIEW_V1_URL", f"{service.url}/older")
    service.add(12)
    service.only_at = {"openreview": []}
    assert len(saved("openreview", "ICLR 2021")[0]) == 12
    assert service.asked[-1].params["content.venueid"] == "ICLR.cc/2021/Conference"


@pytest.mark.parametrize(
    ("name", "variable", "given", "path"),
    [
        ("arxiv", "KG_ARXIV_URL", "", "api/query"),
        ("arxiv", "KG_ARXIV_URL", "/my/feed", "my/feed"),
        ("openalex", "KG_OPENALEX_URL", "/my/works/", "my/works"),
        ("s2", "KG_SEMANTIC_SCHOLAR_URL", "/", "graph/v1/paper/search/bulk"),
        ("s2", "KG_SEMANTIC_SCHOLAR_URL", "/my/paper/search", "my/paper/search/bulk"),
    ],
)
def test_an_address_may_name_the_host_or_an_endpoint(
    service, saved, monkeypatch, name, variable, given, path
):
    monkeypatch.setenv(variable, service.url + given)
    service.faults = {"*": (404,)}
    assert variable in saved(name, "x", status=1)[1]
    assert service.asked[0].service + service.asked[0].path == path
