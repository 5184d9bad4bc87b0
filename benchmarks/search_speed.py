"""`kg search` as a whole command, beside a program that ranks the same index by BM25 alone.

    python -m benchmarks.search_speed ../shared/corpus --papers 20000

The graph is of real abstracts, cut into sentences but without entities, which search never reads.
"""

import argparse
import gzip
import json
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict
from pathlib import Path

from kg.folder import Generation, GraphFolder
from kg.graph.records import Graph, LinkedPaper
from kg.graph.storing.whole import write_snapshot
from kg.records import Extraction, Paper, Sentence
from kg.settings import Settings

QUESTIONS = (
    "Why do language models make up facts in long answers?",
    "learning to grasp objects from a few demonstrations",
    "Does training on model outputs reduce the diversity of generated images?",
)
PEER = """import sqlite3, sys
words = " OR ".join(f'"{word}"' for word in sys.argv[2].split())
query = "SELECT rowid FROM words WHERE words MATCH ? ORDER BY rank LIMIT 10"
print(sqlite3.connect(sys.argv[1]).execute(query, [words]).fetchall())"""


def linked_papers(corpus, size):
    lines = [line for file in sorted(corpus.glob("*/*.gz")) for line in gzip.open(file)]  # noqa: SIM115
    for number, row in enumerate(map(json.loads, lines[:: max(len(lines) // size, 1)][:size])):
        paper = Paper(row["id"], row["title"], row["abstract"], year=row["year"])
        found = re.finditer(r"\S.*?(?:\.(?= )|$)", paper.abstract)
        extraction = Extraction(tuple(Sentence(*each.span(), "method") for each in found))
        yield LinkedPaper(f"paper/{number:06}", paper.title, paper, extraction, ())


def cpu_seconds(*command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, *command], capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--papers", type=int, default=20_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as place:
        folder = GraphFolder(Path(place))
        generation = Generation(folder.derived / "build-000001-00000000")
        generation.path.mkdir(parents=True)
        generation.settings_file.write_text(json.dumps(asdict(Settings())))
        folder.pointer.write_text(generation.path.name)
        graph, start = (
            Graph({}, list(linked_papers(options.corpus, options.papers))),
            time.process_time(),
        )
        write_snapshot(graph, generation.snapshot)
        print(f"Storing {len(graph.papers):,} papers: {time.process_time() - start:.1f} s")
        commands = {
            "kg search": ("-m", "kg", "search", "--dir", place),
            "BM25 alone": ("-c", PEER, generation.snapshot),
        }
        for name, command in commands.items():
            runs = [cpu_seconds(*command, question) for question in QUESTIONS * 2]
            print(f"{name}: median {statistics.median(runs):.2f} s of CPU, most {max(runs):.2f} s")


if __name__ == "__main__":
    main()
