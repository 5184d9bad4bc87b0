"""How the time and memory of linking grow with the number of papers.

    python -m benchmarks.link_speed ../shared/labels/train.jsonl.gz --papers 5000 20000 100000

Where the files hold too few papers, they are copied with new rare names. The peer does the least
that a linker can: it puts papers and lower-cased names into a networkx graph.
"""

import argparse
import resource
import sys
import time

import networkx as nx

from benchmarks import link_papers
from benchmarks.link_papers import link
from kg.workers.machine import less_garbage_collection


def by_exact_name(papers):
    graph = nx.MultiDiGraph()
    for identity, _, found in papers:
        for entity in found.entities:
            graph.add_edge(identity, entity.names[0].lower(), entity.role)
    return graph


def timed(function, papers):
    wall, cpu = time.perf_counter(), time.process_time()
    with less_garbage_collection():
        result = function(papers)
    return result, time.perf_counter() - wall, time.process_time() - cpu


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("files", nargs="+", help=link_papers.HELP)
    parser.add_argument("--papers", type=int, nargs="+", default=[5000, 20000, 100000])
    options = parser.parse_args()
    with less_garbage_collection():
        given = link_papers.load(options.files)
    print(
        "| papers | nodes | seconds | CPU seconds | peer's CPU seconds | peak MB, with the input |"
    )
    for size in sorted(options.papers):
        with less_garbage_collection():
            papers = link_papers.enlarged(given, size)
        nodes, wall, cpu = timed(lambda papers: len(link(papers).nodes), papers)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        peak /= 1e6 if sys.platform == "darwin" else 1e3
        _, _, peer = timed(lambda papers: len(by_exact_name(papers)), papers)
        print(
            f"| {size:,} | {nodes:,} | {wall:.1f} | {cpu:.1f} | {peer:.1f} | {peak:,.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
