import json

from kg.evaluate.checks import check_labels
from kg.extract.printed import printed
from kg.records import Entity, Extraction, Paper, Result
from kg.train.generate import generate


def real_labels(number):
    entities = [
        (f"NewNet{number}", "Method", "introduces"),
        (f"Rival{number}", "Method", "comparesWith"),
        (f"Llama-{number}B", "Model", "uses"),
        (f"Bench{number}", "Dataset", "uses"),
        (f"score{number}", "Metric", "uses"),
        (f"latency{number}", "Metric", "uses"),
    ]
    return Paper(str(number)), Extraction(
        entities=tuple(Entity((name,), kind, role, ()) for name, kind, role in entities),
        results=tuple(Result("1", 0, 1, "score", metric=metric) for metric in (4, 5)),
    )


PAPERS = generate([real_labels(number) for number in range(40)], 600)


def test_generated_papers_are_valid_labels_of_their_text():
    for paper, labels in PAPERS:
        check_labels(json.loads(json.dumps(printed(paper, labels))))
        assert not set(paper.abstract) & set("{}[]|*")
        for entity in labels.entities:
            assert {paper.abstract[m.start : m.end] for m in entity.mentions} == set(entity.names)


def test_the_rival_wins_in_some_and_only_changes_have_a_baseline():
    winners = {
        labels.entities[relation.head].role
        for _, labels in PAPERS
        for relation in labels.relations
        if relation.type == "outperforms"
    }
    assert winners == {"introduces", "comparesWith", "uses"}
    results = [result for _, labels in PAPERS for result in labels.results]
    assert {result.kind for result in results if result.baseline is not None} == {"change"}
