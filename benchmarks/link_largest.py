"""The largest nodes with the papers of each wording, to be read for false merges and duplicates.

python -m benchmarks.link_largest linked.jsonl --nodes 200
"""

import argparse
from collections import Counter

from benchmarks import link_papers
from benchmarks.link_papers import link
from kg.graph.spelling import name_key
from kg.workers.machine import less_garbage_collection


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("files", nargs="+", help=link_papers.HELP)
    parser.add_argument("--nodes", type=int, default=200)
    options = parser.parse_args()
    with less_garbage_collection():
        graph = link(link_papers.load(options.files))
    sizes = Counter(node for paper in graph.papers for node in paper.nodes)
    largest = dict(sizes.most_common(options.nodes))
    wordings = {node: Counter() for node in largest}
    for paper in graph.papers:
        for entity, node in zip(paper.extraction.entities, paper.nodes, strict=True):
            if node in largest:
                wordings[node].update({name_key(name): 1 for name in entity.names})
    print(f"{len(graph.papers):,} papers, {len(graph.nodes):,} nodes")
    for node_id, papers in largest.items():
        node = graph.nodes[node_id]
        shown = {name_key(name): name for name in reversed(node.spellings)}
        shown.pop(name_key(node.label), None)
        others = (f"{shown[key]} {n}" for key, n in wordings[node_id].most_common() if key in shown)
        print(papers, node.type, f"{node.label}:", "; ".join(others))


if __name__ == "__main__":
    main()
