"""Time and memory of a first build and of each week's changes, beside another checkout of kg.

    python -m benchmarks.scale ../shared/corpus --papers 5600 20000 --peer ../released

The papers are a seeded sample of a folder of JSON Lines, and each step is a whole `kg` command.
With --ready, the output of `kg extract` goes into the library beforehand, so that the first build
runs only the other stages, and is repeated like the updates. The added papers are always extracted.
"""

import argparse
import filecmp
import gzip
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from dataclasses import fields
from pathlib import Path
from statistics import median

from benchmarks.cost import cost_of
from benchmarks.ready import with_extractions
from kg.folder import GraphFolder
from kg.library.extractions import save_extractions, text_key
from kg.library.options import NewSettings
from kg.publish.locking import writing
from kg.read.inputs import read_inputs
from kg.record_json import extraction_from_json
from kg.records import Paper
from kg.words import file_size

HERE = Path(__file__).parent.parent
ADDED, MOST_WEEKS = 100, 3
# Each checkout fills its own library, whose format may be another.
STORE_READY = """import sys; from benchmarks.scale import *
store_ready(GraphFolder(Path(sys.argv[1])), sys.argv[2], open(sys.argv[3]).readlines())"""
CORRECTIONS = [
    '[[rename]]\nname = "accuracy"\nlabel = "share correct"\n',
    '[[merge]]\nname = "CIFAR-100"\ninto = "CIFAR-10"\n',
    '[[drop]]\nname = "robustness"\n',
]


def shuffled_lines(source):
    lines = []
    for path in sorted(source.rglob("*.jsonl*")) if source.is_dir() else [source]:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
            lines += filter(bytes.strip, file)
    random.Random(0).shuffle(lines)
    return lines


def write_papers(path, lines):
    names = {field.name for field in fields(Paper)}
    with path.open("w", encoding="utf-8") as file:
        for line in lines:
            paper = {name: value for name, value in json.loads(line).items() if name in names}
            print(json.dumps(paper), file=file)
    return str(path)


def store_ready(folder, file, lines):
    """Leaves in `file` only the papers whose text reading keeps, as offsets index that text."""
    kept = []

    def outcomes():
        for record, line in zip(read_inputs([file]), lines, strict=True):
            ready, paper = json.loads(line), getattr(record, "paper", None)
            if paper and (paper.title, paper.abstract) == (ready["title"], ready["abstract"]):
                kept.append(line)
                yield text_key((paper.title, paper.abstract)), extraction_from_json(ready)

    with writing(folder, may_create=True) as library:
        save_extractions(library, NewSettings().applied_to(library.settings).model_id, outcomes())
    write_papers(Path(file), kept)


def bytes_in(path):
    """Counts a file with several names once."""
    files = (each.stat() for each in (path, *path.rglob("*")) if each.is_file())
    return sum({each.st_ino: each.st_size for each in files}.values())


class Run:
    """One checkout's graph, and what each step has cost it."""

    def __init__(self, checkout, place):
        self.folder, self.costs = GraphFolder(place / "graph"), {}
        self._options = {"cwd": checkout, "env": os.environ | {"PYTHONPATH": str(checkout)}}
        place.mkdir(parents=True)
        self.python("-m", "compileall", "-q", "kg")  # as an installer does

    def python(self, *arguments):
        subprocess.run([sys.executable, *arguments], check=True, **self._options)

    def kg(self, step, *arguments):
        command = [sys.executable, "-m", "kg", *arguments, "--dir", str(self.folder.path)]
        self.costs.setdefault(step, []).append(cost := cost_of(command, **self._options))
        stages = "; ".join(line for line in cost.said.splitlines() if line[-2:] in (" s", "/s"))
        print(
            f"{self.folder.path.parent.name}, {step}: {cost.seconds:.1f} s ({stages})", flush=True
        )


def measure(lines, weeks, place, options):
    checkouts = {"this": HERE} | ({"peer": options.peer.resolve()} if options.peer else {})
    runs = {name: Run(checkout, place / name) for name, checkout in checkouts.items()}
    if options.ready:
        with options.ready.open("rb") as extracted:
            lines = list(with_extractions(lines, extracted))
        (ready := place / "ready.jsonl").write_text("\n".join(lines), encoding="ascii")
    for _ in weeks if options.ready else weeks[:1]:  # one run alone may be a third out
        for name, run in runs.items():
            shutil.rmtree(run.folder.path, ignore_errors=True)
            papers = write_papers(place / name / "papers.jsonl", lines)
            if options.ready:
                run.python("-c", STORE_READY, str(run.folder.path), papers, str(ready))
            run.kg("first build", "build", papers)
    for name, run in runs.items():
        parts = (run.folder.library, *run.folder.published, *run.folder.current().path.iterdir())
        sizes = (f"{path.name} {file_size(bytes_in(path))}" for path in (run.folder.path, *parts))
        print(f"{name}: {', '.join(sizes)}")
    for week, added_lines in enumerate(weeks):
        added = write_papers(place / f"week-{week}.jsonl", added_lines)
        for run in runs.values():
            run.kg(f"{ADDED} papers added", "build", added)
        for run in runs.values():
            run.folder.corrections.write_text("".join(CORRECTIONS[: week + 1]))
            run.kg("one correction", "build")
    for run in runs.values():
        run.kg("nothing changed", "build")
    report(len(lines), runs)
    if options.check:
        check(runs["this"], Run(HERE, place / "afresh"))


def check(updated, afresh):
    afresh.folder.path.mkdir()
    for file in (updated.folder.library, updated.folder.corrections):
        shutil.copy(file, afresh.folder.path)
    afresh.kg("first build", "build")
    for ours, theirs in zip(updated.folder.published, afresh.folder.published, strict=True):
        print(ours.name, "is the same" if filecmp.cmp(ours, theirs, shallow=False) else "DIFFERS")


def report(papers, runs):
    print(f"\n{papers:,} records: median seconds, largest process, all processes")
    for step in runs["this"].costs:
        costs = [run.costs[step] for run in runs.values()]
        seconds = [median(cost.seconds for cost in each) for each in costs]
        cells = (
            f"{name} {time:7.1f} s {file_size(max(c.largest for c in each)):>8} "
            f"{file_size(max(c.together for c in each)):>8}"
            for name, time, each in zip(runs, seconds, costs, strict=True)
        )
        ratio = f"{seconds[1] / seconds[0]:.1f} times as fast" if len(runs) > 1 else ""
        print(f"{step:<18}", *cells, ratio, sep="   ", flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("source", type=Path, help="JSON Lines, gzipped or not, or a folder of them")
    parser.add_argument("--papers", type=int, nargs="+", help="sizes to build (default: all)")
    parser.add_argument("--peer", type=Path, metavar="DIR", help="another checkout of kg")
    parser.add_argument("--ready", type=Path, metavar="FILE", help="what `kg extract` printed")
    parser.add_argument("--weeks", type=int, default=MOST_WEEKS, choices=range(1, MOST_WEEKS + 1))
    parser.add_argument("--check", action="store_true", help="compare the end with a first build")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the graphs in DIR/SIZE")
    options = parser.parse_args()

    lines = shuffled_lines(options.source)
    weeks = [lines[-ADDED * (week + 1) :][:ADDED] for week in range(options.weeks)]
    lines = lines[: -ADDED * MOST_WEEKS]
    with tempfile.TemporaryDirectory() as scratch:
        for size in options.papers or [len(lines)]:
            measure(
                lines[:size], weeks, Path(options.keep or scratch).resolve() / str(size), options
            )


if __name__ == "__main__":
    main()
