"""The `kg` command. Each subcommand is one module, which imports its heavy parts when it runs."""

import atexit
import gc
import inspect
import logging
from collections.abc import Callable
from difflib import get_close_matches
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from kg.cli import terminal
from kg.cli.help import PlainCommand

PANELS = {
    "Make a graph": ("build", "fetch", "remove", "info", "review"),
    "Find papers": ("search", "papers", "outline"),
    "Ask it": ("ask", "query", "show", "path", "table", "digest", "trends", "compare"),
    "See it and share it": ("view", "serve", "mcp", "export", "validate"),
    "Single stages": ("read", "extract", "train", "evaluate"),
}
COMMANDS = [name for names in PANELS.values() for name in names]
EXAMPLES = """\b
Examples:
  kg build papers.bib
  kg show "reinforcement learning"
  kg query "SELECT ?name { ?d a kg:Dataset ; rdfs:label ?name }"
  kg build --help
"""
STYLE: dict[str, Any] = {
    "pretty_exceptions_enable": False,
    "rich_markup_mode": None,  # rich's help alone would take longer than all the rest
    "context_settings": {"help_option_names": ["-h", "--help"], "max_content_width": 100},
}


def _function(name: str) -> Callable[..., None]:
    function: Callable[..., None] = getattr(import_module(f"kg.cli.{name}"), name)
    return function


class _Commands(TyperGroup):
    """Loads only the command that runs, and lists them all under headings."""

    def list_commands(self, ctx: Any) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        single = typer.Typer(add_completion=False, **STYLE)
        settings = STYLE["context_settings"]
        single.command(cmd_name, cls=PlainCommand, context_settings=settings)(_function(cmd_name))
        command = typer.main.get_command(single)
        command.params += [option for option in self.params if option.name == "quiet"]
        return command

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        near = get_close_matches(args[0].lower(), COMMANDS, n=1)
        if near and args[0] not in COMMANDS and not ctx.resilient_parsing:
            ctx.fail(f"No such command {args[0]!r}. Did you mean {near[0]!r}?")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, COMMANDS))
        for heading, names in PANELS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), _first_line(name)) for name in names])

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with terminal.ending_cleanly():  # --help and --version print from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with terminal.ending_cleanly():
            return super().invoke(ctx)


def _first_line(name: str) -> str:
    return (inspect.getdoc(_function(name)) or "").partition("\n")[0]


def _print_version(asked: bool) -> None:
    if asked:
        from kg import __version__

        typer.echo(f"kg {__version__}")
        raise typer.Exit


def _be_quiet(asked: bool) -> None:
    if asked:
        logging.getLogger("kg").setLevel(logging.WARNING)


app = typer.Typer(name="kg", cls=_Commands, no_args_is_help=True, epilog=EXAMPLES, **STYLE)


@app.callback()
def _kg(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
    quiet: Annotated[
        bool,
        typer.Option(
            "--quiet",
            "-q",
            callback=_be_quiet,
            expose_value=False,
            help="Print only data, warnings and errors.",
        ),
    ] = False,
) -> None:
    """Turn research abstracts into a knowledge graph."""


def main() -> None:
    terminal.prepare()
    gc.set_threshold(200_000)  # answers are many small records with no cycles to look for
    atexit.register(gc.freeze)  # or Python would go through them all, only to end
    app(prog_name="kg")
