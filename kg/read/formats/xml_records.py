"""XML: arXiv's Atom feed, the ACL Anthology and PubMed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element

from kg.read import limits
from kg.read.authors import split_authors
from kg.read.cursor import Cursor
from kg.read.details.elements import add_xml_details
from kg.read.formats import replies
from kg.read.formats.xml_fields import first_announced
from kg.read.formats.xml_tree import ENDS, ENTITIES, content_of, text_at, tree_of
from kg.read.identifiers import find_arxiv
from kg.read.pieces import Context, Fault, Fields, Piece, UnreadableError
from kg.read.stream import TextStream

ATOM, ANTHOLOGY, PUBMED = NAMES = "Atom", "ACL Anthology", "PubMed XML"
_RECORDS = {"entry": ATOM, "paper": ANTHOLOGY, "PubmedArticle": PUBMED, "PubmedBookArticle": PUBMED}
_DOCUMENT = re.compile(
    r"\s*<(?:\?xml|!doctype|!--|html|(?:\w+:)?(?:feed|entry|collection|volume|rss|xml|RDF)\b"
    r"|Pubmed(?:Book)?Article|OAI-PMH)",
    re.IGNORECASE,
)
_MARK = re.compile(
    r"<!--|<!\[CDATA\[|<!ENTITY"
    r"|</(?:feed|collection|PubmedArticleSet)>"  # with another format after it
    r"(?=\s*+(?:[^<]|(?:<\?xml[^>]*>\s*)?+<(?!feed|coll|!|Pub)))"
    rf"|<(/?)(?:\w{{1,20}}:)?(collection|volume|meta|{'|'.join(_RECORDS)})(?:\s[^<>]{{0,900}})?>"
)
_OTHER_XML = {
    r"<(?:!doctype )?html\b": "a web page. Use the site's export, or paste the abstracts",
    "": "XML in no layout that kg knows. Export the papers as BibTeX, RIS or CSV",
}


def recognises(head: str) -> bool:
    return bool(_DOCUMENT.match(head))


def split(stream: TextStream, context: Context) -> Iterator[Piece | Fault]:
    if re.search(r"<(?:!doctype )?html\b", stream.head[:2000], re.IGNORECASE):
        raise UnreadableError(why_no_record(stream.head))
    volume: dict[str, str] = {}
    found = False
    for item in _elements(Cursor(stream)):
        if isinstance(item, Fault):
            yield item
        elif item.format in _RECORDS:
            found = True
            yield Piece(_RECORDS[item.format], item.raw, item.place, {**context, **volume})
        elif item.format == "meta":
            with suppress(UnreadableError):
                meta = tree_of(item.raw)
                about = {name: text_at(meta, name) for name in ("year", "month", "booktitle")}
                volume |= {f"volume:{name}": text for name, text in about.items()}
        elif identifier := re.search(r"""\bid=["']([^"']*)""", item.raw):
            volume = {key: volume[key] for key in volume if key == "collection:id"}
            volume[f"{item.format}:id"] = identifier[1]
    if not found:
        raise UnreadableError(why_no_record(stream.head))


def why_no_record(head: str) -> str:
    head = head[:20_000]
    if error := re.search(r"<error\b[^>]*>\s*([^<\s][^<]*)", head, re.IGNORECASE):
        return replies.error(error[1])
    if (title := re.search(r"<title>([^<]*)", head)) and (reason := replies.in_text(title[1])):
        return reason
    if re.search(r"<(?:feed|PubmedArticleSet|rss|responseWrapper)\b|noRecordsMatch", head):
        return replies.EMPTY
    kinds = (kind for mark, kind in _OTHER_XML.items() if re.search(mark, head, re.I | re.DOTALL))
    return f"it is {next(kinds)}"


def parse(raw: str, context: Context) -> Fields:
    record = tree_of(raw)
    if record.tag == "paper":
        return add_xml_details(_anthology(record, context), record)
    return add_xml_details(_atom(record) if record.tag == "entry" else _pubmed(record), record)


def _elements(cursor: Cursor) -> Iterator[Piece | Fault]:
    """Yields whole records and volume headers, and the opening tags of collections and volumes."""
    name = place = ""
    while mark := cursor.seek(_MARK):
        if mark[0] == "<!ENTITY":
            raise UnreadableError(ENTITIES)
        if mark[0].startswith("</") and not mark[2]:
            yield Fault(
                f"line {cursor.line()}", "another format follows. Move it to a file of its own"
            )
        elif mark[0] in ENDS:
            cursor.seek(ENDS[mark[0]])
        elif name and mark[2] == name and mark[1]:
            raw = cursor.kept()
            yield Fault(place, limits.TOO_LARGE) if raw is None else Piece(name, raw, place)
            name = ""
        elif not mark[1] and not mark[0].endswith("/>") and (not name or mark[2] in _RECORDS):
            if name:
                yield Fault(place, f"its <{name}> is never closed")
            name, place = "", f"line {cursor.line()}"
            if mark[2] in ("collection", "volume"):
                yield Piece(mark[2], mark[0], place)
            else:
                name = mark[2]
                cursor.keep_from(mark.start())
    if name:
        yield Fault(place, f"the file ends before its <{name}> is closed")


def _atom(entry: Element) -> Fields:
    address = text_at(entry, "id")
    if "/api/errors" in address:
        raise UnreadableError(replies.error(text_at(entry, "summary")))
    arxiv = find_arxiv(address)
    pages = (e.get("href", "") for e in entry.iter("link") if e.get("rel") in (None, "alternate"))
    subjects = entry.findall("primary_category") + entry.findall("category")
    # The daily feeds begin a summary with the id and the kind of announcement.
    summary = re.sub(r"^arXiv:\S+ +Announce Type: \S+\s+", "", text_at(entry, "summary"))
    date = text_at(entry, "published") or text_at(entry, "updated")
    return Fields(
        id="" if arxiv else address,
        arxiv=arxiv,
        title=text_at(entry, "title"),
        abstract=summary or text_at(entry, "content"),
        authors=[text_at(author, "name") for author in entry.findall("author")]
        or split_authors(text_at(entry, "creator")),
        date=first_announced(arxiv, date) if address.startswith("oai:") else date,
        venue="arXiv" if arxiv else "",
        categories=[subject.get("term", "") for subject in subjects],
        doi=text_at(entry, "doi"),
        url=next(pages, ""),
        notes=text_at(entry, "comment"),
    )


def _anthology(paper: Element, context: Context) -> Fields:
    address = text_at(paper, "url")
    collection, volume = context.get("collection:id"), context.get("volume:id")
    identifier = address if "/" not in address else ""
    if not identifier and collection and collection[0].isdigit() and volume:
        identifier = f"{collection}-{volume}.{paper.get('id')}"
    return Fields(
        id=identifier,
        key=text_at(paper, "bibkey"),
        title=text_at(paper, "title"),
        abstract=text_at(paper, "abstract"),
        authors=[f"{text_at(a, 'first')} {text_at(a, 'last')}" for a in paper.findall("author")],
        year=text_at(paper, "year") or context.get("volume:year", ""),
        month=text_at(paper, "month") or context.get("volume:month", ""),
        venue=text_at(paper, "booktitle") or context.get("volume:booktitle", ""),
        doi=text_at(paper, "doi"),
        url=f"https://aclanthology.org/{identifier}" if identifier else address,
        code=[code.get("url", "") for code in paper.findall("pwccode")],
    )


def _pubmed(article: Element) -> Fields:
    pmid = text_at(article, ".//PMID")
    chapter, book = text_at(article, ".//ArticleTitle"), text_at(article, ".//BookTitle")
    lists = [each for each in article.iter("AuthorList") if each.get("Type") != "editors"]
    dois = ("*/ArticleIdList/ArticleId[@IdType='doi']", ".//ELocationID[@EIdType='doi']")
    sections = (
        ": ".join(filter(None, (section.get("Label"), content_of(section))))
        for section in article.findall(".//Abstract/AbstractText")
    )
    return Fields(
        id=pmid and f"PMID:{pmid}",
        title=chapter or book,
        abstract=" ".join(sections),
        authors=[
            text_at(a, "CollectiveName") or f"{text_at(a, 'ForeName')} {text_at(a, 'LastName')}"
            for a in (lists[-1] if lists else ())  # a chapter's follow its book's
        ],
        date=" ".join(content_of(part) for part in article.findall(".//PubDate/*")),
        venue=text_at(article, ".//Journal/Title") or (chapter and book),
        doi=text_at(article, dois[0]) or text_at(article, dois[1]),
        url=pmid and f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/",
    )
