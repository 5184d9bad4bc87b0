import pytest

from kg.errors import KgError
from kg.graph.lookup import resolve
from kg.graph.records import Graph
from kg.graph.snapshot import Snapshot
from kg.graph.storing.whole import write_snapshot
from tests.link.papers import each, linked


@pytest.fixture
def written(tmp_path):
    def write(papers):
        write_snapshot(linked(papers), tmp_path / "linked.db")
        return Snapshot(tmp_path / "linked.db")

    return write


def test_a_graph_reads_back_whole(written, two_fields):
    graph = linked(two_fields)
    with written(two_fields) as snapshot:
        back = Graph(snapshot.nodes(), list(snapshot.papers()), snapshot.reasons())
    assert (back.nodes, back.papers, back.reasons) == (graph.nodes, graph.papers, graph.reasons)


@pytest.mark.parametrize(
    "name", ["3DGS", "3dgs", "entity/3dgs", "<https://example.org/entity/3dgs>"]
)
def test_a_node_is_found_by_spelling_id_or_iri(written, name):
    with written(each("Mu 3DGS")) as snapshot:
        assert [node.label for node in snapshot.find(name)] == ["3DGS"]


@pytest.mark.parametrize("name", ["", "*", "[", "\udcff", "entity/"])
def test_a_name_that_is_no_name_is_only_unknown(written, name):
    with written(each("Mu LoRA")) as snapshot, pytest.raises(KgError, match="nothing named"):
        resolve(snapshot, name)


def test_a_damaged_file_says_how_to_make_it_again(tmp_path):
    (path := tmp_path / "linked.db").write_text("no database" * 100)
    with pytest.raises(KgError, match="`kg build` makes it again"):
        Snapshot(path)
