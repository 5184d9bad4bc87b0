from typing import Annotated

import typer

from kg.cli import filters
from kg.cli.options import DEFAULT_DIR, Dir, Format, FormatOption
from kg.trends.options import MIN_PAPERS, Options


def compare(
    first: Annotated[
        str, typer.Argument(metavar="A", help="A venue or category, a period, or both.")
    ],
    second: Annotated[str, typer.Argument(metavar="B", help="Another.")],
    type: filters.Types = None,
    role: filters.Roles = None,
    venue: filters.Venues = None,
    category: filters.Categories = None,
    author: filters.Authors = None,
    start: filters.Start = None,
    end: filters.End = None,
    within: filters.Within = None,
    exact: filters.Exact = False,
    families: filters.Families = False,
    adjust: filters.Adjust = "all",
    min_papers: filters.MinPapers = MIN_PAPERS,
    format: FormatOption = Format.table,
    limit: filters.Limit = None,
    dir: Dir = DEFAULT_DIR,
) -> None:
    """Show what sets two venues or two periods apart.

    Two venues are compared within the same periods, and two periods within the same venues and
    categories. `difference` is B's share less A's, in percentage points.

    \b
    Examples:
      kg compare NeurIPS ICML
      kg compare 2012..2015 2016..2019 --type Method
      kg compare "ICML 2014" "ICML 2019" --format csv
    """
    with filters.wrong_options_refused():
        options = Options.given(
            type=type, role=role, venue=venue, category=category,
            author=author, start=start, end=end,
            within=within, exact=exact, families=families, adjust=adjust, min_papers=min_papers,
        )  # fmt: skip
        from kg.cli.render.trends import print_findings
        from kg.trends.answers import comparison

        with filters.corpus_of(dir) as corpus:
            print_findings(comparison(corpus, options, first, second), format, limit)
