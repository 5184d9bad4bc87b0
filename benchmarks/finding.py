"""How well topics, search and similar papers find the right papers, beside simpler ways.

    python -m benchmarks.finding --dir FOLDER

FOLDER is the graph of ../shared/labels/train.jsonl.gz. The parameters were set on the first of
every two topics and questions, so the other half is the fair figure.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from kg.folder import GraphFolder
from kg.graph.ranking import Query, ranked
from kg.graph.snapshot import Snapshot
from kg.graph.topics.membership import TopicFinder


def halves(name, rows):
    parts = {"tuned on": rows[::2], "the others": rows[1::2], "all": rows}
    means = (f"{part} {np.mean(values, axis=0).round(3)}" for part, values in parts.items())
    print(f"  {name:<22}", *means, sep="  ")


def score_topics(finder, numbers, labels):
    print("Topics: precision and recall")
    judged = {numbers[paper] for paper in labels["judged"] if paper in numbers}
    ways = {
        "kg papers": lambda name: finder.members(finder.names.topic(name)),
        "--exact": lambda name: finder.members(finder.names.topic(name, True), True),
        "the phrase": lambda name: np.flatnonzero(finder.index.with_any([name])).tolist(),
    }
    for way, find in ways.items():
        rows = []
        for name, wanted in labels["topics"].items():
            found = judged.intersection(find(name))
            right = len(found.intersection(map(numbers.get, wanted)))
            rows.append((right / max(len(found), 1), right / len(wanted)))
        halves(way, rows)


def score_search(snapshot, index, numbers, questions):
    print("Search: MRR@10")
    ways = {
        "kg search": lambda query: [paper for paper, _ in ranked(snapshot, index, query)],
        "BM25": lambda query: np.argsort(-index.bm25(query.words)).tolist(),
        "vectors": lambda query: np.argsort(-index.vectors @ query.vector).tolist(),
    }
    for way, rank in ways.items():
        rows = []
        for row in questions:
            first, paper = rank(Query(index, row["question"]))[:10], numbers.get(row["paper"])
            rows.append(1 / (first.index(paper) + 1) if paper in first else 0)
        halves(way, rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--dir", type=Path, required=True)
    parser.add_argument("--labels", type=Path, default=Path("../shared/search"))
    options = parser.parse_args()
    topics = json.loads((options.labels / "topics.json").read_bytes())
    lines = (options.labels / "questions.jsonl").read_bytes().splitlines()
    with Snapshot(GraphFolder(options.dir).current().snapshot) as snapshot:
        numbers = {linked.paper.id: n for n, linked in enumerate(snapshot.papers())}
        finder = TopicFinder(snapshot)
        score_topics(finder, numbers, topics)
        score_search(snapshot, finder.index, numbers, list(map(json.loads, lines)))


if __name__ == "__main__":
    main()
