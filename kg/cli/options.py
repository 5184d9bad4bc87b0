"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kg.folder import DEFAULT_DIR as DEFAULT_DIR
from kg.settings import FIRST_YEAR, LAST_YEAR, SHIPPED_MODEL

if TYPE_CHECKING:
    from kg.workers.dispatch import WorkerOptions


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


class ReportFormat(StrEnum):
    """The formats of an answer that is more than one table, and so has no CSV."""

    table = "table"
    json = "json"


_FORMAT = typer.Option("--format", "-f", case_sensitive=False, help="How to print it.")
_MODEL = typer.Option(
    metavar="DIR", help="A folder that `kg train` wrote.", show_default=SHIPPED_MODEL
)
_INPUTS = typer.Argument(
    metavar="INPUT", help="Files, folders or globs in any format, or - for stdin."
)

FormatOption = Annotated[Format, _FORMAT]
ReportFormatOption = Annotated[ReportFormat, _FORMAT]
Inputs = Annotated[list[str], _INPUTS]
OptionalInputs = Annotated[list[str] | None, _INPUTS]
Labels = Annotated[
    list[Path], typer.Argument(metavar="LABELS", help="Labelled papers, as JSON Lines.")
]
Model = Annotated[Path | None, _MODEL]
ModelName = Annotated[str | None, _MODEL]  # as text, since ./shipped and shipped are one Path
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write here, not to standard output."),
]
NoAbstracts = Annotated[
    bool, typer.Option("--no-abstracts", help="Leave out the abstracts and every quote from them.")
]
CitedSentences = Annotated[
    bool, typer.Option("--cited-sentences", help="Of the abstracts, keep only cited sentences.")
]
Limit = Annotated[
    int, typer.Option("--limit", "-n", min=0, metavar="N", help="The most of each kind; 0 for all.")
]
Dir = Annotated[Path, typer.Option("--dir", metavar="DIR", help="The graph's folder.")]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="Processes that extract.", show_default="all cores"),
]
Year = Annotated[
    int | None,
    typer.Option(
        min=FIRST_YEAR, max=LAST_YEAR, metavar="Y", help="The year of records that give none."
    ),
]
Venue = Annotated[
    str | None, typer.Option(metavar="V", help="The venue of records that give none.")
]
Column = Annotated[
    list[str] | None,
    typer.Option(metavar="FIELD=NAME", help="A table's column for a field, as in abstract=Notes."),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="The files' encoding, as in windows-1250.", show_default="detected"
    ),
]


_ENDINGS = {"md": "markdown", "tex": "latex", "txt": "text"}

Timeout = Annotated[
    float, typer.Option(min=0.1, metavar="SECONDS", help="Stop a request that runs longer.")
]
Memory = Annotated[int, typer.Option(min=64, metavar="MB", help="Stop a request that takes more.")]
DEFAULT_TIMEOUT, DEFAULT_MEMORY = 30, 1024


def written_format(formats: tuple[str, ...]) -> object:
    """Returns the `--format` of a command that writes files, which `chosen_format` reads."""
    return typer.Option(
        "--format",
        "-f",
        metavar="|".join(formats),
        help="What to write.",
        autocompletion=lambda: formats,
        show_default=f"by the ending of FILE, or {formats[0]}",
    )


def chosen_format(format: str | None, output: Path | None, formats: tuple[str, ...]) -> str:
    """Returns the format that was asked for, that of the file's ending, or else the first."""
    given = (format or (output and output.suffix[1:]) or formats[0]).lower()
    if (chosen := _ENDINGS.get(given, given)) not in formats:
        problem = f"{given!r} is not one of {', '.join(formats)}."
        raise typer.BadParameter(problem, param_hint="--format")
    return chosen


def parsed_columns(options: list[str] | None) -> dict[str, str]:
    from kg.read.columns import parse_columns

    try:
        return parse_columns(options or ())
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--column") from None


def workers_for(
    context: typer.Context, jobs: int | None, scheduler: str | None = None
) -> "WorkerOptions":
    """Returns what extracts for a command. The context's object may give another class."""
    from kg.workers.dispatch import WorkerOptions

    make: type[WorkerOptions] = context.obj or WorkerOptions
    return make(jobs, scheduler)
