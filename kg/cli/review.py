import logging
from collections.abc import Mapping
from typing import Any

from kg.cli.options import DEFAULT_DIR, Dir, Limit, ReportFormat, ReportFormatOption
from kg.cli.terminal import print_json
from kg.folder import GraphFolder
from kg.words import one_line

log = logging.getLogger(__name__)

HEADINGS = {
    "doubtful_papers": "Doubtful merges of papers{}. Paste a rule to make two papers of one.",
    "doubtful_merges": "Doubtful merges{}. Paste a rule to take that spelling out of the node.",
    "near_misses": "Near misses{}. Paste a rule to make one node of the two.",
}


def review(
    limit: Limit = 10, format: ReportFormatOption = ReportFormat.table, dir: Dir = DEFAULT_DIR
) -> None:
    """List doubtful merges and near misses, as corrections.

    Those that would change the most answers come first. Paste the rules that you agree with into
    corrections.toml in the graph's folder, and run `kg build`. Nothing is extracted again.

    \b
    Examples:
      kg review
      kg review --limit 50 > doubts.toml
    """
    from kg.answers.review import review

    folder = GraphFolder(dir)
    found: Mapping[str, Any] = review(folder.current(), limit)
    if format == ReportFormat.json:
        return print_json(found)
    blocks = []
    for kind, heading in HEADINGS.items():
        if items := found[kind]["items"]:
            total = found[kind]["total"]
            cut = f" ({len(items):,} of {total:,}; --limit 0 lists all)" * (len(items) < total)
            blocks.append(f"# {heading.format(cut)}")
            blocks += (f"# {one_line(each['why'])}\n{each['rule']}" for each in items)
    if not blocks:
        return log.info("No merge is in doubt, and no two names are nearly the same.")
    print("\n\n".join(blocks), flush=True)
    advice = "\nPaste the rules that you agree with into %s, then run `kg build%s`."
    return log.info(advice, folder.corrections, folder.as_option())
