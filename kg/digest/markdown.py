"""The digest as Markdown, for a mail, a chat or a wiki."""

from collections.abc import Iterator

from kg.digest.layout import CAVEAT, Item, Line, Link, news_sections, topic_sections
from kg.digest.records import Digest
from kg.export.table import markdown_text as text


def digest_markdown(digest: Digest) -> str:
    return "\n\n".join(_blocks(digest)) + "\n"


def _blocks(digest: Digest) -> Iterator[str]:
    yield f"# {text(digest['title'])}"
    yield text(digest["summary"])
    for note in digest["notes"]:  # in which commands stand between backticks
        parts = note.split("`")
        yield "> " + "`".join(part if n % 2 else _inline(part) for n, part in enumerate(parts))
    for section in (*topic_sections(digest), *news_sections(digest)):
        yield f"## {text(section.title)}{section.size and f' ({section.size})'}"
        yield from map(_item, section.items) if section.items else [section.empty]
    yield f"*Written by kg digest.{f' {CAVEAT}' * bool(digest['total'])}*"


def _inline(part: str) -> str:
    return " " * part.startswith(" ") + text(part) + " " * part.endswith(" ")


def _item(item: Item) -> str:
    head = f"- **{_link(item.head)}**{item.detail and f' — {text(item.detail)}'}"
    return "\n".join([head, *(f"  - {_line(line)}" for line in item.lines)])


def _line(line: Line) -> str:
    quote, links = line.quote and f"“{text(line.quote)}”", ", ".join(map(_link, line.links))
    label = line.label and text(line.label) + ":" * bool(quote or links)
    if links and not label:
        links = f"({links})" if quote else f"In {links}"
    return " ".join(filter(None, [label, quote, links]))


def _link(link: Link) -> str:
    return f"[{text(link.text)}]({link.url})" if link.url else text(link.text)
