import json

import pandas

from kg.settings import DEFAULT_BASE
from tests.rdf.field import PAPERS


def test_csv_is_a_table_of_nodes_and_one_of_edges_between_them(on_field, tmp_path):
    on_field("export", "--format", "csv", "-o", tmp_path / "tables")
    nodes, edges = (pandas.read_csv(tmp_path / f"tables/{name}.csv") for name in ("nodes", "edges"))
    assert nodes["id:ID"].is_unique and (nodes[":LABEL"] == "Paper").sum() == len(PAPERS)
    assert {*edges[":START_ID"], *edges[":END_ID"]} == set(nodes["id:ID"])
    [claim] = edges[edges["startLabel"] == "beam search"].to_dict("records")
    assert (claim[":TYPE"], claim["endLabel"], claim["year:int"]) == (
        "outperforms",
        "Lantern",
        2022,
    )
    assert claim["sentence"] == "On Puzzles, beam search outperforms Lantern."


def test_json_lines_keep_the_given_id_and_give_each_entity_its_node(on_field):
    lines = map(json.loads, on_field("export", "--format", "jsonl").stdout.splitlines())
    papers = {line["id"]: line for line in lines}
    assert set(papers) == {paper.id for paper, _ in PAPERS}
    entity = papers["lantern"]["entities"][0]
    assert (entity["id"], entity["label"]) == (DEFAULT_BASE + "entity/lantern", "Lantern")


def test_the_ending_of_the_file_tells_the_format(on_field, tmp_path):
    on_field("export", "-o", tmp_path / "graph.RDF")
    assert (tmp_path / "graph.RDF").read_text(encoding="utf-8").startswith("<?xml")
    assert "--format" in on_field("export", "-o", tmp_path / "graph.txt", status=2).stderr
