"""Every output gives the same shares of papers, and the same themes."""

import io
import json
import re
import zlib
from base64 import b64decode
from collections import Counter

import networkx as nx
import pandas
import pytest

import kg
from kg.records import Extraction, replace
from tests.view.fields import block, large_field

HUB = "large language models"


@pytest.fixture(scope="module")
def folder(graph_of):
    """Some papers have only a title, which names entities, and some were skipped."""
    papers = []
    for number, (paper, found) in enumerate(large_field(160)):
        if number % 7 == 0:
            entities = [replace(entity, mentions=()) for entity in found.entities]
            paper, found = replace(paper, abstract=""), Extraction(entities=tuple(entities))
        elif number % 11 == 0:
            found = Extraction(skipped="not English")
        papers.append((replace(paper, year=2010) if number == 7 else paper, found))
    return graph_of(papers)


@pytest.fixture(scope="module")
def trends(run_kg, folder):
    def rows(*arguments):
        return json.loads(
            run_kg("trends", *arguments, "--format", "json", "--dir", folder.path).stdout
        )

    return rows


@pytest.fixture(scope="module")
def shares(trends):
    [row] = trends(HUB, "--exact")
    return {point["period"]: (point["papers"], point["total"]) for point in row["series"]}


def report_data(folder):
    blocks = re.findall(
        r">\s*(e[A-Za-z0-9+/=]{40,})\s*<", folder.trends.read_text(encoding="utf-8")
    )
    return next(
        d for d in (json.loads(zlib.decompress(b64decode(b))) for b in blocks) if "groups" in d
    )


def test_a_share_is_of_the_papers_whose_abstract_was_read(shares):
    read = [n for n in range(160) if n % 7 and n % 11]
    assert sum(total for _, total in shares.values()) == len(read)
    assert sum(papers for papers, _ in shares.values()) == sum(n % 5 > 0 for n in read)


@pytest.mark.parametrize("held", [160, 60])
def test_the_explorer_has_the_shares_of_kg_trends(folder, shares, held, monkeypatch):
    monkeypatch.setattr("kg.view.page.MOST_PAPERS", held)
    [index] = block(kg.open(folder.path).view().html, "index")
    [hub] = [n for n, row in enumerate(index["entities"]) if row[1] == HUB]
    counts = Counter(paper[3] for paper in index["papers"] if hub in paper[6][::3])
    elsewhere = index["entities"][hub][7]
    counts.update(dict(zip(elsewhere[::2], elsewhere[1::2], strict=True)))
    periods = enumerate(zip(index["periods"]["labels"], index["periods"]["papers"], strict=True))
    assert {label: (counts[n], total) for n, (label, total) in periods} == shares
    # A paper that no share counts keeps its date.
    assert all(index["periods"]["starts"][paper[3]] == paper[2] for paper in index["papers"])


def test_the_report_has_the_shares_of_kg_trends(folder, shares):
    data = report_data(folder)
    series = next(g["series"] for g in data["groups"] if g["label"] == HUB and "series" in g)
    points = zip(data["periods"], series["counts"], series["totals"], strict=True)
    assert {period["label"]: (papers, total) for period, papers, total in points} == shares


def test_the_documented_query_has_the_shares_of_kg_trends(folder, shares, root):
    page = (root / "docs/trends.md").read_text(encoding="utf-8")
    query = re.search(r"```sparql\n(.*?)```", page, re.DOTALL)[1].replace("ImageNet", HUB)
    rows = kg.open(folder.path).query(query)
    assert {str(row["year"]): (row["papers"], row["total"]) for row in rows} == shares


@pytest.fixture(scope="module")
def themes(folder):
    network = kg.open(folder.path).networkx()
    return {node: data["theme"] for node, data in network.nodes.items()}


@pytest.mark.parametrize("names", [[], ["deep amber search"], [HUB]])
def test_any_map_has_the_themes_of_networkx(folder, themes, names):
    page = kg.open(folder.path).view(*names).html
    [index], [layout] = block(page, "index"), block(page, "map")
    labels, base = [*layout["themeLabels"], None], folder.current().settings.base
    assert set(labels) == set(themes.values()) | {None} and len(labels) == 5
    assert all(labels[paper[5]] == themes[base + paper[0]] for paper in index["papers"])
    assert all(theme["papers"] > 1 for theme in layout["themes"])


def test_trends_have_the_themes_of_networkx_whatever_the_filters(folder, themes, trends):
    read = kg.open(folder.path).query(
        "SELECT * { ?p kg:year ?year ; dcterms:abstract [] FILTER NOT EXISTS { ?p kg:skipped [] } }"
    )
    for start in (2020, 2024):
        found = {row["label"]: row["papers"] for row in trends("--show", "themes", "--from", start)}
        assert found == Counter(themes[row["p"]] for row in read if row["year"] >= start)
    assert {g["label"] for g in report_data(folder)["groups"] if g["type"] == "Theme"} == set(
        themes.values()
    ) - {None}


def test_the_exports_have_the_themes_of_networkx(run_kg, folder, themes, tmp_path):
    def export(format, *more):
        return run_kg("export", "--format", format, *more, "--dir", folder.path).stdout

    assert dict(nx.read_graphml(io.StringIO(export("graphml"))).nodes(data="theme")) == themes
    export("csv", "-o", tmp_path)
    table = pandas.read_csv(tmp_path / "nodes.csv", index_col="id:ID", keep_default_na=False)
    assert {node: theme or None for node, theme in table["theme"].items()} == themes
    for line in map(json.loads, export("jsonl").splitlines()):
        assert line["theme"] == themes[line["iri"]]
        assert all(entity["theme"] == themes[entity["id"]] for entity in line["entities"])
