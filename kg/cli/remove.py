from typing import Annotated

import typer

from kg.cli.options import DEFAULT_DIR, Dir, Jobs, workers_for

MOST_LISTED = 10


def remove(
    context: typer.Context,
    papers: Annotated[
        list[str],
        typer.Argument(
            metavar="PAPER...",
            help="An id, DOI, arXiv id, URL, citation key or title, or a source file or folder.",
        ),
    ],
    undo: Annotated[
        bool, typer.Option("--undo", help="Bring back these papers, which you removed.")
    ] = False,
    dir: Dir = DEFAULT_DIR,
    jobs: Jobs = None,
) -> None:
    """Take papers out of the graph.

    The graph becomes the one that never had them, and their text leaves library.db. A paper that
    you name stays out of later builds, until you undo that. Naming a file takes out its records
    only: a paper that another file also gave stays. Your own files are never touched.

    \b
    Examples:
      kg remove "Attention Is All You Need"
      kg remove 2106.09685 10.18653/v1/N19-1423
      kg remove scopus.csv
      kg remove --undo 2106.09685
    """
    from kg import pipeline
    from kg.cli import overview
    from kg.cli.progress import is_quiet, terminal_progress
    from kg.folder import GraphFolder
    from kg.words import counted

    folder, workers = GraphFolder(dir), workers_for(context, jobs)
    if undo:
        built = pipeline.undo_removal(folder, papers, workers, terminal_progress())
        lines = overview.accounts_table(built.accounts)
        if not any(account.added or account.merged for account in built.accounts):
            lines.append("The removal is undone. Build a file that has the paper, or fetch it.")
    else:
        removal, built = pipeline.remove(folder, papers, workers, terminal_progress())
        gone = removal.headings
        lines = [f"Removed {counted(len(gone), 'paper')} ({counted(removal.records, 'record')})."]
        lines += [f"  {heading}" for heading in gone[:MOST_LISTED]]
        if len(gone) > MOST_LISTED:
            lines.append(f"  and {len(gone) - MOST_LISTED:,} more")
        if removal.kept_out:
            lines.append("Builds leave out a paper that you named, until `kg remove --undo PAPER`.")
    if not is_quiet():
        overview.show(lines, overview.contents(built.summary))
