"""XML whose root tells its layout: EndNote, MODS, Zotero RDF, Europe PMC, RSS and OAI-PMH.

The libraries for these (rdflib, feedparser, Sickle) need a whole, sound document and give no
record's own text, which the library of papers stores.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

from kg.read import limits
from kg.read.cursor import Cursor
from kg.read.details.elements import add_xml_details
from kg.read.formats import xml_fields
from kg.read.formats.xml_records import why_no_record
from kg.read.formats.xml_tree import ENDS, ENTITIES, tree_of
from kg.read.pieces import Context, Fault, Fields, Piece, UnreadableError
from kg.read.stream import TextStream

Pieces = Iterator[Piece | Fault]

_PROLOG = r"(?:\s|<\?[^>]*>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\])?\s*>)*+"
_ZOTERO_NODES = (
    r"(?:bib:[A-Z]\w+|z:(?:Attachment|Collection|Website|Blog|Forum)|rdf:Description)(?=[\s>])"
)


def _with_containers(nodes: Pieces) -> Pieces:
    """Yields Zotero's items. One that names its journal by ISSN waits for the journal's node."""
    waiting: dict[str, Piece] = {}
    for node in nodes:
        if isinstance(node, Fault):
            yield node
        elif kind := re.search(r"<z:itemType>(\w+)", node.raw):
            if kind[1] in ("attachment", "note"):
                continue
            yield from waiting.values()  # a journal follows its item, before the next one
            part_of = re.search(r'<dcterms:isPartOf\s+rdf:resource="([^"]*)', node.raw)
            waiting = {part_of[1] if part_of else "": node}
        elif (about := re.search(r'rdf:about="([^"]+)', node.raw)) and about[1] in waiting:
            item = waiting.pop(about[1])
            yield replace(item, raw=f"<item>{item.raw}\n{node.raw}</item>")
    yield from waiting.values()


def _without_deleted(records: Pieces) -> Pieces:
    deleted = re.compile(r"""<(?:\w+:)?header\s+status=["']deleted""")
    return (each for each in records if isinstance(each, Fault) or not deleted.search(each.raw))


@dataclass(frozen=True, slots=True)
class Export:
    name: str
    root: str  # a pattern for the start of the document
    record: str  # a pattern for the name of a record's element
    fields: Callable[[Element], Fields]
    select: Callable[[Pieces], Pieces] = iter

    def split(self, stream: TextStream, context: Context) -> Pieces:
        found = False
        for piece in self.select(self._records(Cursor(stream), context)):
            found = True
            yield piece
        if not found:
            raise UnreadableError(why_no_record(stream.head))

    def parse(self, raw: str, context: Context) -> Fields:
        record = tree_of(raw)
        return add_xml_details(self.fields(record), record)

    def _records(self, cursor: Cursor, context: Context) -> Pieces:
        marks = re.compile(rf"<!--|<!\[CDATA\[|<!ENTITY|<(/?)({self.record})(?:\s[^<>]{{0,900}})?>")
        name = place = ""
        while mark := cursor.seek(marks):
            if mark[0] == "<!ENTITY":
                raise UnreadableError(ENTITIES)
            if mark[0] in ENDS:
                cursor.seek(ENDS[mark[0]])
            elif mark[1] and mark[2] == name:
                raw, name = cursor.kept(), ""
                yield (
                    Piece(self.name, raw, place, context) if raw else Fault(place, limits.TOO_LARGE)
                )
            elif not mark[1] and not mark[0].endswith("/>") and name in ("", mark[2]):
                if name:
                    yield Fault(place, f"its <{name}> is never closed")
                name, place = mark[2], f"line {cursor.line()}"
                cursor.keep_from(mark.start())
        if name:
            yield Fault(place, f"the file ends before its <{name}> is closed")


EXPORTS = (
    Export("EndNote XML", r"xml>\s*<records\b", "record", xml_fields.endnote),
    Export("MODS", r"(?:\w+:)?mods(?:Collection)?\b", r"(?:\w+:)?mods", xml_fields.mods),
    Export(
        "Zotero RDF", r"rdf:RDF[^>]*zotero\.org", _ZOTERO_NODES, xml_fields.zotero, _with_containers
    ),
    Export("Europe PMC XML", r"responseWrapper\b", "result", xml_fields.europe_pmc),
    Export("RSS", r"(?:rss\b|rdf:RDF[^>]*purl\.org/rss/1\.0/[\"'])", "item", xml_fields.rss),
    Export("OAI-PMH", r"(?:\w+:)?OAI-PMH\b", r"(?:\w+:)?record", xml_fields.oai, _without_deleted),
)


def recognise(head: str) -> Export | None:
    """Returns the export whose root element the text begins with."""
    start = head[:20_000]
    return next((e for e in EXPORTS if re.match(f"{_PROLOG}<{e.root}", start, re.DOTALL)), None)
