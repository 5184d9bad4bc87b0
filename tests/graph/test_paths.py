import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.graph.network import as_networkx
from kg.graph.paths import cheapest_path
from tests.link.papers import paper
from tests.view.fields import snapshot_of

NAMES = ["Mu LoRA", "Mb Adam", "Dm GSM8K", "Ou Qwen3", "Ou Qwen3-8B", "Tu parsing", "Tm tagging"]


@given(st.lists(st.lists(st.sampled_from(NAMES), min_size=2, max_size=3, unique=True), min_size=1))
def test_a_path_costs_what_the_cheapest_in_the_whole_network_does(tmp_path, named):
    papers = [
        paper(f"p{n}", *names, relations=[(0, "buildsOn", 1)] * (n % 2))
        for n, names in enumerate(named)
    ]
    with snapshot_of(papers, tmp_path) as snapshot:
        network = as_networkx(snapshot, snapshot.papers(), base="")
        nodes, paper_ids = snapshot.node_columns(), snapshot.paper_columns().id
        columns = nodes, snapshot.role_columns(), snapshot.relation_columns()
    both_ways = nx.MultiGraph((a, b, data) for a, b, data in network.edges(data=True))
    costs = nx.shortest_path_length(both_ways, nodes.id[0], weight="cost")

    def cost(step):
        head = paper_ids[step.paper] if step.head is None else nodes.id[step.head]
        return network.edges[head, nodes.id[step.tail], step.type]["cost"]

    for end, node in enumerate(nodes.id):
        steps = cheapest_path(*columns, 0, end)
        found = None if steps is None else sum(map(cost, steps))
        assert found == pytest.approx(costs.get(node))
