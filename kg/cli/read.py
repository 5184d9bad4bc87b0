from typing import Annotated

import typer

from kg.cli.options import Column, Encoding, Inputs, Venue, Year, parsed_columns


def read(
    inputs: Inputs,
    year: Year = None,
    venue: Venue = None,
    column: Column = None,
    encoding: Encoding = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Stop at the first broken record.")
    ] = False,
) -> None:
    """Print each record as it is read, one JSON line each.

    Duplicates are not merged, and no graph is touched. Broken records are named on standard error.

    \b
    Examples:
      kg read zotero.bib
      kg read exports/ > papers.jsonl
      kg read survey.xlsx --column abstract=Notes
    """
    import json
    import logging
    import sys
    from dataclasses import fields

    from kg.errors import KgError
    from kg.read.inputs import read_inputs
    from kg.read.records import Broken
    from kg.record_json import as_json
    from kg.records import Paper

    log = logging.getLogger(__name__)
    encode = json.JSONEncoder(ensure_ascii=False, default=as_json).encode
    columns = parsed_columns(column)
    for item in read_inputs(inputs, year=year, venue=venue, columns=columns, encoding=encoding):
        if isinstance(item, Broken):
            if strict:
                raise KgError(f"{str(item).rstrip('.')}. Mend it, or leave out --strict.")
            log.warning("%s", item)
            continue
        if item.warning:
            log.warning("%s, %s: %s", item.file, item.place, item.warning)
        values = ((f, getattr(item.paper, f.name)) for f in fields(Paper))
        # Details that few formats carry, such as references, stand only where the record has them.
        paper = {f.name: value for f, value in values if f.repr or value != f.default}
        sys.stdout.write(encode(paper) + "\n")
