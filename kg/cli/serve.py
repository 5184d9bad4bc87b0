import logging
from contextlib import suppress
from typing import Annotated

import typer

from kg.cli.options import DEFAULT_DIR, Dir

log = logging.getLogger(__name__)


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
    timeout: Annotated[
        float, typer.Option(min=0.1, metavar="SECONDS", help="Kill a query that runs longer.")
    ] = 30,
    memory: Annotated[
        int, typer.Option(min=64, metavar="MB", help="Kill a query that takes more.")
    ] = 1024,
    dir: Dir = DEFAULT_DIR,
) -> None:
    """Serve a SPARQL endpoint, a query editor and the explorer.

    It is read-only, and follows each new build without a restart. Ctrl-C stops it.

    \b
    Examples:
      kg serve
      kg serve --port 7878 --cors http://localhost:3000
    """
    from kg.folder import GraphFolder
    from kg.processes.watched import Limits
    from kg.serve.server import Options, run_server

    def ready(address: str) -> None:
        for page, path in (("Query editor", ""), ("Explorer", "explorer"), ("SPARQL", "sparql")):
            print(f"{page:<14}{address}{path}", flush=True)
        if not host.startswith("127.") and host not in ("localhost", "::1"):
            log.warning("Anyone who can reach %s can read this graph, abstracts and all.", host)
        log.info("Ctrl-C stops the server.")

    options = Options(host, port, Limits(timeout, memory), allow_host or (), cors or ())
    with suppress(KeyboardInterrupt):
        run_server(GraphFolder(dir), options, ready)
