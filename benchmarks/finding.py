"""How well topics, search and similar papers find the right papers, beside simpler ways.

    python -m benchmarks.finding --dir FOLDER

FOLDER is the graph of ../shared/labels/train.jsonl.gz. Figures are given for the first of every
two topics or questions, for the others, and for all.
"""

import argparse
import json
from pathlib import Path
from unittest.mock import patch

import numpy as np

from kg.folder import GraphFolder
from kg.graph.ranking import Query, ranked
from kg.graph.similar import papers_like
from kg.graph.snapshot import Snapshot
from kg.graph.topics.membership import TopicFinder


def halves(name, rows):
    parts = {"first half": rows[::2], "the others": rows[1::2], "all": rows}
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


def score_likeness(snapshot, numbers, labels):
    """Two papers are alike if one topic has both."""
    topics = [set(map(numbers.get, wanted)) for wanted in labels["topics"].values()]
    judged = set(map(numbers.get, labels["judged"]))
    on_any = sorted(set().union(*topics) - {None})

    def are_alike(one, other):
        return any(one in topic and other in topic for topic in topics)

    print("Similar papers: the share of the first five judged ones that are alike")
    for way, has_index in (("with vectors", True), ("entities alone", False)):
        right = []
        with patch.object(snapshot, "has_search_index", return_value=has_index):
            for paper in on_any[::10]:
                like = papers_like(snapshot, snapshot.paper(paper), 200)
                others = [n for each, *_ in like if (n := numbers[each.paper.id]) in judged]
                right.append(sum(are_alike(paper, other) for other in others[:5]) / 5)
        print(f"  {way:<22}  {np.mean(right):.3f}")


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
        score_likeness(snapshot, numbers, topics)


if __name__ == "__main__":
    main()
