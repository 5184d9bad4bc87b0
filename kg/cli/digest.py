import json
import logging
from enum import StrEnum
from typing import Annotated

import typer

from kg.cli import filters
from kg.cli.options import DEFAULT_DIR, Dir, Output
from kg.cli.terminal import print_json
from kg.folder import GraphFolder

log = logging.getLogger(__name__)

_MARKDOWN_ITEMS = 20


class DigestFormat(StrEnum):
    markdown = "markdown"
    html = "html"
    json = "json"


_ENDINGS = {".html": DigestFormat.html, ".htm": DigestFormat.html, ".json": DigestFormat.json}


def digest(
    words: filters.Topics = None,
    since: Annotated[
        str,
        typer.Option(
            metavar="DATE|last-build",
            help="The papers dated since then, or added by the last fetch or build.",
            show_default="last-build",
        ),
    ] = "",
    added_since: Annotated[
        str,
        typer.Option(
            metavar="DATE",
            help="The papers added since then, whatever their dates.",
            show_default=False,
        ),
    ] = "",
    watch: Annotated[
        bool, typer.Option("--watch", help="Remember the topics, to come first. Alone, list them.")
    ] = False,
    forget: Annotated[bool, typer.Option("--forget", help="Stop watching the topics.")] = False,
    limit: Annotated[
        int | None,
        typer.Option(
            "--limit",
            "-n",
            min=0,
            metavar="N",
            help="The most in each list; 0 for all.",
            show_default=f"{_MARKDOWN_ITEMS} in markdown, all in html and json",
        ),
    ] = None,
    format: Annotated[
        DigestFormat | None,
        typer.Option(
            "--format",
            "-f",
            case_sensitive=False,
            help="What to write.",
            show_default="by the ending of FILE, or markdown",
        ),
    ] = None,
    output: Output = None,
    exact: filters.Exact = False,
    start: filters.Start = None,
    end: filters.End = None,
    venue: filters.Venues = None,
    category: filters.Categories = None,
    author: filters.Authors = None,
    dir: Dir = DEFAULT_DIR,
) -> None:
    """Say what is new: papers by topic, datasets, code and claims.

    Each paper comes with what it introduces, its main claim, its authors and its link. Topics that
    you watch come first.

    \b
    Examples:
      kg fetch && kg digest
      kg digest --watch "prompt injection"
      kg digest LoRA --since 2025-06 -o digest.html
    """
    from kg.digest.answer import digest
    from kg.digest.markdown import digest_markdown
    from kg.digest.page import digest_html
    from kg.export.destination import destination

    folder = GraphFolder(dir)
    if watch or forget:
        if (watch and forget) or any(
            (since, added_since, output, exact, start, end, venue, category)
        ):
            raise typer.BadParameter("--watch and --forget take only topics, and write no digest.")
        return _watch(folder, words or [], forget, format == DigestFormat.json)
    format = format or _ENDINGS.get(output.suffix.lower() if output else "", DigestFormat.markdown)
    if limit is None:
        limit = _MARKDOWN_ITEMS if format == DigestFormat.markdown else 0
    subject = filters.subject_of(
        words, exact, start=start, end=end, venue=venue, category=category, author=author
    )
    with filters.wrong_options_refused():
        found = digest(folder, subject, since, added_since, limit)
    if format == DigestFormat.json:
        text = json.dumps(found, ensure_ascii=False, indent=2) + "\n"
    else:
        text = (digest_html if format == DigestFormat.html else digest_markdown)(found)
    with destination(output, f"{format} digest", folder) as out:
        out.write(text.encode(errors="replace"))
        out.flush()
    lists = (found["datasets"], found["code"], found["outperforms"], found["picking_up"])
    totals = [each["total"] for each in (*lists, *(topic["papers"] for topic in found["topics"]))]
    if limit and max(totals) > limit:
        log.warning("Some lists are cut to %d. --limit 0 gives all.", limit)
    if output:
        log.info("%s The digest is in %s.", found["summary"], output)
    return None


def _watch(folder: GraphFolder, words: list[str], forget: bool, as_json: bool) -> None:
    from kg.digest.watching import watch

    topics = watch(folder, words, forget)
    if as_json:
        print_json(topics)
    elif topics:
        log.info("These topics come first in each digest:")
        print("\n".join(topics))
    else:
        log.info(
            "No topic is watched. Add one with `kg digest --watch TOPIC%s`.", folder.as_option()
        )
