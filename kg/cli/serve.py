import logging
from contextlib import suppress
from typing import Annotated

import typer

from kg.cli.options import DEFAULT_DIR, DEFAULT_MEMORY, DEFAULT_TIMEOUT, Dir, Memory, Timeout

log = logging.getLogger(__name__)

_ADDRESSES = {
    "Query editor": "",
    "Explorer": "explorer",
    "SPARQL": "sparql",
    "Trends": "trends",
    "Search": "search",
    "Topics": "papers",
    "Outline": "outline",
}


def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")
    ] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Listen here. There is no password.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A further name by which clients may reach the server."),
    ] = None,
    cors: Annotated[
        list[str] | None,
        typer.Option(metavar="ORIGIN", help="Let the pages of this origin query, or * for all."),
    ] = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    memory: Memory = DEFAULT_MEMORY,
    dir: Dir = DEFAULT_DIR,
) -> None:
    """Open the graph to a browser, and to SPARQL clients.

    It serves search, topics, the outline, the explorer, the trends and a query editor, with a page
    for each entity, paper and author. It is read-only, and follows each new build without a
    restart. Ctrl-C stops it.

    \b
    Examples:
      kg serve
      kg serve --port 7878 --cors http://localhost:3000
    """
    from kg.folder import GraphFolder
    from kg.processes.watched import Limits
    from kg.serve.server import Options, run_server

    def ready(address: str) -> None:
        for page, path in _ADDRESSES.items():
            print(f"{page:<14}{address}{path}", flush=True)
        if not host.startswith("127.") and host not in ("localhost", "::1"):
            log.warning("Anyone who can reach %s can read this graph, abstracts and all.", host)
        log.info("Ctrl-C stops the server.")

    options = Options(host, port, Limits(timeout, memory), allow_host or (), cors or ())
    with suppress(KeyboardInterrupt):
        run_server(GraphFolder(dir), options, ready)
