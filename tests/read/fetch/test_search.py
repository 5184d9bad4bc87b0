from contextlib import suppress
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.read.fetch.client import ServiceError
from kg.read.fetch.query import Query, QueryState
from kg.read.fetch.search import Search
from kg.read.fetch.services import SERVICES, Services
from kg.read.fetch.services.arxiv import search_query
from tests.stand_in.services import feed, work


class Store:
    """Keeps the state only with a page, as a library does."""

    def __init__(self):
        self.hits, self.kept = [], QueryState()

    def held(self):
        return {hit.key: True for hit in self.hits}

    def add(self, hits):
        self.hits += hits
        self.kept = deepcopy(self.state)

    @property
    def numbers(self):
        return sorted(int(hit.item.paper.title.split()[-1]) for hit in self.hits)

    def fetch(self, name, limit=None, named=False):
        self.state = deepcopy(self.kept)
        with Services(5) as services:
            search = Search(services[name], Query(name, "x"), self, limit, named)
            search.run()
        return search.outcome


@pytest.mark.parametrize("name", SERVICES)
def test_each_service_is_paged_to_its_end_and_then_gives_what_is_new(service, name):
    service.add(2, 32)
    store = Store()
    assert store.fetch(name, named=True).taken == 30
    service.papers += [work(40), work(0)]  # the second was indexed late
    assert store.fetch(name).taken == 2
    assert store.numbers == [0, *range(2, 32), 40]
    service.asked.clear()
    assert store.fetch(name).taken == 0
    assert sum(each.path != "/login" for each in service.asked) == 1


@pytest.mark.parametrize("name", ["arxiv", "openalex", "semanticscholar"])
def test_a_ceiling_skips_nothing_that_is_new_and_counts_what_is_older(service, name):
    service.add(30)
    store = Store()
    assert store.fetch(name, 5, named=True).left == 25
    assert store.fetch(name, 5, named=True).taken == 0
    service.add(30, 55)
    assert [store.fetch(name, 12).taken for _ in range(4)] == [12, 12, 1, 0]
    assert store.numbers == list(range(25, 55))
    assert store.fetch(name, 0, named=True).left == 0
    assert store.numbers == list(range(55))


def test_a_run_goes_on_at_its_bookmark_or_if_that_has_expired_from_the_start(service):
    service.add(35)
    store = Store()
    for faults in ({3: (403,)}, {5: (403,)}):
        service.faults = faults
        with pytest.raises(ServiceError):
            store.fetch("openalex", 0, named=True)
    service.faults = {6: (400,)}
    store.fetch("openalex")
    cursors = [each.params["cursor"] for each in service.asked]
    assert cursors[:7] == ["*", "c10", "c20", "c20", "c30", "c30", "*"]
    assert store.numbers == list(range(35))


@pytest.mark.parametrize("at", [1, 2])
@pytest.mark.parametrize("page", [feed(0, []), feed(25, []), feed(25, [work(12)])])
def test_short_and_falsely_empty_pages_are_asked_for_again(service, saved, at, page):
    service.add(25)
    service.faults = {at: (200, page)}
    assert len(saved("x")[0]) == 25


def test_a_blank_after_a_short_page_does_not_mean_that_nothing_matches(service, saved):
    service.add(25)
    service.faults = {1: (200, feed(25, [work(24)])), 2: (200, feed(0, []))}
    assert len(saved("x")[0]) == 25


def test_pages_that_stay_empty_are_a_failure_and_the_next_run_mends_it(service):
    service.add(25)
    service.faults = {1: None, "*": (200, feed(25, []))}
    store = Store()
    with pytest.raises(ServiceError, match="did not give 15"):
        store.fetch("arxiv", named=True)
    service.faults = {}
    assert store.fetch("arxiv").taken == 15


def test_a_blank_does_not_move_the_edge(service):
    service.add(25)
    store = Store()
    store.fetch("arxiv", 5, named=True)
    service.faults = {2: (200, feed(0, [])), 3: (200, feed(0, []))}
    assert [store.fetch("arxiv").taken for _ in range(2)] == [0, 0]


def test_the_count_and_the_ceiling_are_named(service, saved, run_kg, monkeypatch):
    service.add(25)
    assert run_kg("fetch", "x", "--count", "-q").stdout == "25\n"
    monkeypatch.setattr("kg.read.fetch.search.CEILING", 12)
    papers, said = saved("two words", "--from", "2024-Q1", "--to", "2024-02")
    assert len(papers) == 12
    assert "Asking arXiv (127.0.0.1:" in said
    assert "25 papers match. Taking the newest 12, which is the default ceiling." in said
    assert "`kg fetch arxiv 'two words' --from 2024-Q1 --to 2024-02 --limit 0 -o -`" in said
    asked = "(all:two AND all:words) AND submittedDate:[202401010000 TO 202402292359]"
    assert service.asked[-1].params["search_query"] == asked


def test_a_query_past_the_reach_of_a_service_says_so(service, saved, monkeypatch):
    service.add(25)
    monkeypatch.setattr(SERVICES["arxiv"], "reach", 15)
    papers, said = saved("x", "--limit", 0)
    assert len(papers) == 15
    assert "arXiv gives only 15 of one query" in said


@settings(max_examples=25)
@given(
    st.sampled_from(["arxiv", "openalex"]),
    st.integers(1, 35),
    st.lists(st.tuples(st.integers(0, 14), st.integers(1, 20), st.integers(0, 4)), max_size=4),
)
def test_no_order_of_failures_ceilings_and_news_loses_or_doubles(service, name, first, weeks):
    service.papers, service.asked, service.faults = [], [], {}
    service.add(30)
    store = Store()
    store.fetch(name, first, named=True)
    for news, ceiling, failing in weeks:
        service.add(len(service.papers), len(service.papers) + news)
        service.faults = {len(service.asked) + failing: (403,)}
        with suppress(ServiceError):
            store.fetch(name, ceiling)
    service.faults = {}
    store.fetch(name)
    assert store.numbers == list(range(max(0, 30 - first), len(service.papers)))


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("attention for graphs", "all:attention AND all:graphs"),
        (
            'cs.CL "chain of thought" few-shot',
            'cat:cs.CL AND all:"chain of thought" AND all:"few-shot"',
        ),
        ("(a1 OR b1) AND NOT c1", "( all:a1 OR all:b1 ) ANDNOT all:c1"),
        ("cat:cs.CL+AND+abs:x", "cat:cs.CL AND abs:x"),
    ],
)
def test_plain_words_must_all_match_at_arxiv(typed, sent):
    assert search_query(typed) == sent


def test_words_stay_words_in_a_filter_of_openalex(service, saved):
    service.add(1)
    saved("openalex", "Cats, type:book|dogs & more", "--from", 2024)
    assert service.asked[0].params["filter"] == (
        "title_and_abstract.search:Cats type book dogs & more,from_publication_date:2024-01-01"
    )
