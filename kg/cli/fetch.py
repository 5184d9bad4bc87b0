from pathlib import Path
from typing import Annotated

import typer

from kg.cli.options import DEFAULT_DIR, Dir, Jobs, ReportFormat, ReportFormatOption, workers_for
from kg.read.fetch.query import CEILING, TIMEOUT


def fetch(
    context: typer.Context,
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SERVICE] [QUERY|ID...]", hidden=True),
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(
            "--limit",
            "-n",
            min=0,
            metavar="N",
            show_default=str(CEILING),
            help="The most papers for a query; 0 for all.",
        ),
    ] = None,
    start: Annotated[
        str, typer.Option("--from", metavar="DATE", help="As 2024, 2024-06 or 2024-06-30.")
    ] = "",
    end: Annotated[str, typer.Option("--to", metavar="DATE", help="Up to and including it.")] = "",
    count: Annotated[bool, typer.Option("--count", help="Only say how many match.")] = False,
    abstracts: Annotated[
        bool, typer.Option("--abstracts", help="Fill in the abstracts that the graph lacks.")
    ] = False,
    forget: Annotated[
        bool, typer.Option("--forget", help="Stop following this query. Its papers stay.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Only save them, as JSON Lines."),
    ] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="How long a service may be silent.")
    ] = TIMEOUT,
    dir: Dir = DEFAULT_DIR,
    jobs: Jobs = None,
    format: ReportFormatOption = ReportFormat.table,
) -> None:
    """Get papers over the network, by query or by id, and add them.

    SERVICE is arxiv (the default for a query), openalex, semanticscholar, openreview or crossref.
    A query is remembered, and `kg fetch` alone brings what is new for each. An ID is a DOI, an
    arXiv id, a link, or a file that lists them. After a failure, the same command goes on.

    Keys come from OPENALEX_API_KEY and SEMANTIC_SCHOLAR_API_KEY, which are optional, and from
    OPENREVIEW_USERNAME and OPENREVIEW_PASSWORD.

    \b
    Examples:
      kg fetch "knowledge distillation"
      kg fetch openalex "graph neural networks" --from 2024 --limit 0
      kg fetch openreview ICLR.cc/2024/Conference
      kg fetch 2106.09685 10.18653/v1/N19-1423 dois.txt
      kg fetch --abstracts
      kg fetch
    """
    from kg import fetching
    from kg.cli import overview, terminal
    from kg.cli.progress import is_quiet, terminal_progress
    from kg.folder import GraphFolder
    from kg.publish.manifest import last_summary
    from kg.read.fetch.request import parse_request
    from kg.words import counted

    if sum(map(bool, (count, abstracts, forget, output))) > 1:
        raise typer.BadParameter("Give only one of --count, --abstracts, --forget and --output.")
    folder = GraphFolder(dir)
    request = parse_request(
        words or (), start=start, end=end, abstracts=abstracts, limit=limit, timeout=timeout
    )
    contents: list[str] = []
    if forget:
        fetched = fetching.forget(folder, request.query)
        said = "The query is forgotten. Its papers stay."
    elif count:
        fetched = fetching.count(request)
        said = str(fetched["queries"][0]["matches"])
    elif output:
        fetched = fetching.into_file(output, folder, request)
        said = f"Saved {counted(fetched['taken'], 'paper')} in {output}."
    else:
        workers = workers_for(context, jobs, None)
        fetched = fetching.into_graph(folder, request, workers, terminal_progress())
        added, known = fetched["added"], max(0, len(fetched["papers"]) - fetched["added"])
        if abstracts:
            said = f"Filled in {counted(fetched['taken'], 'abstract')}."
        elif added:
            said = f"Added {counted(added, 'paper')}."
            said += f" The graph had {known:,} more already." * bool(known)
        elif known:
            said = f"Nothing is new: the graph had the {counted(known, 'paper')} already."
        else:
            said = "Nothing is new."
        contents += overview.contents(summary) if (summary := last_summary(folder)) else ()
    if str(output) == "-":
        return
    if format == ReportFormat.json:
        terminal.print_json(fetched)
    elif count or not is_quiet():
        if missing := len(fetched["not_found"]):
            said += f" {counted(missing, 'id was', 'ids were')} not found."
        overview.show([said], contents)
