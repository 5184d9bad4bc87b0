"""Are well-known trends found, and nothing once the years are shuffled?

    kg build ../shared/labels/train.jsonl.gz --dir runs/train
    python -m benchmarks.trends_known runs/train

The exit status is 1 if a known trend is missed.
"""

import argparse
import sys
from pathlib import Path

import numpy as np

from kg.errors import KgError
from kg.folder import GraphFolder
from kg.graph.snapshot import Snapshot
from kg.trends.answers import answer
from kg.trends.corpus import Corpus
from kg.trends.options import Options
from kg.trends.study import Study

KNOWN = {
    "vision-language models": "rising",
    "diffusion models": "rising",
    "GRPO": "rising",
    "retrieval-augmented generation": "rising",
    "chain-of-thought": "rising",
    "convolutional neural networks": "fading",
}
OPTIONS = Options.given(by="year")
KINDS = ("trends", "bursts", "peaks", "pairs", "succession")


def check_known(corpus):
    everything = answer(corpus, OPTIONS)
    print(everything.summary)
    missed = 0
    for name, known in KNOWN.items():
        try:
            row = answer(corpus, OPTIONS, [name]).rows[0]
        except KgError:
            row = {"direction": "absent", "papers": 0, "change": 0, "q": 1}
        missed += row["direction"] != known
        print(
            f"{name:32} {row['papers']:4} papers  {100 * row['change']:+6.1f} points  "
            f"q {row['q']:<8.2g} {row['direction']}{' (missed)' * (row['direction'] != known)}"
        )
    return missed


def flagged(corpus, kind):
    return sum(row["q"] <= 0.05 for row in answer(corpus, OPTIONS, show=kind).rows)


def check_shuffles(corpus, shuffles):
    papers, true_dates, found = Study(corpus, OPTIONS).papers, corpus.dates, []
    for seed in range(shuffles):
        order = np.arange(len(corpus))
        order[papers] = np.random.default_rng(seed).permutation(papers)
        corpus.dates = true_dates.of(order)
        found.append([flagged(corpus, kind) for kind in KINDS])
    corpus.dates = true_dates
    print(f"\n{'':12}true dates   of {shuffles} shuffles, those that flag none, one, more; most")
    for kind, counts in zip(KINDS, np.array(found).T, strict=True):
        tally = "".join(f"{n:8}" for n in np.bincount(np.minimum(counts, 2), minlength=3))
        print(f"{kind:12}{flagged(corpus, kind):10}{tally}{counts.max():8}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("dir", type=Path, help="a graph of the training abstracts")
    parser.add_argument("--shuffles", type=int, default=100)
    arguments = parser.parse_args()
    with Snapshot(GraphFolder(arguments.dir).current().snapshot) as snapshot:
        corpus = Corpus(snapshot)
        missed = check_known(corpus)
        check_shuffles(corpus, arguments.shuffles)
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
