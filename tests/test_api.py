import logging
from pathlib import Path

import pytest

import kg
from tests.stand_in.project import paper, papers

COUNT = "SELECT (COUNT(*) AS ?papers) { ?paper a kg:Paper }"


def test_the_public_names_are_these_and_the_docs_list_each(root):
    assert dir(kg) == ["KgError", "KnowledgeGraph", "__version__", "build", "nlp", "open"]
    page = (root / "docs/python.md").read_text("utf-8")
    methods = [name for name in vars(kg.KnowledgeGraph) if not name.startswith("_")]
    assert [name for name in (*dir(kg), *methods) if f".{name}" not in page] == []


def test_an_open_graph_sees_each_later_build(project):
    graph = kg.build(Path(project.write("a.jsonl", papers(1))), "survey")
    assert graph.query(COUNT) == [{"papers": 1}]
    kg.build([project.write("b.jsonl", papers(1, 3))], "survey")
    assert graph.query(COUNT) == [{"papers": 3}]


def test_each_view_of_a_graph_has_its_entities(project):
    project.build([paper(n, year=2020 + n % 4) for n in range(24)])
    graph = kg.open()
    assert "SharedBaseline" in {label for _, label in graph.networkx().nodes(data="label")}
    assert "SharedBaseline" in set(map(str, graph.rdflib().objects()))
    assert "SharedBaseline" in graph.view("SharedBaseline").html
    assert set(graph.trends("SharedBaseline")["label"]) == {"SharedBaseline"}


def test_views_and_trends_take_and_check_the_options_of_their_commands(project):
    project.build([paper(n, year=2020 + n % 4) for n in range(24)])
    graph = kg.open()
    assert len(graph.trends("SharedBaseline", show="series", limit=2)) == 2
    page = project.kg("view", "--no-abstracts", "-o", "-").stdout
    assert graph.view(abstracts=False).html == page
    with pytest.raises(kg.KgError, match="no option plot"):
        graph.trends(plot="a.svg")
    with pytest.raises(kg.KgError, match="depth"):
        graph.view("SharedBaseline", depth=0)


def test_a_quiet_build_prints_nothing_and_logs_its_warnings(project, capsys, caplog):
    kg.build(project.write("a.jsonl", [paper(0), "{broken"]), quiet=True)
    assert capsys.readouterr() == ("", "")
    [(name, level, message)] = caplog.record_tuples
    assert (name.partition(".")[0], level) == ("kg", logging.WARNING)
    assert "a.jsonl, line 2" in message


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: kg.open("nowhere"), "holds no graph"),
        (lambda: kg.build("missing.bib"), "no such file"),
        (lambda: kg.build("a.jsonl", jobs=0), "1 or more"),
        (lambda: kg.build("a.jsonl", min_confidence=80), "from 0 to 1"),
        (lambda: kg.build("a.jsonl", year=26), "from 1000 to 2999"),
        (lambda: kg.build("a.jsonl", columns={"bogus": "x"}), "a field among"),
        (lambda: kg.build("a.jsonl", base="not an IRI"), "cannot begin an IRI"),
        (lambda: kg.build("a.jsonl", model="nowhere"), "not a model"),
    ],
)
def test_a_wrong_call_raises_kg_error_and_leaves_no_folder(project, call, message):
    project.write("a.jsonl", papers(1))
    with pytest.raises(kg.KgError, match=message):
        call()
    assert not Path("output").exists()
