"""Replies that the services really gave, played back."""

import json

import pytest


@pytest.fixture
def replay(service, shared):
    folder = shared / "services" / "replies"
    index = {each["file"]: each for each in json.loads((folder / "index.json").read_bytes())}

    def play(*names):
        replies = [
            (index[n]["status"], (folder / n).read_bytes(), index[n]["headers"]) for n in names
        ]
        service.faults = {**dict(enumerate(replies, 1)), "*": replies[-1]}

    return play


@pytest.mark.parametrize(
    ("arguments", "replies", "papers"),
    [
        ("arxiv x -n 20", "arxiv-page-1.xml arxiv-page-2.xml", 20),
        ("0808.05394 1707.08567", "arxiv-batch.xml", 1),
        ("quant-ph/0201082v1", "arxiv-old-style-id.xml", 1),
        ("openalex x", "openalex-cursor-page.json", 5),
        ("openalex x", "openalex-batch.json openalex-batch-next-empty.json", 2),
        ("W4408732759", "openalex-work.json", 1),
        ("crossref x -n 40", "crossref-page-1.json crossref-page-2.json", 40),
        ("s2 x -n 1100", "semanticscholar-bulk-1.json semanticscholar-bulk-2.json", 1100),
        (
            "s2 CorpusId:1 CorpusId:2 10.2139/ssrn.2250500 CorpusId:4",
            "semanticscholar-batch.json",
            3,
        ),
    ],
)
def test_papers_are_read(replay, saved, arguments, replies, papers):
    replay(*replies.split())
    found, _ = saved(*arguments.split())
    assert len({paper["id"] for paper in found if paper["title"]}) == papers


@pytest.mark.parametrize(
    ("arguments", "reply", "said"),
    [
        ("arxiv x", "arxiv-400-bad-id.xml", "incorrect id format"),
        ("arxiv x", "arxiv-empty.xml", "No paper matches"),
        ("openalex x", "openalex-400-bad-filter.json", "is not a valid field"),
        ("openalex x", "openalex-401-bad-key.json", "OPENALEX_API_KEY"),
        ("W1234567", "openalex-404.html", "Not found: W1234567"),
        ("crossref x", "crossref-400-bad-parameter.json", "does not support"),
        ("crossref x", "crossref-empty.json", "No paper matches"),
        ("crossref 10.5555/a,b", "crossref-404-unknown-doi.txt", "Not found: 10.5555/a,b"),
        ("s2 x", "semanticscholar-empty.json", "No paper matches"),
        ("s2 x", "semanticscholar-400-bad-field.json", "unsupported fields"),
        ("s2 10.5555/a", "semanticscholar-403.json", "Forbidden"),
    ],
)
def test_refusals_and_blanks_are_explained(replay, saved, arguments, reply, said):
    replay(reply)
    assert said in saved(*arguments.split(), status=1)[1]
