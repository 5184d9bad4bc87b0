import logging
from pathlib import Path
from typing import Annotated

import typer

from kg.cli.options import DEFAULT_DIR, Dir

log = logging.getLogger(__name__)

SAMPLE = 20_000  # nodes: those of some 700 papers
MOST_SHOWN = 50


def validate(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="Any RDF file.", show_default="DIR/graph.ttl"),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help=f"Check every node, not a sample of {SAMPLE:,}.")
    ] = False,
    dir: Dir = DEFAULT_DIR,
) -> None:
    """Check a graph against the SHACL shapes.

    A violation names the node, the rule and what was found. The exit status is then 1.

    \b
    Examples:
      kg validate
      kg validate edited.ttl --all
    """
    from kg.cli.progress import terminal_progress
    from kg.errors import KgError
    from kg.folder import GraphFolder
    from kg.publish.manifest import is_as_written
    from kg.rdf.store import reading
    from kg.rdf.terms import empty_graph
    from kg.rdf.validation import explanation, holds_a_graph, loaded, subjects, violations
    from kg.rdf.vocabulary import prefixes
    from kg.settings import DEFAULT_BASE
    from kg.words import counted, printable

    base, folder = DEFAULT_BASE, GraphFolder(dir)
    source = loaded(file or folder.turtle)
    if file is None:
        generation = folder.current()
        file, base = folder.turtle, generation.settings.base
        if not file.exists():
            raise KgError(f"{file} is missing. `kg build{folder.as_option()}` makes it again.")
        if is_as_written(folder, file):  # the store then holds the same triples
            source = reading(generation.store)
    with source as store:
        if not holds_a_graph(store):
            raise KgError(f"{file} has no node of the classes that kg's shapes describe.")
        nodes = subjects(store, None if everything else SAMPLE + 1)
        is_sample = not everything and len(nodes) > SAMPLE
        nodes = nodes[:SAMPLE] if is_sample else nodes
        with terminal_progress().stage("Checking", len(nodes), "nodes") as advance:
            found = list(violations(store, nodes, advance))

    names = empty_graph(prefixes(base)).namespace_manager
    for violation in found[:MOST_SHOWN]:
        print(printable(explanation(violation, names)), end="\n\n", flush=True)
    if is_sample:
        log.warning("Only a sample of %s was checked. --all checks all.", counted(SAMPLE, "node"))
    if found:
        shown = f" The first {MOST_SHOWN} are shown." if found[MOST_SHOWN:] else ""
        raise KgError(f"{file} does not conform: {counted(len(found), 'violation')}.{shown}")
    print(printable(f"{'The sample of ' if is_sample else ''}{file} conforms to the shapes."))
