"""A made-up field of seven papers, small enough to know every answer by heart."""

import json
import re
from dataclasses import asdict

import pytest

from kg.folder import Generation, GraphFolder
from kg.graph.iris import slug
from kg.graph.records import Graph, LinkedPaper, Node
from kg.graph.snapshot import Snapshot
from kg.graph.storing.whole import write_snapshot
from kg.link.people import with_people_and_citations
from kg.rdf.write import write_rdf
from kg.records import (
    Authorship,
    Entity,
    Extraction,
    Mention,
    Organization,
    Paper,
    Relation,
    Result,
    Sentence,
    replace,
)
from kg.settings import Settings

SETTINGS = Settings(min_confidence=0.5, model_id="0123abcd")
AWKWARD = '=SUM(1) <img src=x onerror="alert(1)"> | 50% & $5 #1 a_b \\input{x} 中文 α é'
RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?o ?p }"
FEN = Organization("Fen University", ("https://ror.org/0abcdef12",))
QA = ("question answering", "Task", "uses")


def told(id, title, sentences, entities, relations=(), results=(), **metadata):
    """A paper and its extraction. An entity's spellings are divided by a slash."""
    abstract = " ".join(text for _, text in sentences)
    spans = [
        Sentence(start := abstract.index(text), start + len(text), kind, 0.9)
        for kind, text in sentences
    ]

    def entity(names, type, role):
        spelt = "|".join(rf"(?<![\w-]){re.escape(name)}(?![\w-])" for name in names.split("/"))
        places = (Mention("abstract", *at.span()) for at in re.finditer(spelt, abstract, re.I))
        return Entity(tuple(names.split("/")), type, role, tuple(places), 0.9, 0.8)

    index = {names.split("/")[0]: number for number, (names, *_) in enumerate(entities)}

    def result(value, kind, *slots, **rest):
        start = abstract.index(value)
        return Result(value, start, start + len(value), kind, *map(index.get, slots), 0.7, **rest)

    found = Extraction(
        tuple(spans),
        tuple(entity(*each) for each in entities),
        tuple(Relation(index[head], kind, index[tail], 0.75) for head, kind, tail in relations),
        tuple(result(*given, **rest) for *given, rest in results),
    )
    return Paper(id, title, abstract, **metadata), found


PAPERS = [
    told(
        "riddles", "A benchmark of riddles",
        [("background", "Nobody cites this opening remark."),
         ("contribution", "We release Riddles, a benchmark for question answering.")],
        [("Riddles", "Dataset", "introduces"), QA],
        [("Riddles", "addresses", "question answering")],
        year=2018, authors=("A. One",), doi="10.1000/ABC<1>", key="one2018",
        authorships=(Authorship("A. One", ("https://orcid.org/0000-0002-1825-0097",), (FEN,)),),
        keywords=("riddles",), citation_count=12,
    ),
    told(
        "arXiv:1901.00001v2", "Reading long texts",
        [("gap", "Question answering still fails on long texts."),
         ("contribution", "We introduce Quill, a model for question answering built on attention."),
         ("result", "Quill reaches 81.50% accuracy on Riddles.")],
        [("Quill", "Model", "introduces"), QA, ("attention", "Method", "uses"),
         ("accuracy", "Metric", "uses"), ("Riddles", "Dataset", "uses")],
        [("Quill", "addresses", "question answering"), ("Quill", "buildsOn", "attention"),
         ("Quill", "evaluatedOn", "Riddles")],
        [("81.50", "score", "Quill", "accuracy", "Riddles", {"unit": "%"})],
        year=2019, date="2019-01", authors=("B. van Two", "C. Three", "D. Four"), key="two_2019",
        venue="arXiv", categories=("cs.CL",), url="https://arxiv.org/abs/1901.00001v2",
        code=("https://example.org/quill",), references=("https://doi.org/10.1000/abc<1>",),
    ),
    told(
        "lantern", "Light on questions",
        [("contribution", "We propose Lantern, a method for question answering (QA)."),
         ("result", "Lantern outperforms Quill-7B on Riddles, raising accuracy by 3.2%."),
         ("finding", "We find that Quill-7B forgets dates.")],
        [("Lantern", "Method", "introduces"), ("question answering/QA", "Task", "uses"),
         ("Quill-7B", "Model", "comparesWith"), ("Riddles", "Dataset", "uses"),
         ("accuracy", "Metric", "uses")],
        [("Lantern", "addresses", "question answering"), ("Lantern", "outperforms", "Quill-7B"),
         ("Lantern", "evaluatedOn", "Riddles")],
        [("3.2", "change", "Lantern", "accuracy", "Riddles",
          {"unit": "%", "direction": "up", "baseline": 2})],
        year=2021, date="2021-06-30",
    ),
    told(
        "rematch", "Old ways are best",
        [("method", "We study question answering with Quill-7B."),
         ("finding", "On Puzzles, beam search outperforms Lantern.")],
        [QA, ("Quill-7B", "Model", "uses"), ("beam search", "Method", "uses"),
         ("Lantern", "Method", "comparesWith"), ("Puzzles", "Dataset", "uses")],
        [("beam search", "outperforms", "Lantern")],
        year=2022,
    ),
    told(
        "again", "New ways after all",
        [("method", "For question answering, we run Lantern on top of Quill-70B."),
         ("result", "Lantern beats beam search and Quill by 5 points on Puzzles.")],
        [QA, ("Lantern", "Method", "uses"), ("Quill-70B", "Model", "uses"),
         ("beam search", "Method", "comparesWith"), ("Quill", "Model", "comparesWith"),
         ("Puzzles", "Dataset", "uses")],
        [("Lantern", "outperforms", "beam search"), ("Lantern", "outperforms", "Quill"),
         ("Lantern", "buildsOn", "Quill-70B")],
        [("5", "change", "Lantern", None, "Puzzles", {"unit": "points"})],
        year=2023,
    ),
    told(
        "aside", "Folding in silico",
        [("background", "Unlike question answering, folding has laws."),
         ("contribution", "We run molecular dynamics (MD) on Proteins to study chaos.")],
        [("question answering", "Task", "mentions"), ("molecular dynamics/MD", "Method", "uses"),
         ("Proteins", "Dataset", "uses"), ("chaos", "Concept", "uses")],
    ),
    told(
        "awkward", AWKWARD,
        [("contribution", "We apply model distillation (MD) to question answering on Puzzles.")],
        [("model distillation/MD", "Method", "uses"), QA, ("Puzzles", "Dataset", "uses")],
        year=2024, key="bad}key",
    ),
]  # fmt: skip


def linked(papers):
    """By first spelling, so that the answers do not hang on how well papers are read or linked."""
    nodes, done = {}, []
    for paper, found in sorted(papers, key=lambda pair: slug(pair[0].id)):
        id, named = f"paper/{slug(paper.id)}", []
        for entity in found.entities:
            label, *others = entity.names
            family = "entity/quill" if label.startswith("Quill-") else None
            new = Node(f"entity/{slug(label)}", label, entity.type, variant_of=family)
            if family:
                new = replace(
                    new, broader=(family,), same_as=(f"https://example.org/{slug(label)}",)
                )
            node = nodes.get(new.id, new)
            origin = id if entity.role == "introduces" else node.introduced_by
            nodes[new.id] = replace(
                node, spellings=(*node.spellings, *others), introduced_by=origin
            )
            named.append(new.id)
        done.append(LinkedPaper(id, paper.title, paper, found, tuple(named)))
    return with_people_and_citations(Graph(dict(sorted(nodes.items())), done))


def publish(graph, path, settings=SETTINGS, previous=None):
    """A graph folder with all that queries and exports need."""
    folder = GraphFolder(path)
    generation = Generation(folder.derived / "build-000001-00000000")
    generation.path.mkdir(parents=True)
    generation.settings_file.write_text(json.dumps(asdict(settings)))
    write_snapshot(graph, generation.snapshot)
    with Snapshot(generation.snapshot) as snapshot:
        files = {"turtle": folder.turtle, "store": generation.store}
        write_rdf(snapshot, settings, **files, previous=previous)
    folder.pointer.write_text(generation.path.name)
    return folder


@pytest.fixture(scope="session")
def field(tmp_path_factory):
    return publish(linked(PAPERS), tmp_path_factory.mktemp("field"))


@pytest.fixture(scope="session")
def on_field(run_kg, field):
    return lambda *arguments, **options: run_kg(*arguments, "--dir", field.path, **options)
