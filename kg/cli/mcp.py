import logging
import signal
import sys
from importlib.util import find_spec

from kg.cli.options import DEFAULT_DIR, DEFAULT_MEMORY, DEFAULT_TIMEOUT, Dir, Memory, Timeout
from kg.errors import KgError
from kg.folder import GraphFolder

log = logging.getLogger(__name__)


def mcp(
    timeout: Timeout = DEFAULT_TIMEOUT,
    memory: Memory = DEFAULT_MEMORY,
    dir: Dir = DEFAULT_DIR,
) -> None:
    """Let an AI assistant answer from the graph, with citations.

    This is a read-only MCP server on standard input and output. The assistant's program starts
    it: put the command in that program's settings, with absolute paths.

    \b
    Examples:
      kg mcp --dir /home/me/survey/output
    """
    if not find_spec("mcp_types"):  # which comes with version 2 of the SDK, and not with 1
        raise KgError('This needs the MCP SDK, version 2. Run: pip install "mcp>=2.0,<3"')
    from kg.mcp.server import run_server
    from kg.processes.watched import Limits

    folder = GraphFolder(dir.expanduser().absolute())  # no shell has seen a client's settings
    if not folder.current_if_any():
        # Clients seldom show why a server ended, so it runs, and each call gives this message.
        log.warning("%s", folder.no_graph())
    if sys.stdin.isatty():
        log.info("Waiting for an assistant's program on standard input. Ctrl-C stops the server.")
    logging.getLogger("kg").setLevel(logging.INFO)  # or --quiet would take notes from the replies
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the SDK would wait for one more line of input
    run_server(folder, Limits(timeout, memory))
