import io

import networkx as nx
import pytest

import kg
from kg.errors import KgError
from kg.graph.graph_files import write_gexf, write_graphml
from kg.graph.network import as_networkx
from tests.link.papers import paper
from tests.trends import simulated
from tests.view.fields import snapshot_of


@pytest.fixture(scope="module")
def network_of(tmp_path_factory):
    def make(papers):
        with snapshot_of(papers, tmp_path_factory.mktemp("network")) as snapshot:
            return as_networkx(snapshot, snapshot.papers(), base="")

    return make


@pytest.fixture(scope="module")
def network(network_of, two_fields):
    return network_of(two_fields)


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


def test_every_entity_has_its_own_centrality_however_many_there_are(tmp_path):
    pairs = [simulated.paper(f"left {n}", f"right {n}") for n in range(1600) for _ in range(2)]
    families = {"lone": "family"}
    papers = [*pairs, simulated.paper("lone")]
    with simulated.snapshot_of(papers, tmp_path / "linked.db", families) as snapshot:
        nodes = as_networkx(snapshot, snapshot.papers(), base="").nodes.values()
    ranks = {data["label"]: data["centrality"] for data in nodes if data["type"] != "Paper"}
    assert sum(ranks.values()) == pytest.approx(1, abs=1e-4)
    least = max(ranks.pop("lone"), ranks.pop("family"))
    [paired] = set(ranks.values())
    assert len(ranks) == 3200 and paired > least > 0


def test_themes_part_the_fields_and_are_named_by_their_own_entities(network):
    tuning, driving = ({network.nodes[f"paper/{f}{n}"]["theme"] for n in range(6)} for f in "td")
    assert len(tuning) == len(driving) == 1
    assert "instruction tuning" in tuning.pop() and "motion forecasting" in driving.pop()


def test_the_cheapest_path_avoids_the_hub(network):
    ends = "entity/gsm8k", "entity/collision-rate"
    undirected = network.to_undirected(as_view=True)
    assert "entity/large-language-model" in nx.shortest_path(undirected, *ends)
    ends = "entity/lora", "entity/nuscenes"
    assert nx.shortest_path(undirected, *ends, weight="cost")[1] == "entity/gatetune"


def test_similar_papers_share_rare_entities(folder):
    graph = kg.open(folder.path)
    similar = graph.similar("t1", limit=5)
    assert {row["label"] for row in similar[:2]} == {"Paper t3", "Paper t5"}
    assert similar[0]["shared"][0] == "Qwen3-8B" and 0.5 < similar[0]["score"] <= 1
    assert not any(row["shared"] for row in graph.similar("alone"))
    with pytest.raises(KgError, match="no paper"):
        graph.similar("nothing")


@pytest.mark.parametrize(
    ("write", "read"), [(write_graphml, nx.read_graphml), (write_gexf, nx.read_gexf)]
)
def test_an_export_reads_back_with_types_years_and_weights(
    two_fields, network, network_of, write, read
):
    odd = paper("odd", title="Gates <b>& \x1b[31mroads")
    write(network_of([*two_fields, odd]), out := io.BytesIO())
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
def test_a_graph_with_next_to_nothing_in_it_is_still_a_network(network_of, papers):
    network = network_of(papers)
    assert len(network) == len(papers) + network.number_of_edges()
