import io

import networkx as nx
import pytest

import kg
from kg.errors import KgError
from kg.graph.graph_files import write_gexf, write_graphml
from kg.graph.network import as_networkx
from tests.link.papers import linked, paper


@pytest.fixture(scope="module")
def network(two_fields):
    return as_networkx(linked(two_fields), base="")


def test_nodes_and_edges_are_typed(network):
    lora = network.nodes["entity/lora"]
    assert (lora["type"], lora["label"], lora["papers"], lora["year"]) == (
        "Method",
        "LoRA",
        7,
        2020,
    )
    assert network.nodes["paper/bridge"]["type"] == "Paper"
    beats = network.edges["entity/gatetune", "entity/lora", "outperforms"]
    assert (beats["weight"], beats["stated_by"]) == (1, ("paper/bridge",))
    assert "GateTune" in beats["sentence"]
    assert network.has_edge("paper/bridge", "entity/lora", "comparesWith")
    assert network.has_edge("entity/qwen3-8b", "entity/qwen3", "variantOf")


def test_what_is_everywhere_is_not_central(network):
    hub, lora = (network.nodes[f"entity/{id}"] for id in ("large-language-model", "lora"))
    assert hub["papers"] > lora["papers"] and hub["centrality"] < lora["centrality"]


def test_themes_part_the_fields_and_are_named_by_their_own_entities(network):
    tuning, driving = ({network.nodes[f"paper/{f}{n}"]["theme"] for n in range(6)} for f in "td")
    assert len(tuning) == len(driving) == 1
    assert "GSM8K" in tuning.pop() and "motion forecasting" in driving.pop()


def test_the_cheapest_path_avoids_the_hub(network):
    ends = "entity/gsm8k", "entity/collision-rate"
    undirected = network.to_undirected(as_view=True)
    assert "entity/large-language-model" in nx.shortest_path(undirected, *ends)
    ends = "entity/lora", "entity/nuscenes"
    assert nx.shortest_path(undirected, *ends, weight="cost")[1] == "entity/gatetune"


def test_similar_papers_share_rare_entities(folder):
    graph = kg.open(folder.path)
    similar = graph.similar("t1", limit=5)
    assert [row["label"] for row in similar[:2]] == ["Paper t3", "Paper t5"]
    assert similar[0]["shared"][0] == "Qwen3-8B" and similar[0]["score"] == pytest.approx(1)
    assert graph.similar("alone") == []
    with pytest.raises(KgError, match="no paper"):
        graph.similar("nothing")


@pytest.mark.parametrize(
    ("write", "read"), [(write_graphml, nx.read_graphml), (write_gexf, nx.read_gexf)]
)
def test_an_export_reads_back_with_types_years_and_weights(two_fields, network, write, read):
    odd = paper("odd", title="Gates <b>& \x1b[31mroads")
    write(linked([*two_fields, odd]), "", out := io.BytesIO())
    back = read(io.BytesIO(out.getvalue()))
    assert back.is_directed()
    assert (len(back), back.number_of_edges()) == (len(network) + 1, network.number_of_edges())
    assert back.nodes["paper/odd"]["label"] == "Gates <b>&  [31mroads"
    assert [back.nodes["entity/lora"][name] for name in ("type", "year")] == ["Method", 2020]
    edges = [data for *_, data in back.edges(data=True)]
    assert len({edge["id"] for edge in edges}) == len(edges)
    [beats] = [edge for edge in edges if edge["interaction"] == "outperforms"]
    assert (beats["weight"], beats["year"]) == (1.0, 2025)


@pytest.mark.parametrize("papers", [[], [paper("p")], [paper("p", "Mu LoRA")]])
def test_a_graph_with_next_to_nothing_in_it_is_still_a_network(papers):
    network = as_networkx(linked(papers))
    assert len(network) == len(papers) + network.number_of_edges()
