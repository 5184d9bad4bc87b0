import pytest

from kg.errors import KgError
from kg.read.matching import Matcher
from kg.records import Paper

PAPER = Paper(
    id="",
    title="Graph Neural Networks for Naïve Queries",
    abstract="A fine-tuned C++ model of bias beats GPT-4 on 知识图谱 search.",
    categories=("cs.CL",),
)


@pytest.mark.parametrize(
    "query",
    [
        *("network GRAPH", '"neural network"', "naive query", "models", "biases", "searches"),
        *("neur*", '"fine tuned"', "gpt-4", "c++", "图谱", "cs.CL"),
    ],
)
def test_words_that_match(query):
    assert Matcher([query]).takes(PAPER)


@pytest.mark.parametrize(
    "query",
    ["graph tree", '"graph network"', "net", "raph", "gpt-40", '"queries a"', "cs.CV", "c#"],
)
def test_words_that_do_not(query):
    assert not Matcher([query]).takes(PAPER)
    assert Matcher([query, "graph"]).takes(PAPER)


@pytest.mark.parametrize("query", ["", " ? ", "graph OR tree"])
def test_a_query_that_would_mislead_is_refused(query):
    with pytest.raises(KgError, match="--match"):
        Matcher([query])
