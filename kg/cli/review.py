import logging
from typing import Annotated

import typer

from kg.cli.options import DEFAULT_DIR, Dir

log = logging.getLogger(__name__)


def review(
    dir: Dir = DEFAULT_DIR,
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=1, metavar="N", help="How many of each kind.")
    ] = 10,
) -> None:
    """List doubtful merges and near misses, as corrections.

    Those that touch the most papers come first. Paste the rules that you agree with into
    corrections.toml in the graph's folder, and run `kg build`. Nothing is extracted again.

    \b
    Examples:
      kg review
      kg review --limit 50 > doubts.toml
    """
    from kg.answers.describe.review import review as rules_to_offer
    from kg.folder import GraphFolder
    from kg.graph.snapshot import Snapshot

    folder = GraphFolder(dir)
    with Snapshot(folder.current().snapshot) as snapshot:
        rules = rules_to_offer(snapshot, limit)
    if rules:
        print(rules, flush=True)
        log.info(
            "\nPaste the rules that you agree with into %s, then run `kg build%s`.",
            folder.corrections,
            folder.as_option(),
        )
    else:
        log.info("No merge is in doubt, and no two names are nearly the same.")
