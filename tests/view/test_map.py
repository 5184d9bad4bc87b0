"""What the opening map draws, and where."""

import os
import subprocess
import sys
from collections import Counter
from itertools import combinations
from math import dist, isfinite

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.records import ENTITY_TYPES, ROLES
from kg.view.page import explorer_html
from tests.view.fields import AREAS, block, drawn, large_field, snapshot_of, written


def test_a_few_papers_are_drawn_with_what_they_introduce_and_share(small_page):
    labels = {node["id"]: node["label"] for node in drawn(small_page)}
    edges = {(labels[e["from"]], e["kind"], labels[e["to"]]) for e in drawn(small_page, "edges")}
    assert edges >= {
        ("Kite: planning with rewards", "introduces", "Kite"),
        ("Kite: planning with rewards", "uses", "MazeBench"),
        ("Heron searches mazes", "uses", "MazeBench"),
        ("Kite", "outperforms", "Heron"),
    }


def test_of_many_papers_only_the_shared_entities_are_drawn(large_page):
    nodes = drawn(large_page)
    assert len(nodes) > 90
    assert {node["type"] for node in nodes} == {"Task"}


def test_each_area_is_a_named_theme_that_lies_together(large_page):
    [layout] = block(large_page, "map")
    names = [theme["heading"][0] for theme in layout["themes"]]
    assert sorted(name.split()[1] for name in names) == list(AREAS)

    nodes = [node for node in drawn(large_page) if node["label"] != "large language models"]
    places = {(node["x"], node["y"]): node["label"].split()[1] for node in nodes}
    nearest = {a: min(places.keys() - {a}, key=lambda b: dist(a, b)) for a in places}
    assert sum(places[a] == places[b] for a, b in nearest.items()) > 0.95 * len(places)


def test_a_hub_does_not_collect_the_edges(large_page):
    ends = Counter(edge[end] for edge in drawn(large_page, "edges") for end in ("from", "to"))
    assert max(ends.values()) <= 7


def test_papers_that_share_only_a_metric_get_no_name(tmp_path):
    accuracy = [("accuracy", "Metric", "uses")]
    other = [("Kite", "Method", "uses"), ("Heron", "Method", "uses")]
    papers = [
        written(f"p{n}", "", [("result", "Kite and Heron gain accuracy.")], entities)
        for n, entities in enumerate([[*accuracy, ("gain", "Metric", "uses")], other] * 3)
    ]
    with snapshot_of(papers, tmp_path) as snapshot:
        [layout] = block(explorer_html(snapshot), "map")
    assert [{*t["heading"], *t["rest"]} for t in layout["themes"]] == [{"Kite", "Heron"}]


def test_a_paper_that_introduces_and_shares_nothing_is_drawn_with_what_it_names(tmp_path):
    lone = written("lone", "Lone", [("result", "On parsing.")], [("parsing", "Task", "mentions")])
    with snapshot_of([*large_field(40), lone], tmp_path) as snapshot:
        assert "parsing" in {node["label"] for node in drawn(explorer_html(snapshot))}


def test_a_crowded_map_of_papers_drops_edges_but_none_that_introduces(tmp_path):
    with snapshot_of(large_field(48), tmp_path) as snapshot:
        page = explorer_html(snapshot)
    nodes, edges = drawn(page), drawn(page, "edges")
    assert len(edges) < 2 * len(nodes)
    assert sum(edge["kind"] == "introduces" for edge in edges) == 48
    assert {edge[end] for edge in edges for end in ("from", "to")} == {n["id"] for n in nodes}


def test_no_mark_lies_on_another(small_page, large_page):
    for page in (small_page, large_page):
        points = [(node["x"], node["y"]) for node in drawn(page)]
        assert min(dist(a, b) for a, b in combinations(points, 2)) > 16


def test_the_page_is_the_same_whatever_the_order_of_papers_or_the_process(large_page, tmp_path):
    snapshot_of(reversed(large_field()), tmp_path).close()
    program = (
        "from pathlib import Path; from kg.graph.snapshot import Snapshot;"
        "from kg.view.page import write_explorer;"
        "write_explorer(Snapshot(Path('linked.db')), Path('graph.html'))"
    )
    elsewhere = os.environ | {"PYTHONHASHSEED": "7", "LC_ALL": "C", "PYTHONUTF8": "0"}
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=elsewhere, check=True)
    assert (tmp_path / "graph.html").read_bytes() == large_page.encode()


@pytest.mark.parametrize("size", [0, 1, 60])
def test_papers_without_entities_still_give_a_page(size, tmp_path):
    papers = [written(f"p{n}", f"Title {n}", [], []) for n in range(size)]
    with snapshot_of(papers, tmp_path) as snapshot:
        [index] = block(explorer_html(snapshot), "index")
    assert len(index["papers"]) == index["totals"]["papers"] == size


ENTITIES = st.tuples(
    st.sampled_from(["Kite", "Qwen3", "Qwen3-8B", "parsing", "图模型", "a" * 90]),
    st.sampled_from(ENTITY_TYPES),
    st.sampled_from(ROLES),
)


@settings(max_examples=12)
@given(st.lists(st.lists(ENTITIES, max_size=4, unique_by=lambda e: e[0]), max_size=6))
def test_any_small_graph_has_a_place_for_all_that_its_edges_join(tmp_path, entities):
    papers = [
        written(f"p{n}", "", [("result", " ".join(e[0] for e in named) + ".")], named)
        for n, named in enumerate(entities)
    ]
    with snapshot_of(papers, tmp_path) as snapshot:
        page = explorer_html(snapshot)
    places = {node["id"]: (node["x"], node["y"]) for node in drawn(page)}
    assert len(set(places.values())) == len(places) >= len(papers)
    assert all(isfinite(x) and abs(x) < 2000 for place in places.values() for x in place)
    assert all({edge["from"], edge["to"]} <= places.keys() for edge in drawn(page, "edges"))
