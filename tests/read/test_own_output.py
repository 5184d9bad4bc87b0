"""What kg writes about papers is never read as papers."""

import json
from pathlib import Path
from typing import get_args

import pytest

import kg
from kg.read.inputs import read_inputs
from kg.read.pieces import OwnOutputError
from kg.trends.options import Show
from tests.rdf.field import field, on_field  # noqa: F401
from tests.read.exports import PAPERS, workbook, zipped
from tests.stand_in.project import papers
from tests.trends.simulated import field as simulated

SELECT = "SELECT ?paper ?title { ?paper a kg:Paper ; dcterms:title ?title }"
CONSTRUCT = "CONSTRUCT WHERE { ?paper dcterms:title ?title }"


def is_refused(path):
    with pytest.raises(OwnOutputError) as error:
        list(read_inputs([path]))
    return str(error.value).startswith(f"{path}: it is kg's own")


@pytest.mark.parametrize(
    ("command", "formats"),
    [
        (["export"], "ttl nt jsonld xml graphml gexf csv jsonl"),
        (["table"], "markdown csv latex"),
        (["query", SELECT], "table csv tsv json xml"),
        (["query", CONSTRUCT], "ttl nt jsonld xml table"),
        (["query", "SELECT ?title { ?paper dcterms:title ?title }"], "table tsv json xml"),
        (["show", "Lantern"], "table json"),
        (["ask"], "table csv json"),
        (["ask", "models"], "table csv json"),
        (["ask", "releases"], "table csv json"),
    ],
)
def test_what_a_command_prints(on_field, tmp_path, command, formats):  # noqa: F811
    for format in formats.split():
        (path := tmp_path / format).write_text(on_field(*command, "-f", format).stdout, "utf-8")
        assert is_refused(path), format


@pytest.mark.parametrize("base", [{}, {"base": "https://example.org/mine/"}])
def test_trends_and_the_graphs_own_files(run_kg, graph_of, tmp_path, base):
    chances = {"GAN": [0, 0.1, 0.4, 0.7], "SVM": [0.7, 0.4, 0.1, 0.05]}
    folder = graph_of(simulated(chances, 20, periods=[2016, 2017, 2018, 2019]), **base)
    commands = [["trends", "GAN", "--show", show] for show in ("trends", "series", "papers")]
    commands += [["trends", "--show", show] for show in get_args(Show) if show != "papers"]
    for command in [*commands, ["compare", "2016", "2019"], ["query", SELECT]]:
        for format in ("table", "csv", "json"):
            printed = run_kg(*command, "--format", format, "--dir", folder.path).stdout
            (path := tmp_path / format).write_text(printed, "utf-8")
            assert printed.strip() in ("", "[]") or is_refused(path), (command, format)
    assert all(map(is_refused, (folder.turtle, folder.explorer, folder.trends, folder.report)))


def test_the_explorers_tables(root, tmp_path):
    script = (root / "kg/view/web/js/save/table.js").read_text("utf-8")
    headers = [line.split('"')[1] for line in script.splitlines() if "_COLUMNS = " in line]
    assert len(headers) == 2
    for header in headers:
        (path := tmp_path / "saved.csv").write_text(header.replace(" ", ",") + "\n", "utf-8-sig")
        assert is_refused(path)


def test_in_a_folder_they_are_passed_over_and_can_be_written_again(project):
    project.write("papers.jsonl", papers(3))
    project.kg("build", ".")
    for _ in range(2):
        for name in ("table.xlsx", "table.csv", "table.md"):
            project.kg("table", "-o", name)
        project.kg("export", "-o", "graph.jsonl")
        Path("no-rows.json").write_text("[]\n")
        project.kg("export", "--format", "csv", "-o", "tables")
        Path("sent.zip").write_bytes(
            zipped(
                {"t.csv": Path("table.csv").read_bytes(), "p": Path("papers.jsonl").read_bytes()}
            )
        )
        said = project.kg("build", ".", "--strict").stderr
        assert "table.xlsx is kg's own table or export, and is passed over" in said
        assert len(kg.open("output").query("SELECT ?paper { ?paper a kg:Paper }")) == 3
    assert len(project.kg("read", ".", "--strict").stdout.splitlines()) == 6


def test_whole_records_are_papers_wherever_they_came_from(read):
    labelled = {"id": "p1", "title": "Maps", "abstract": "We.", "sentences": [], "entities": []}
    assert read(json.dumps(labelled)).titles == ["Maps"]
    header = ["Paper", "Results claimed in the abstract"]
    mine = [["Title", "Abstract"], ["Maps", PAPERS[0].abstract]]
    assert read(workbook([header, ["Birds", "None."]], mine)).titles == ["Maps"]
    assert read(workbook([[*header, "Abstract"], ["Maps", "None.", "We."]])).titles == ["Maps"]
