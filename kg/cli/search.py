import logging
import sys
from typing import Annotated

import typer

from kg.cli import filters
from kg.cli.options import DEFAULT_DIR, Dir, Format, FormatOption
from kg.folder import GraphFolder

log = logging.getLogger(__name__)


def search(
    words: Annotated[list[str], typer.Argument(metavar="WORDS", help="A question, or any words.")],
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=0, metavar="N", help="The most papers; 0 for all.")
    ] = 10,
    format: FormatOption = Format.table,
    start: filters.Start = None,
    end: filters.End = None,
    venue: filters.Venues = None,
    category: filters.Categories = None,
    author: filters.Authors = None,
    dir: Dir = DEFAULT_DIR,
) -> None:
    """Rank the papers for a question in plain words.

    Each comes with the sentence that answers best. A paper need not use your words.

    \b
    Examples:
      kg search how to train very deep networks
      kg search "cheap fine-tuning" --from 2021 --format json
    """
    from kg.answers.papers import search
    from kg.cli.render.papers import print_hits, print_papers

    subject = filters.subject_of(
        words, start=start, end=end, venue=venue, category=category, author=author
    )
    found = search(GraphFolder(dir).current(), subject.text, subject.filter, limit)
    if format == Format.table:
        print_hits(found)
    else:
        print_papers(found, format, ["score", "sentence"])
    sys.stdout.flush()
    if not found:
        log.info("No paper has any of these words, or words like them.")
    elif len(found) < found.total:
        log.info(
            "These are the best %d of %s matches. --limit 0 gives all.",
            len(found),
            f"{found.total:,}",
        )
