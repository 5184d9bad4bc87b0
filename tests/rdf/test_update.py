"""RDF that starts from the last build's is that of a first build."""

import os
import random
import shutil

import pyoxigraph
import pytest

from kg.folder import GraphFolder
from kg.graph.records import Node
from kg.graph.snapshot import Snapshot
from kg.rdf import load, parts, write
from kg.rdf.difference import Difference
from kg.records import replace
from kg.settings import DEFAULT_BASE, Settings
from tests.rdf.field import AWKWARD, PAPERS, SETTINGS, linked, publish


def stored(folder):
    return set(pyoxigraph.Store.read_only(str(folder.current().store)))


def assert_is_a_first_build(folder):
    with Snapshot(folder.current().snapshot) as snapshot:
        fresh = parts.Parts(snapshot, folder.current().settings)
        texts = [*fresh.unlinked(), *fresh.linked()]
    texts.append(fresh.description(sum(text.triples for text in texts)))
    assert folder.turtle.read_bytes() == fresh.head + b"".join(text.data for text in texts)
    assert stored(folder) == set(pyoxigraph.parse(path=folder.turtle))


@pytest.fixture
def only_patches(monkeypatch):
    monkeypatch.setattr(write, "_LARGEST_PATCH", 9)
    monkeypatch.setattr(load, "_MOST_REMOVED", 99)
    monkeypatch.setattr(write, "load_store", None)


def corrected_paper(paper, found, rng):
    entities = list(found.entities)
    place = rng.randrange(len(entities))
    entities[place] = replace(entities[place], role=rng.choice(["uses", "comparesWith"]))
    kinds = ["buildsOn", "outperforms"]
    retyped = tuple(replace(each, type=rng.choice(kinds)) for each in found.relations)
    return rng.choice(
        [
            (paper, replace(found, entities=tuple(entities))),
            (paper, replace(found, relations=retyped)),
            (paper, replace(found, relations=found.relations[1:], results=())),
            (replace(paper, title=f'{AWKWARD} .\n"quoted" .\n'), found),
            (replace(paper, authors=("C. Three", "E. Five"), authorships=()), found),
        ]
    )


def corrected_graph(graph, rng):
    """Changes one thing that no paper's row shows."""
    node, other = rng.sample(list(graph.nodes.values()), 2)
    above = Node("entity/zz", "Above", "Concept")
    fields = {
        "label": "Renamed",
        "type": "Metric" if node.type == "Task" else "Task",
        "spellings": ("another",),
        "variant_of": above.id,
        "introduced_by": graph.papers[-1].id,
        "broader": (other.id,),
        "same_as": ("https://example.org/same",),
    }
    nodes = {**graph.nodes, node.id: replace(node, **dict([rng.choice(list(fields.items()))]))}
    authors, places = (
        [replace(each, spellings=("Else",)) if rng.random() < 0.3 else each for each in records]
        for records in (graph.authors, graph.institutions)
    )
    return replace(graph, nodes=nodes | {above.id: above}, authors=authors, institutions=places)


@pytest.mark.parametrize("seed", range(2))
def test_any_additions_removals_and_corrections_give_a_first_build_and_leave_the_last_alone(
    field, tmp_path, only_patches, monkeypatch, seed
):
    monkeypatch.setattr(load, "_MOST_EXTRA_TABLES", 12 * seed)
    monkeypatch.setattr(load, "_MERGE_SECONDS", 0.05)
    rng, last = random.Random(seed), field
    for step in range(7):
        kept = rng.sample(PAPERS, rng.randint(4, len(PAPERS)))
        papers = [corrected_paper(*each, rng) if rng.random() < 0.3 else each for each in kept]
        before = stored(last)
        graph = corrected_graph(linked(papers), rng)
        updated = publish(graph, tmp_path / str(step), previous=last)
        assert_is_a_first_build(updated)
        assert stored(last) == before
        last = updated


def test_one_new_triple_unpacks_one_paper_and_patches_one_triple(
    field, tmp_path, only_patches, monkeypatch
):
    written, patched = [], []
    write_record, triples = parts.write_record, Difference.triples
    monkeypatch.setattr(
        parts, "write_record", lambda p, turtle: (written.append(p.id), write_record(p, turtle))
    )
    monkeypatch.setattr(Difference, "triples", lambda d: patched.append(triples(d)) or patched[0])
    *others, (paper, found) = PAPERS
    publish(linked([*others, (replace(paper, venue="Fen"), found)]), tmp_path, previous=field)
    assert written == ["paper/awkward"]
    names = [sorted(q.predicate.value.rpartition("#")[2] for q in side) for side in patched[0]]
    assert names == [["triples"], ["triples", "venue"]]


def test_a_change_too_large_to_patch_is_loaded(field, tmp_path, monkeypatch):
    monkeypatch.setattr(Difference, "triples", None)
    assert_is_a_first_build(publish(linked(PAPERS[:2]), tmp_path, previous=field))


def edit_unnoticeably(folder):
    stamp = folder.turtle.stat()
    folder.turtle.write_bytes(folder.turtle.read_bytes().replace(b"Lantern", b"Lanturn"))
    os.utime(folder.turtle, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))


@pytest.mark.parametrize(
    "damage",
    [
        edit_unnoticeably,
        lambda folder: folder.turtle.write_bytes(folder.turtle.read_bytes() + b"# mine"),
        lambda folder: folder.turtle.unlink(),
        lambda folder: (folder.current().store / "CURRENT").write_text("damaged"),
        lambda folder: (folder.current().store / "parts.npz").write_text("PK\x03\x04"),
    ],
)
def test_rdf_that_is_not_as_it_was_written_is_not_built_on(field, tmp_path, damage):
    last = GraphFolder(shutil.copytree(field.path, tmp_path / "last"))
    damage(last)
    assert_is_a_first_build(publish(linked(PAPERS), tmp_path / "next", SETTINGS, last))


def test_rdf_with_another_base_is_not_built_on(field, tmp_path):
    base = DEFAULT_BASE.replace("w3id", "w4id")
    rebased = publish(linked(PAPERS), tmp_path, Settings(base), field)
    assert_is_a_first_build(rebased)
    assert not any(DEFAULT_BASE in str(quad) for quad in stored(rebased))


@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_an_error_in_writing_comes_through_the_loader_as_it_is(tmp_path, error):
    def turtle():
        yield b"<urn:a> <urn:b> <urn:c> .\n"
        raise error

    with pytest.raises(type(error)) as raised:
        load.load_store(tmp_path / "store", turtle())
    assert raised.value is error
