"""Of the entities called rising up to one period, how many hold a higher share in the next?

    kg build ../shared/labels/train.jsonl.gz --dir runs/train
    python -m benchmarks.trends_backtest runs/train

Each verdict sees only the papers up to its cut. The peer takes as many entities, from the same
tested ones, by how much their raw count grew from the first period to the last. The next period's
share is set against the share in all papers up to the cut, and against that in the last period.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from kg.folder import GraphFolder
from kg.graph.filters import DateRange
from kg.graph.snapshot import Snapshot
from kg.trends.corpus import Corpus
from kg.trends.findings.shares import find_trends
from kg.trends.options import Options
from kg.trends.study import Study

LEAST_PERIODS = 4
RANKINGS = ("called rising", "raw count growth", "all tested")


def scores(corpus, options, cut, following):
    """For each ranking: its entities, those above their share so far, and above their last."""

    def within(dates):
        return Study(corpus, replace(options, papers=replace(options.papers, dates=dates)))

    past = within(
        DateRange((options.papers.dates or DateRange()).first, DateRange.period(cut).last)
    )
    trends = find_trends(past)
    future = within(DateRange.period(following))
    next_share = dict(zip(corpus.nodes.id, future.named.mean(axis=0), strict=True))

    first, last = past.timeline.span
    rising = [trend.series for trend in trends if trend.direction == "rising"]
    tested = [trend.series for trend in trends]
    grown = sorted(
        tested, key=lambda series: (series.counts[first] - series.counts[last], series.id)
    )
    return [
        [
            len(chosen),
            sum(next_share[s.id] > s.counts.sum() / s.totals.sum() for s in chosen),
            sum(next_share[s.id] > s.shares[-1] for s in chosen),
        ]
        for chosen in (rising, grown[: len(rising)], tested)
    ]


def show(title, rows):
    for ranking, (size, *higher) in zip(RANKINGS, rows, strict=True):
        shares = "".join(f"{n:10} ({n / max(size, 1):4.0%})" for n in higher)
        print(f"{title:9}{ranking:18}{size:8}{shares}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("dir", type=Path, help="a graph folder")
    parser.add_argument("--by", default="year")
    parser.add_argument("--from", dest="start")
    parser.add_argument("--to", dest="end")
    parser.add_argument("--venue", action="append")
    arguments = parser.parse_args()
    options = Options.given(
        by=arguments.by, venue=arguments.venue, start=arguments.start, end=arguments.end
    )

    print(f"{'next':9}{'':18}{'entities':>8}{'above so far':>17}{'above last':>17}")
    with Snapshot(GraphFolder(arguments.dir).current().snapshot) as snapshot:
        corpus = Corpus(snapshot)
        periods = [label for label, thin, _ in Study(corpus, options).timeline.periods if not thin]
        total = np.zeros((len(RANKINGS), 3), dtype=int)
        for following in range(LEAST_PERIODS, len(periods)):
            rows = scores(corpus, options, periods[following - 1], periods[following])
            show(periods[following], rows)
            total += rows
    show("in all", total)


if __name__ == "__main__":
    main()
