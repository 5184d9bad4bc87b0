"""Prints every fact of a graph under its sentence, for a reader to judge.

python -m benchmarks.facts output
"""

import argparse
from pathlib import Path

from kg.folder import GraphFolder
from kg.graph.snapshot import Snapshot


def lines(linked, nodes):
    found, labels = linked.extraction, [nodes[id].label for id in linked.nodes]

    def label(entity):
        return "?" if entity is None else labels[entity]

    yield f"\n{linked.id} {linked.paper.title}"
    for number, sentence in enumerate(found.sentences):
        yield f"  [{sentence.kind}] {linked.paper.abstract[sentence.start : sentence.end]}"
        for fact in found.relations:
            if fact.sentence == number:
                yield f"    > {label(fact.head)} {fact.type} {label(fact.tail)} {fact.confidence}"
        for fact in found.results:
            if sentence.start <= fact.start < sentence.end:
                parts = ", ".join(
                    map(label, (fact.system, fact.metric, fact.dataset, fact.baseline))
                )
                yield f"    # {fact.kind} {fact.value}: {parts} {fact.confidence}"
    for entity, id in zip(found.entities, linked.nodes, strict=True):
        names = " | ".join(dict.fromkeys((nodes[id].label, *entity.names)))
        yield f"  * {entity.role} {nodes[id].type} {names} {entity.confidence}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("dir", type=Path)
    with Snapshot(GraphFolder(parser.parse_args().dir).current().snapshot) as snapshot:
        nodes = snapshot.nodes()
        for linked in snapshot.papers():
            print(*lines(linked, nodes), sep="\n")


if __name__ == "__main__":
    main()
