"""A snapshot that is patched, from notes that are reused, equals one made from nothing."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from kg.errors import KgError
from kg.graph.iris import paper_id
from kg.graph.search_index import SearchIndex
from kg.graph.snapshot import Snapshot
from kg.graph.storing.tables import start_snapshot
from kg.graph.thesaurus.concepts import Concept, Thesaurus
from kg.library.entries import Entry
from kg.link import grouping
from kg.link.corrections.rules import parse_corrections
from kg.link.linker import link_entities
from kg.link.names.collecting import noted_occurrences
from kg.progress import Progress
from kg.publish.storing import store_graph
from kg.publish.workers import Worker, Writers
from kg.reuse import Deferred, Memos, digest
from tests.link.papers import each, paper
from tests.link.test_linker import CONFUSABLE, corpora

NAMES = [*CONFUSABLE, "sharp loss landscapes", "robust language models", "method", "R^2"]
THESAURUS = Thesaurus(
    [
        Concept("entity/language-model", "language models", "Model", papers=9),
        Concept("entity/metric", "metrics", "Metric"),
        Concept("entity/exact-match", "exact match", "Metric", sometimes=("EM",)),
    ],
    ["method"],
)
RULES = [
    'add]]\nname = "We"\npapers = "p1"\ntype = "Task"',
    'split]]\nname = "EM"\npapers = "p0"',
    'rename]]\nname = "Qwen3"\nlabel = "Third"',
    'merge]]\nname = "loss surface"\ninto = "LLM"',
    'retype]]\nname = "LLM"\ntype = "Task"',
    'role]]\nname = "SAFE"\npapers = "p2"\nrole = "introduces"',
    'drop]]\nname = "Qwen"',
    'drop_concept]]\nname = "language models"',
    'concept]]\nname = "loss landscapes"\nsynonyms = ["error surface"]',
    'concept]]\nname = "exact match"\nsynonyms = ["R^2"]\nbroader = ["metrics"]',
]
AUTHORS = ("Ada Byron", "Charles Babbage", "Mary Somerville", "A. Byron")


def stored(place, last, papers, rules="", least=None, loaded=None):
    """Writes a snapshot and memos to a new folder, starting from those in the last."""
    place.mkdir()

    def load(pair):
        if loaded is not None:
            loaded.add(pair[0].id)
        return pair

    arrival = [("added", 0, "", "", "", "2026", "", True, "", False)]
    entries = [
        Entry(partial(replace, p), p.id, digest(repr(p)), b"", [], [], arrival) for p, _ in papers
    ]
    extracted = [Deferred(paper_id(p[0].id), digest(repr(p)), partial(load, p)) for p in papers]
    memos = Memos(last and last / "memos", place / "memos")
    link = partial(link_entities, extracted, parse_corrections(rules), least, THESAURUS, memos)
    start_snapshot(place / "db", last and last / "db")
    return store_graph(place / "db", entries, link, Writers(*[Worker(Progress())] * 3))[0]


def contents(place):
    with Snapshot(place / "db") as snapshot:
        index, nodes = SearchIndex(snapshot), snapshot.nodes()
        return (
            nodes,
            list(snapshot.papers()),
            snapshot.paper_digests(),
            list(snapshot.authors()),
            snapshot.authors_under("byron"),
            snapshot.reasons(),
            [(snapshot.paper_numbers(node), snapshot.narrower(node)) for node in nodes],
            snapshot.select("SELECT * FROM names"),
            snapshot.select(
                "SELECT name, id FROM paper_names LEFT JOIN papers USING (row) ORDER BY 1, 2"
            ),
            snapshot.select("SELECT * FROM columns WHERE name != 'paper_rows' ORDER BY name"),
            index.bm25(["robots", "qwen", "use"]).tolist(),
            index.vectors.tolist(),
        )


@settings(max_examples=12, phases=[Phase.generate])
@given(corpora(st.sampled_from(NAMES), size=14).filter(lambda p: len(p) > 7), st.integers())
def test_any_series_of_changes_gives_the_snapshot_of_a_first_build(corpus, seed):
    random = Random(seed)
    corpus = [(replace(p, authors=tuple(random.sample(AUTHORS, 2))), e) for p, e in corpus]
    with TemporaryDirectory() as folder:
        last, papers = None, corpus
        for step in range(4):
            if random.random() < 0.5:
                papers = random.sample(corpus, len(corpus) - random.randrange(5))
            rules = "".join(f"[[{rule}\n" for rule in random.sample(RULES, random.randrange(4)))
            patched, fresh = (Path(folder, f"{name}-{step}") for name in ("patched", "fresh"))
            assert stored(patched, last, papers, rules) == stored(fresh, None, papers, rules)
            assert contents(patched) == contents(fresh)
            last = patched


def test_only_the_papers_that_a_change_touches_are_loaded(tmp_path):
    papers, loaded = each("Mu LoRA", "Mu LoRA", "Ou BERT", "Tu robust parsing"), set()
    stored(tmp_path / "1", None, papers)
    papers.append(paper("new", "Mu LoRA"))
    stored(tmp_path / "2", tmp_path / "1", papers, loaded=loaded)
    assert loaded == {"new"}
    rule = '[[retype]]\nname = "BERT"\ntype = "Method"\npapers = "p2"'
    stored(tmp_path / "3", tmp_path / "2", papers, rule, loaded=loaded)
    assert loaded == {"new", "p2"}


def test_a_correction_opens_only_the_names_that_it_touches(tmp_path, monkeypatch):
    papers, opened = each("Mu LoRA", "Mu LoRA", "Ou BERT", "Ou Qwen3", "Ou Qwen3-8B"), []
    stored(tmp_path / "1", None, papers)
    rule = '[[rename]]\nname = "LoRA"\nlabel = "Adapters"'
    stored(tmp_path / "fresh", None, papers, rule)
    monkeypatch.setattr(grouping, "collect_occurrences", None)
    monkeypatch.setattr(
        grouping,
        "noted_occurrences",
        lambda paper, lexicon: opened.append(paper.given_id) or noted_occurrences(paper, lexicon),
    )
    stored(tmp_path / "2", tmp_path / "1", papers, rule)
    assert opened == ["p0", "p1"]
    assert contents(tmp_path / "2") == contents(tmp_path / "fresh")


@pytest.mark.parametrize("lost", ["notes", "names", "nodes"])
def test_any_memo_may_be_lost(tmp_path, lost):
    papers = each("Mu LoRA", "Mu LoRA", "Ou Qwen3", "Ou Qwen3-8B", "Tu robust language models")
    stored(tmp_path / "1", None, papers)
    (tmp_path / "1/memos" / lost).unlink()
    stored(tmp_path / "2", tmp_path / "1", papers)
    stored(tmp_path / "3", tmp_path / "2", papers)
    assert contents(tmp_path / "3") == contents(tmp_path / "2") == contents(tmp_path / "1")


def test_nothing_of_a_removed_paper_stays_in_the_files(tmp_path):
    secret = paper("gone", "Mn Quokkanet", about="Zymurgy.", authors=("Ysolde Xanthippe",))
    papers = each("Mu LoRA", "Ou BERT")
    stored(tmp_path / "1", None, [*papers, secret])
    stored(tmp_path / "2", tmp_path / "1", papers)
    before, after = (
        b"".join(f.read_bytes() for f in (tmp_path / name).rglob("*") if f.is_file()).lower()
        for name in "12"
    )
    for word in (b"quokkanet", b"zymurg", b"xanthippe"):
        assert word in before and word not in after


def test_damaged_memos_are_passed_over_and_a_damaged_snapshot_is_named(tmp_path):
    papers = each("Mu LoRA", "Ou BERT")
    stored(tmp_path / "1", None, papers)
    for memo in (tmp_path / "1/memos").iterdir():
        memo.write_bytes(memo.read_bytes().replace(b"LoRA", b"DoRA"))
    stored(tmp_path / "2", tmp_path / "1", papers)
    assert contents(tmp_path / "2") == contents(tmp_path / "1")
    (tmp_path / "2/db").write_bytes(b"no database" * 100)
    with pytest.raises(KgError, match="Delete that folder"):
        stored(tmp_path / "3", tmp_path / "2", papers)
