import json
import logging
from collections.abc import Iterator
from contextlib import closing
from itertools import tee

from kg.cli.options import Column, Encoding, Inputs, Jobs, Model, parsed_columns
from kg.errors import KgError

log = logging.getLogger(__name__)


def extract(
    inputs: Inputs,
    jobs: Jobs = None,
    model: Model = None,
    column: Column = None,
    encoding: Encoding = None,
) -> None:
    """Print what the extractor finds in each paper, as JSON Lines.

    Each line has the title and abstract that its offsets index. No graph is touched.

    \b
    Examples:
      kg extract papers.bib > extracted.jsonl
      kg extract abstracts.txt --model my-model
    """
    from kg.cli.progress import terminal_progress
    from kg.extract.printed import printed
    from kg.read.inputs import read_inputs
    from kg.read.records import Broken, Record
    from kg.workers import extract_all

    def readable() -> Iterator[Record]:
        for item in read_inputs(inputs, columns=parsed_columns(column), encoding=encoding):
            if isinstance(item, Broken):
                log.warning("%s", item)
            else:
                yield item

    records, ahead = tee(readable())
    texts = ((record.paper.title, record.paper.abstract) for record in ahead)
    is_empty = True
    with (
        terminal_progress().stage("Extracting") as advance,
        closing(extract_all(texts, model=model, jobs=jobs)) as extractions,
    ):
        for found, record in zip(extractions, records, strict=True):
            if found.skipped:
                log.warning("%s, %s: not extracted: %s", record.file, record.place, found.skipped)
            print(json.dumps(printed(record.paper, found), ensure_ascii=False))
            is_empty = False
            advance()
        if is_empty:
            raise KgError(f"{', '.join(inputs)}: no record could be read. See the warnings above.")
