from pathlib import Path
from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.read.fetch.ids import ids_in, is_only_ids
from kg.read.fetch.request import parse_request
from tests.stand_in.services import feed, work

SICI = "10.1002/(sici)1097-4571(199806)49:8<693::aid-asi4>3.0.co;2-0"


@pytest.mark.parametrize(
    ("typed", "ids"),
    [
        ("DOI: 10.5555/Ab.1.", ["10.5555/ab.1"]),
        ("https://doi.org/10.5555%2Fab?via=x", ["10.5555/ab"]),
        ("https://example.org/articles/10.5555/ab/full", ["10.5555/ab"]),
        (SICI, [SICI]),
        ("10.5555/a,10.5555/b; 2401.00001v3", ["10.5555/a", "10.5555/b", "2401.00001"]),
        ("[a paper](https://arxiv.org/pdf/2401.00001v2.pdf)", ["2401.00001"]),
        ("10.48550/arXiv.2401.00001 math.GT/0309136", ["2401.00001", "math/0309136"]),
        ("https://openreview.net/forum?id=aB_1&noteId=x", ["aB_1"]),
        (
            "https://www.biorxiv.org/content/10.1101/2024.01.02.123v2.full",
            ["10.1101/2024.01.02.123"],
        ),
        (
            "https://aclanthology.org/2024.acl-long.7.pdf PMID: 12",
            ["ACL:2024.acl-long.7", "PMID:12"],
        ),
        ("https://example.org/paper", []),
    ],
)
def test_ids_are_found_as_people_write_them(typed, ids):
    assert list(map(str, ids_in(typed))) == ids


@given(st.text('10.5/arxiv:24 ,;()<>[]"v#?%é', max_size=30))
def test_an_id_is_found_whatever_stands_before_it(noise):
    line = f"{noise} ; https://arxiv.org/abs/2401.00001"
    assert str(ids_in(line)[-1]) == "2401.00001"
    assert not is_only_ids(f"{line} words")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_list_may_have_a_heading_comments_and_slips(encoding):
    text = 'DOI\r\n# to read\r\n"10.5555/A"\r\n\r\n- 2401.00001  # good\r\n10.5555/a\r\n10.55/x\r\n'
    Path("ids.csv").write_bytes(text.encode(encoding))
    request = parse_request(["ids.csv"])
    assert list(map(str, request.ids)) == ["10.5555/a", "2401.00001"]
    assert request.unreadable == ["10.55/x (ids.csv, line 7)"]


@pytest.mark.parametrize("mark", ",;\t")
def test_a_list_may_be_one_column_of_a_table(mark):
    Path("ids.csv").write_text(f"DOI{mark}note\n10.5555/a{mark}good\n{SICI}{mark}2024\n")
    request = parse_request(["ids.csv"])
    assert (list(map(str, request.ids)), request.unreadable) == (["10.5555/a", SICI], [])


def test_services_are_asked_in_turn_and_each_missing_id_is_named(service, saved):
    bare = work(1, abstract="")
    service.only_at = {
        "arxiv": [work(5)],
        "openalex": [work(0), bare, work(6, doi="10.5555/a,b"), work(7, abstract="")],
        "crossref": [work(1), work(2)],
        "semanticscholar": [work(3)],
        "openreview": [work(8)],
    }
    dois = [f"10.5555/P{number}" for number in (0, 1, 2, 3, 4, 7)]
    link = "https://openreview.net/forum?id=N00008"
    papers, said = saved(*dois, "2401.00005", "2401.00009", "10.5555/a,b", link, "nonsense")
    assert sorted(int(p["title"][-1]) for p in papers if p["abstract"]) == [0, 1, 2, 3, 5, 6, 8]
    assert len(papers) == 8
    for line in ("found: 10.5555/p4", "found: 2401.00009", "abstract: 10.5555/p7", ": nonsense"):
        assert line in said
    [batch] = [each.body for each in service.asked if each.service == "semanticscholar"]
    assert batch == {"ids": ["DOI:10.5555/p3", "DOI:10.5555/p4", "DOI:10.5555/p7"]}


def test_batches_keep_their_limits(service, saved):
    dois = [f"10.5555/{n}" for n in range(150)] + [f"10.5555/{'long' * 30}{n}" for n in range(60)]
    saved("openalex", *dois, status=1)
    batches = [each.params["filter"].removeprefix("doi:").split("|") for each in service.asked]
    assert [doi for batch in batches for doi in batch] == dois
    assert max(map(len, batches)) == 100
    assert max(len(urlencode(each.params)) for each in service.asked) < 4000


@pytest.mark.parametrize("page", [feed(0, []), feed(3, [work(1)])])
def test_an_id_that_arxiv_leaves_out_is_asked_for_again(service, saved, page):
    service.add(3)
    service.faults = {1: (200, page)}
    assert len(saved("2401.00000", "2401.00001", "2401.00002")[0]) == 3


def test_an_id_that_arxiv_refuses_costs_only_itself(service, saved):
    service.add(2)
    service.faults = {1: (400, "<summary>incorrect id format for 2401.0001</summary>")}
    papers, said = saved("2401.0001", "2401.00001")
    assert len(papers) == 1
    assert "Not found: 2401.0001\n" in said


def test_a_failure_is_not_taken_for_an_unknown_id(service, saved):
    service.add(1)
    service.faults = {1: (401,)}
    assert len(saved("10.5555/p0")[0]) == 1
    service.faults = {3: (401,)}
    said = saved("10.5555/p9", status=1)[1]
    assert "1 id had no answer: 10.5555/p9" in said
    assert "Not found" not in said


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["dois.txt"], "no such file"),
        (["arxvi", "graphs"], "no service"),
        (["x", "--from", "2024-13"], "no date"),
        (["x", "--from", "2025", "--to", "2024"], "Swap"),
        (["https://example.org/paper"], "no id that kg knows"),
        (["x" * 2000], "limit of 1,000"),
        ([""], "empty"),
        ([], "remembers no query"),
    ],
)
def test_a_slip_is_explained_before_anyone_is_asked(service, run_kg, arguments, said):
    assert said in run_kg("fetch", *arguments, status=1).stderr
    assert not service.asked


@pytest.mark.parametrize(
    ("arguments", "command"),
    [
        (["my ids.txt"], "kg fetch 'my ids.txt'"),
        (["2401.00001", "10.5555/a", "--dir", "d"], "kg fetch 2401.00001 10.5555/a --dir d"),
        (["graph", "networks"], "kg fetch arxiv 'graph networks'"),
    ],
)
def test_build_gives_the_command_and_asks_nobody(service, run_kg, arguments, command):
    Path("my ids.txt").write_text("doi\n10.5555/a\nhttps://arxiv.org/abs/2401.00001\n")
    assert f"`{command}`" in run_kg("build", *arguments, status=1).stderr
    assert not service.asked
