from typing import Annotated

import typer

from kg.cli.options import DEFAULT_DIR, Dir

MOST_LISTED = 5


def show(
    name: Annotated[
        list[str],
        typer.Argument(
            metavar="NAME", help="Any spelling of an entity, or a paper's title, id, DOI or key."
        ),
    ],
    dir: Dir = DEFAULT_DIR,
    all: Annotated[
        bool, typer.Option("--all", help=f"List everything, not {MOST_LISTED} of each kind.")
    ] = False,
) -> None:
    """Show one entity or paper, with the sentences.

    For an entity: which spellings were merged and why, its family, its papers by role, its
    relations and the claims about it. For a paper: what it introduces, uses and claims, and the
    papers most like it.

    \b
    Examples:
      kg show LoRA
      kg show "reinforcement learning" --all
      kg show 2106.09685
    """
    from kg.answers.describe.lookup import describe
    from kg.folder import GraphFolder
    from kg.graph.snapshot import Snapshot

    generation = GraphFolder(dir).current()
    with Snapshot(generation.snapshot) as snapshot:
        limit = None if all else MOST_LISTED
        print(describe(snapshot, " ".join(name), generation.settings.base, limit))
