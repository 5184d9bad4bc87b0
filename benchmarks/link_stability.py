"""How many IRIs change when 10% more papers arrive.

    python -m benchmarks.link_stability ../shared/labels/train.jsonl.gz

A node's IRI has changed if most of the entities that had it now have another. The second figure is
the share of all entities in the earlier papers whose IRI is another, for whatever reason.
"""

import argparse
import random
from collections import Counter

from benchmarks import link_papers
from benchmarks.link_papers import link
from kg.workers.machine import less_garbage_collection


def iris(papers):
    """By paper and mention, which stay the same however entities are merged."""
    return {
        (paper.id, mention): node
        for paper in link(papers).papers
        for entity, node in zip(paper.extraction.entities, paper.nodes, strict=True)
        for mention in entity.mentions
    }


def changes(before, after):
    entities = {(place[0], node): after[place] for place, node in before.items()}
    had = Counter(node for _, node in entities)
    moved = Counter(node for (_, node), now in entities.items() if now != node)
    changed = sum(2 * moved[node] > had[node] for node in moved)
    return len(had), changed / len(had), moved.total() / had.total()


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("files", nargs="+", help=link_papers.HELP)
    with less_garbage_collection():
        papers = link_papers.load(parser.parse_args().files)
        random.Random(0).shuffle(papers)
        by_date = sorted(papers, key=lambda each: (each[1].year or 0, each[1].date))
        after, earlier = iris(papers), round(len(papers) / 1.1)
        print(f"{earlier:,} papers, then {len(papers):,}")
        for arrival, order in (("at random", papers), ("the newest", by_date)):
            nodes, changed, moved = changes(iris(order[:earlier]), after)
            print(f"{arrival}: {changed:.2%} of {nodes:,} nodes, {moved:.2%} of entities")


if __name__ == "__main__":
    main()
