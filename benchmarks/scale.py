"""Time and peak memory by stage: a first build, then the changes that a user makes each week.

    python -m benchmarks.scale ../shared/corpus --papers 2000 20000

The papers are a seeded sample of a folder of JSON Lines. With --ready, its lines have the shape
that `kg extract` prints and go into the library beforehand, so that only the other stages run.
The peer of each change is the first build, which is what a tool pays that indexes all again.
"""

import argparse
import gzip
import json
import multiprocessing
import random
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass, fields
from pathlib import Path

import psutil

from kg import pipeline
from kg.folder import GraphFolder
from kg.library.extractions import save_extractions, text_key
from kg.library.options import Inputs, NewSettings
from kg.progress import Progress
from kg.publish.locking import writing
from kg.publish.manifest import last_summary
from kg.read.inputs import read_inputs
from kg.record_json import extraction_from_json
from kg.records import Paper
from kg.words import file_size
from kg.workers.dispatch import WorkerOptions

FAR_OFF = 3_000_000  # papers
SECONDS_BETWEEN_SAMPLES = 0.25


@dataclass(frozen=True)
class Sample:
    time: float
    cpu: float  # seconds so far, of all processes
    largest: int  # bytes, resident
    together: int


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu: float
    largest: int
    together: int

    @classmethod
    def of(cls, samples, start, end):
        before = [sample for sample in samples if sample.time <= start][-1]
        after = next(sample for sample in samples if sample.time >= end)
        within = [sample for sample in samples if start <= sample.time <= end] or [before]
        largest, together = max(s.largest for s in within), max(s.together for s in within)
        return cls(end - start, after.cpu - before.cpu, largest, together)

    def row(self, name, remark=""):
        sizes = f"{file_size(self.largest):>16}{file_size(self.together):>15}"
        return f"{name:<28}{self.seconds:>9.1f}{self.cpu:>9.1f}{sizes}  {remark}".rstrip()


class ReportedProgress(Progress):
    def __init__(self, stages):
        super().__init__()
        self._stages = stages

    @contextmanager
    def showing(self, stage):
        start = time.time()
        yield lambda: None
        self._stages.put((stage.name, start, time.time()))


def build(folder, names, workers, progress):
    pipeline.build(folder, Inputs(tuple(names)), NewSettings(), workers, progress)


def reporting(job, folder, names, workers, stages):
    job(folder, names, workers, ReportedProgress(stages))


def measured(job, folder, names, workers):
    """The cost of a job in a fresh process, start-up included, and that of each of its stages."""
    context = multiprocessing.get_context("spawn")
    stages = context.SimpleQueue()
    process = context.Process(target=reporting, args=(job, folder, names, workers, stages))
    samples, cpu = [Sample(time.time(), 0, 0, 0)], {}
    process.start()
    root = psutil.Process(process.pid)
    while process.is_alive():
        sizes = [0]
        try:
            for each in (root, *root.children(recursive=True)):
                sizes.append(each.memory_info().rss)
                cpu[each.pid] = sum(each.cpu_times()[:2])
        except psutil.NoSuchProcess:
            pass
        samples.append(Sample(time.time(), sum(cpu.values()), max(sizes), sum(sizes)))
        process.join(SECONDS_BETWEEN_SAMPLES)
    if process.exitcode:
        raise SystemExit("The build failed.")
    samples.append(Sample(time.time(), sum(cpu.values()), 0, 0))
    costs = {}
    while not stages.empty():
        name, start, end = stages.get()
        costs[name] = Cost.of(samples, start, end)
    return Cost.of(samples, samples[0].time, samples[-1].time), costs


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
    return sum(each.stat().st_size for each in (path, *path.rglob("*")) if each.is_file())


def projection(summary, stages, seconds_besides, disk, cores):
    """By proportion alone. What a process holds while it reads does not grow with the papers."""
    times = FAR_OFF / summary.papers
    memory = stages["Linking"].largest - stages["Reading"].largest
    parts = [
        f"{summary.triples * times / 1e6:.0f} million triples",
        f"{file_size(disk * times)} on disk",
        f"{file_size(memory * times)} of memory to link",
        f"{seconds_besides * times / 3600:.1f} h without extraction",
    ]
    if extracting := stages.get("Extracting"):
        parts.append(f"{extracting.seconds * cores * times / 3600:.0f} core-hours to extract")
    return f"  at {FAR_OFF:,} papers: {', '.join(parts)}"


def run(lines, added_lines, place, options):
    place.mkdir(parents=True)
    folder, workers = GraphFolder(place / "graph"), WorkerOptions(options.jobs, options.scheduler)
    papers = write_papers(place / "papers.jsonl", lines)
    added = write_papers(place / "added.jsonl", added_lines)
    if options.ready:
        store_ready(folder, papers, lines)

    first, stages = measured(build, folder, [papers], workers)
    summary, generation = last_summary(folder), folder.current()
    print(f"\n{summary.papers:,} papers, {sum(summary.entities.values()):,} entities, ", end="")
    print(f"{summary.triples:,} triples, {workers.cores} jobs")
    files = (folder.library, *folder.published, generation.store, generation.snapshot, folder.path)
    print(", ".join(f"{path.name} {file_size(bytes_in(path))}" for path in files))
    print(f"{'':<28}{'seconds':>9}{'CPU s':>9}{'largest process':>16}{'all processes':>15}")
    rest = first.seconds - (stages["Extracting"].seconds if "Extracting" in stages else 0)
    report("first build", first, stages, f"{rest:.1f} s without extraction")
    print(projection(summary, stages, rest, bytes_in(folder.path), workers.cores))

    def change(name, job, names):
        cost, stages = measured(job, folder, names, workers)
        report(name, cost, stages, f"{cost.seconds / first.seconds:.1%} of the first build")

    change("nothing changed", build, [papers])
    change(f"add {len(added_lines)} papers", build, [added])
    common_name = json.dumps(list(summary.commonest)[-1])
    folder.corrections.write_text(f'[[rename]]\nname = {common_name}\nlabel = "Renamed"\n')
    change("a correction", build, [])
    change(f"remove {len(added_lines)} papers", pipeline.remove, [added])
    return summary.papers, first.seconds


def report(name, cost, stages, remark):
    print(cost.row(name, remark), flush=True)
    for stage, part in stages.items():
        print(part.row(f"  {stage}"), flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("source", type=Path, help="JSON Lines, gzipped or not, or a folder of them")
    parser.add_argument("--papers", type=int, nargs="+", help="sizes to build (default: all)")
    parser.add_argument("--add", type=int, default=100, help="papers to add, then to remove")
    parser.add_argument("--ready", action="store_true", help="the lines hold extractions")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--scheduler")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave graphs in DIR/SIZE/graph")
    options = parser.parse_args()

    lines = shuffled_lines(options.source)
    added, lines = lines[: options.add], lines[options.add :]
    sizes = sorted({min(size, len(lines)) for size in options.papers or [len(lines)]})
    with tempfile.TemporaryDirectory() as scratch:
        place = options.keep or Path(scratch)
        runs = [run(lines[:size], added, place / str(size), options) for size in sizes]
    if len(runs) > 1:
        more, longer = (last / first for first, last in zip(runs[0], runs[-1], strict=True))
        print(f"\n{more:.1f} times the papers take {longer:.1f} times as long.")


if __name__ == "__main__":
    main()
