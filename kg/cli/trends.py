import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, get_args

import typer

from kg.cli import filters
from kg.cli.options import DEFAULT_DIR, Dir, Format, FormatOption
from kg.errors import KgError
from kg.records import Unit
from kg.trends.options import MIN_PAPERS, Options, Show

if TYPE_CHECKING:
    from kg.trends.answers import Answer

log = logging.getLogger(__name__)

_FIGURES = (".svg", ".pdf", ".png")
_MOST_PLOTTED = 12


def trends(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="NAME", help="Only these entities or topics.")
    ] = None,
    by: Annotated[
        str | None,
        typer.Option(
            metavar="|".join(get_args(Unit)),
            autocompletion=lambda: get_args(Unit),
            help="The period.",
            show_default="what the dates allow",
        ),
    ] = None,
    show: Annotated[
        str,
        typer.Option(
            metavar="WHAT",
            help=f"One of {', '.join(get_args(Show))}.",
            autocompletion=lambda: get_args(Show),
        ),
    ] = "trends",
    since: Annotated[
        str | None, typer.Option(metavar="DATE|last-build", help="What is new since then.")
    ] = None,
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
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also draw it, as .svg, .pdf or .png.")
    ] = None,
    format: FormatOption = Format.table,
    limit: filters.Limit = None,
    dir: Dir = DEFAULT_DIR,
) -> None:
    """Show what is rising and what is fading, and how sure that is.

    Shares of papers are compared within venues and categories. `change` is in percentage points.
    Of what passes (q <= 0.05), 5% at most is expected to be chance. Filters may be repeated.

    \b
    Examples:
      kg trends
      kg trends --type Model --role baseline --families
      kg trends --within "red teaming" --from 2025-06
      kg trends --show bursts
      kg trends --since last-build
      kg trends GAN VAE --by year --plot figure.pdf
    """
    if plot and plot.suffix.lower() not in _FIGURES:
        raise typer.BadParameter("End its name with .svg, .pdf or .png.", param_hint="--plot")
    with filters.wrong_options_refused():
        options = Options.given(
            by=by, type=type, role=role, venue=venue, category=category,
            author=author, start=start, end=end,
            within=within, exact=exact, families=families, adjust=adjust, min_papers=min_papers,
        )  # fmt: skip
        from kg.cli.render.trends import print_findings
        from kg.trends.answers import PLOTTED, answer

        with filters.corpus_of(dir) as corpus:
            found = answer(corpus, options, names or (), show, since)
            if plot:
                _write_figure(found, plot, limit or len(names or ()) or PLOTTED, dir)
            print_findings(found, format, limit)


def _write_figure(found: "Answer", path: Path, most: int, dir: Path) -> None:
    from kg.export.destination import destination
    from kg.folder import GraphFolder
    from kg.trends.plot import plot

    series, share_of = found.figure(most)
    if not series or len(series[0].timeline) < 2:
        why = " ".join([found.summary, *found.notes[:1]])
        raise KgError(f"{path} is not written, as there is no series over time to draw. {why}")
    if len(series) > _MOST_PLOTTED:
        raise KgError(f"A figure holds {_MOST_PLOTTED} lines at most. Ask for fewer.")
    format = path.suffix[1:].lower()
    figure = plot(series, format, share_of)
    with destination(path, f"{format} figure", GraphFolder(dir)) as file:
        file.write(figure)
    log.info("Wrote %s", path)
