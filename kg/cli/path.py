from typing import Annotated

import typer

from kg.cli.options import DEFAULT_DIR, Dir, ReportFormat, ReportFormatOption
from kg.cli.terminal import print_json
from kg.folder import GraphFolder


def path(
    start: Annotated[str, typer.Argument(metavar="A", help="Any spelling of an entity.")],
    end: Annotated[str, typer.Argument(metavar="B", help="Any spelling of another.")],
    format: ReportFormatOption = ReportFormat.table,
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
    from kg.answers.path import path
    from kg.cli.render.facts import print_path

    print_found = print_json if format == ReportFormat.json else print_path
    print_found(path(GraphFolder(dir).current(), start, end))
