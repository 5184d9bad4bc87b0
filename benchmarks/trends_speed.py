"""How long `kg trends` and the report take, as whole processes.

    python -m benchmarks.trends_speed --papers 100000
    python -m benchmarks.trends_speed --dir output

Without --dir the graph is simulated, shaped like arXiv's: 16 months, a shifting mix of 40
categories, and ten entities a paper with a long tail. The peer fits the same stratified logistic
model with statsmodels, one entity at a time, on a sample that also checks our slopes.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict
from pathlib import Path

import numpy as np
import psutil
import statsmodels.api as statsmodels

from kg.folder import Generation, GraphFolder
from kg.graph.records import Graph, LinkedPaper, Node
from kg.graph.snapshot import Snapshot
from kg.graph.storing.whole import write_snapshot
from kg.records import ENTITY_TYPES, ROLES, Entity, Extraction, Paper
from kg.settings import Settings
from kg.trends.corpus import Corpus
from kg.trends.options import Options
from kg.trends.statistics.trend import fit_trends
from kg.trends.study import Study

MONTHS, CATEGORIES, ENTITIES_A_PAPER, PEER_SAMPLE = 16, 40, 10, 5
REPORT = """
import sys
from pathlib import Path
from kg.graph.snapshot import Snapshot
from kg.trends.corpus import Corpus
from kg.trends.report import write_report
from kg.workers.machine import less_garbage_collection
with less_garbage_collection():  # as in a build
    write_report(Corpus(Snapshot(Path(sys.argv[1]))), Path(sys.argv[2]))
"""


def simulated(size):
    random = np.random.default_rng(0)
    months = random.integers(0, MONTHS, size)
    categories = (random.zipf(1.8, (size, 3)) + (months[:, None] > 8) * [1, 0, 0]) % CATEGORIES
    # Zipf's law, and one common entity in twenty gives way to its neighbour as time goes on.
    ranks = np.exp(random.uniform(np.log(3), np.log(8 * size), (size, ENTITIES_A_PAPER))).astype(
        int
    )
    ranks += (ranks % 20 == 0) & (random.random(ranks.shape) < months[:, None] / MONTHS)
    nodes = {}
    for rank in np.unique(ranks).tolist():
        family = f"entity/{rank - rank % 20 + 2:08}" if rank % 20 < 2 else None
        node = Node(f"entity/{rank:08}", f"entity {rank}", ENTITY_TYPES[rank % 6])
        nodes[node.id] = Node(node.id, node.label, node.type, (), family)
        if family:
            nodes.setdefault(family, Node(family, f"family {rank}", "Model"))
    entities = tuple(Entity((), "Method", ROLES[1 + n % 3], ()) for n in range(ENTITIES_A_PAPER))
    papers = []
    for n, (month, row) in enumerate(zip(months.tolist(), ranks.tolist(), strict=True)):
        year, named = 2025 + month // 12, tuple(f"entity/{rank:08}" for rank in set(row))
        paper = Paper(
            str(n),
            random.bytes(30).hex(),
            "text",
            year=year,
            date=f"{year}-{month % 12 + 1:02}",
            venue="arXiv",
            categories=tuple(dict.fromkeys(f"cs.{c}" for c in categories[n, : 1 + n % 3])),
        )
        extraction = Extraction((), entities[: len(named)])
        papers.append(LinkedPaper(f"paper/{n:08}", paper.title, paper, extraction, named))
    return Graph(dict(sorted(nodes.items())), papers)


def simulate_into(folder, size):
    generation = Generation(folder.derived / "build-000001-00000000")
    generation.path.mkdir(parents=True)
    write_snapshot(simulated(size), generation.snapshot)
    generation.settings_file.write_text(json.dumps(asdict(Settings())))
    folder.pointer.write_text(generation.path.name)


def timed(title, *arguments):
    def cpu():
        return sum(psutil.Process().cpu_times()[2:4])

    started, before = time.perf_counter(), cpu()
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)
    print(f"{title:36}{time.perf_counter() - started:7.1f} s {cpu() - before:7.1f} s of CPU")


def peer(snapshot):
    study = Study(Corpus(snapshot), Options())
    cells, entities = study.cells, int(study.verdict.tested.sum())
    print(f"{len(study.papers):,} papers, {entities:,} tested, {study.strata.max() + 1} strata")
    started = time.perf_counter()
    slopes = fit_trends(cells).slope
    print(f"{'our fits alone':36}{time.perf_counter() - started:7.1f} s")

    sample = np.random.default_rng(0).choice(np.flatnonzero(study.verdict.tested), PEER_SAMPLE)
    started, gaps = time.perf_counter(), []
    for entity in sample:
        counts = cells.counts[[entity]].toarray()[0]
        strata = np.unique(cells.stratum[counts > 0])
        kept = np.isin(cells.stratum, strata)
        design = np.column_stack([cells.period, cells.stratum[:, None] == strata])[kept]
        outcomes = np.column_stack([counts, cells.total - counts])[kept]
        fit = statsmodels.GLM(outcomes, design, statsmodels.families.Binomial()).fit()
        gaps.append(abs(fit.params[0] - slopes[entity]) / fit.bse[0])
    seconds = (time.perf_counter() - started) / PEER_SAMPLE * entities
    print(f"{'statsmodels fits, extrapolated':36}{seconds:7.1f} s")
    print(f"The slopes differ by at most {max(gaps):.2f} standard errors.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--papers", type=int, default=100_000)
    parser.add_argument("--dir", type=Path, help="time this graph, and simulate none")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as place:
        folder = GraphFolder(arguments.dir or Path(place))
        if not arguments.dir:
            simulate_into(folder, arguments.papers)
        for words in ("trends", "trends --format json", "trends --show pairs"):
            timed(f"kg {words}", "-m", "kg", *words.split(), "--dir", folder.path)
        report = Path(place, "trends.html")
        timed("trends.html", "-c", REPORT, folder.current().snapshot, report)
        print(f"{'':36}{report.stat().st_size / 1e6:7.1f} MB")
        with Snapshot(folder.current().snapshot) as snapshot:
            peer(snapshot)


if __name__ == "__main__":
    main()
