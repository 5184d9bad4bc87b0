from typing import Annotated

import typer

from kg.cli.options import DEFAULT_DIR, Dir


def path(
    start: Annotated[str, typer.Argument(metavar="A", help="Any spelling of an entity.")],
    end: Annotated[str, typer.Argument(metavar="B", help="Any spelling of another.")],
    dir: Dir = DEFAULT_DIR,
) -> None:
    """Show how two entities are connected.

    It finds the shortest telling path: one through stated relations and rare entities, rather than
    through a name that every paper uses. Each step comes with its sentence.

    \b
    Examples:
      kg path LoRA ImageNet
      kg path "knowledge distillation" BERT
    """
    from kg.answers.describe.path import describe_path
    from kg.folder import GraphFolder
    from kg.graph.lookup import resolve
    from kg.graph.snapshot import Snapshot

    with Snapshot(GraphFolder(dir).current().snapshot) as snapshot:
        print(describe_path(snapshot, resolve(snapshot, start), resolve(snapshot, end)))
