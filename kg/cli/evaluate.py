import json
from dataclasses import asdict
from typing import Annotated

import typer

from kg.cli.options import Jobs, Labels, Model, ReportFormat, ReportFormatOption


def evaluate(
    labels: Labels,
    model: Model = None,
    reliability: Annotated[
        bool, typer.Option("--reliability", help="How often each confidence proves right.")
    ] = False,
    format: ReportFormatOption = ReportFormat.table,
    jobs: Jobs = None,
) -> None:
    """Score the extractor against labelled papers.

    \b
    Examples:
      kg evaluate labels.jsonl
      kg evaluate labels.jsonl --model my-model --reliability
    """
    from kg.cli.progress import terminal_progress
    from kg.cli.render.table import table_text
    from kg.evaluate import scores
    from kg.evaluate.labels import read_labels
    from kg.evaluate.run import compare_model
    from kg.export.table import Table

    compared = compare_model(read_labels(labels), model, jobs, terminal_progress())
    if reliability:
        bands = scores.reliability(compared)
        if format == "json":
            print(json.dumps({fact: list(map(asdict, rows)) for fact, rows in bands.items()}))
            return
        cells = (
            (fact, f"{b.least:.1f}-{b.least + 1 / scores.BANDS:.1f}", b.facts, b.claimed, b.right)
            for fact, rows in bands.items()
            for b in rows
        )
        print(table_text(Table(("fact", "confidence", "facts", "claimed", "right"), list(cells))))
    elif format == "json":
        print(json.dumps({name: asdict(row) for name, row in scores.scores(compared).items()}))
    else:
        measures = scores.scores(compared).items()
        figures = ((name, s.precision, s.recall, s.f1, s.labelled) for name, s in measures)
        print(table_text(Table(("measure", "P", "R", "F1", "labelled"), list(figures))))
