"""`kg extract` beside spaCy's en_core_web_sm: whole processes, the same abstracts, all cores.

python -m benchmarks.extraction_speed [--papers N] [--peer NAME_OR_FOLDER] [--models DIR...]

With --models, it only times a warm worker with each of those.
conda-forge has the peer as spacy-model-en_core_web_sm.
"""

import argparse
import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from kg.processes.parent import ONE_THREAD
from kg.workers.machine import usable_cores

CORPUS = Path("../shared/corpus")
PEER = """
import json, sys, spacy
if __name__ == "__main__":
    papers = map(json.loads, open(sys.argv[1], encoding="utf-8"))
    texts = (paper["title"] + "\\n\\n" + paper["abstract"] for paper in papers)
    for doc in spacy.load(sys.argv[2]).pipe(texts, n_process=int(sys.argv[3])):
        print(json.dumps([(entity.text, entity.label_) for entity in doc.ents]))
"""
PROFILED = 300


def sample(count: int) -> list[str]:
    lines = []
    for path in sorted(CORPUS.glob("*/*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as file:
            lines += file
    return random.Random(0).sample(lines, count)


def timed(name: str, papers: int, *arguments: object) -> float:
    started = time.perf_counter()
    command = [sys.executable, *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | ONE_THREAD)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        sys.exit(f"{name} failed.")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(
        f"{name:16}{seconds:7.1f} s{papers / seconds:7.1f}/s   largest process {megabytes:.0f} MB"
    )
    return seconds


class TimedSession:
    def __init__(self, session: Any) -> None:
        self.session, self.seconds = session, 0.0

    def run(self, *arguments: Any) -> Any:
        started = time.process_time()
        outputs = self.session.run(*arguments)
        self.seconds += time.process_time() - started
        return outputs


def print_warm_worker(papers: list[dict[str, str]], model: Path | None) -> None:
    """Prints the CPU time of an abstract, and how much of it is outside the two ONNX sessions."""
    from kg.extract.extractor import Extractor
    from kg.extract.text import PaperText

    extract = Extractor(model)
    encoder: Any = extract.nlp.get_pipe("kg_encoder")
    for paper in papers[PROFILED:]:  # fills the tokenizers' caches, as a build soon does
        text = PaperText.of(paper["title"], paper["abstract"])
        extract.nlp.make_doc(text.text)
        encoder._split(text)
    encoder._body, encoder._pairs = sessions = [
        TimedSession(session) for session in (encoder._body, encoder._pairs)
    ]
    started = time.process_time()
    for paper in papers[:PROFILED]:
        extract(paper["title"], paper["abstract"])
    whole = 1000 * (time.process_time() - started) / PROFILED
    outside = whole - 1000 * sum(session.seconds for session in sessions) / PROFILED
    print(f"{model or 'shipped'}: {whole:.1f} ms an abstract, {outside:.1f} outside the encoder")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, default=2000)
    parser.add_argument("--peer", default="en_core_web_sm")
    parser.add_argument("--models", type=Path, nargs="+")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        papers, script = Path(folder, "papers.jsonl"), Path(folder, "peer.py")
        # Sampled in a child: Linux reports this process's peak memory for each that it starts.
        write = (
            f"from {__spec__.name} import sample; print(*sample({options.papers}), sep='', end='')"
        )
        with papers.open("wb") as file:
            subprocess.run([sys.executable, "-X", "utf8", "-c", write], stdout=file, check=True)
        if not options.models:
            script.write_text(PEER, encoding="utf-8")
            count, cores = options.papers, usable_cores()
            print(f"{count:,} abstracts, {cores} cores")
            ours = timed("kg extract", count, "-m", "kg", "extract", papers, "--quiet")
            peer = timed("en_core_web_sm", count, script, papers, options.peer, cores)
            print(f"kg is {peer / ours:.2f} times as fast")
        for model in options.models or [None]:
            with papers.open(encoding="utf-8") as lines:
                print_warm_worker(list(map(json.loads, lines)), model)


if __name__ == "__main__":
    main()
