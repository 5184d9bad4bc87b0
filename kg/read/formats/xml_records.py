"""XML: arXiv's Atom feed, the ACL Anthology and PubMed.

Each record is cut out of the text and parsed alone. So a malformed one costs only itself, and the
parser never sees a document type, where entities would be declared.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers import expat

from kg.read import limits
from kg.read.cursor import Cursor
from kg.read.details.elements import add_xml_details
from kg.read.formats import replies
from kg.read.identifiers import find_arxiv
from kg.read.pieces import Context, Fault, Fields, Piece, UnreadableError
from kg.read.stream import TextStream

ATOM, ANTHOLOGY, PUBMED = NAMES = "Atom", "ACL Anthology", "PubMed XML"
_RECORDS = {"entry": ATOM, "paper": ANTHOLOGY, "PubmedArticle": PUBMED, "PubmedBookArticle": PUBMED}
_DOCUMENT = re.compile(
    r"\s*<(?:\?xml|!doctype|!--|html|(?:\w+:)?(?:feed|entry|collection|volume|rss|xml|RDF)\b"
    r"|Pubmed(?:Book)?Article|OAI-PMH|mods)",
    re.IGNORECASE,
)
_MARK = re.compile(
    r"<!--|<!\[CDATA\[|<!ENTITY"
    r"|</(?:feed|collection|PubmedArticleSet)>"  # with another format after it
    r"(?=\s*+(?:[^<]|(?:<\?xml[^>]*>\s*)?+<(?!feed|coll|!|Pub)))"
    rf"|<(/?)(?:\w{{1,20}}:)?(collection|volume|meta|{'|'.join(_RECORDS)})(?:\s[^<>]{{0,900}})?>"
)
_OTHER_XML = {
    r"<html\b.*</tr>\s*<tr\b": "a table in HTML, whatever its name. Open it in a spreadsheet, "
    "and save it as xlsx or CSV",
    r"<(?:!doctype )?html\b": "a web page. Use the site's export, or paste the abstracts",
    r"<xml>\s*<records\b": "EndNote XML, which kg does not read. Export the papers as RIS",
    r"<(?:\w+:)?mods": "MODS XML, which kg does not read. Export the papers as RIS",
    r"<rdf:RDF\b.*zotero\.org": "Zotero RDF, which kg does not read. Export the papers as BibTeX",
    r"<rss\b": "an RSS feed, which kg does not read. From arXiv, save the Atom feed or use the API",
    r"<OAI-PMH\b": "an OAI-PMH reply, which kg does not read. From arXiv, save a reply of the API",
    "": "XML with no record of arXiv's API, the ACL Anthology or PubMed. "
    "Export the papers as BibTeX, RIS or CSV",
}
_ENDS = {"<!--": re.compile("-->"), "<![CDATA[": re.compile(r"\]\]>")}
_BARE_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w+;)", re.DOTALL)
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def recognises(head: str) -> bool:
    return bool(_DOCUMENT.match(head))


def split(stream: TextStream, context: Context) -> Iterator[Piece | Fault]:
    if re.search(r"<(?:!doctype )?html\b", stream.head[:2000], re.IGNORECASE):
        raise UnreadableError(_why_no_record(stream.head))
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
                meta = _tree(item.raw)
                about = {name: _text(meta, name) for name in ("year", "month", "booktitle")}
                volume |= {f"volume:{name}": text for name, text in about.items()}
        elif identifier := re.search(r"""\bid=["']([^"']*)""", item.raw):
            volume = {key: volume[key] for key in volume if key == "collection:id"}
            volume[f"{item.format}:id"] = identifier[1]
    if not found:
        raise UnreadableError(_why_no_record(stream.head))


def _why_no_record(head: str) -> str:
    head = head[:20_000]
    if error := re.search(r"<error\b[^>]*>\s*([^<\s][^<]*)", head, re.IGNORECASE):
        return replies.error(error[1])
    if (title := re.search(r"<title>([^<]*)", head)) and (reason := replies.in_text(title[1])):
        return reason
    if re.search(r"<(?:feed|PubmedArticleSet)\b", head):
        return replies.EMPTY
    kinds = (kind for mark, kind in _OTHER_XML.items() if re.search(mark, head, re.I | re.DOTALL))
    return f"it is {next(kinds)}"


def parse(raw: str, context: Context) -> Fields:
    record = _tree(raw)
    if record.tag == "paper":
        return add_xml_details(_anthology(record, context), record)
    return add_xml_details(_atom(record) if record.tag == "entry" else _pubmed(record), record)


def _elements(cursor: Cursor) -> Iterator[Piece | Fault]:
    """Yields whole records and volume headers, and the opening tags of collections and volumes."""
    name = place = ""
    while mark := cursor.seek(_MARK):
        if mark[0] == "<!ENTITY":
            raise UnreadableError(
                "it declares XML entities, which are never expanded. Remove its <!DOCTYPE>"
            )
        if mark[0].startswith("</") and not mark[2]:
            yield Fault(
                f"line {cursor.line()}", "another format follows. Move it to a file of its own"
            )
        elif mark[0] in _ENDS:
            cursor.seek(_ENDS[mark[0]])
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


def _tree(raw: str) -> Element:
    """Returns the element without prefixes. An unknown entity, perhaps HTML's, stays as text."""
    builder, depth = TreeBuilder(), 0

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > limits.NESTING:
            raise UnreadableError(limits.TOO_DEEP)
        builder.start(name.rpartition(":")[2], attributes)

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(name.rpartition(":")[2])

    parser = expat.ParserCreate()
    parser.UseForeignDTD(True)
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = builder.data
    parser.SkippedEntityHandler = lambda name, _: builder.data(f"&{name};")
    text = _BARE_AMPERSAND.sub(lambda match: match[1] or "&amp;", _FORBIDDEN.sub(" ", raw))
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise UnreadableError(f"its XML is malformed on its line {error.lineno}: {cause}") from None
    return builder.close()


def _text(parent: Element, path: str) -> str:
    element = parent.find(path)
    return "" if element is None else _content(element).strip()


def _content(element: Element) -> str:
    if element.tag == "math" and len(element):  # cleaning reads MathML
        return tostring(element, "unicode").rpartition("</math>")[0] + "</math>"
    text = (element.text or "") + "".join(_content(e) + (e.tail or "") for e in element)
    if element.tag == "tex-math":
        return f"${text}$"
    if element.tag == "a" and (address := element.get("href")):
        return f"[{text}]({address})"
    if element.tag in ("sup", "sub", "inf"):
        return f"<{element.tag}>{text}</{element.tag}>"
    return f" {text} " if element.tag in ("p", "par", "br") else text


def _atom(entry: Element) -> Fields:
    address = _text(entry, "id")
    if "/api/errors" in address:
        raise UnreadableError(replies.error(_text(entry, "summary")))
    arxiv = find_arxiv(address)
    pages = (e.get("href", "") for e in entry.iter("link") if e.get("rel") in (None, "alternate"))
    subjects = entry.findall("primary_category") + entry.findall("category")
    # The daily feeds begin a summary with the id and the kind of announcement.
    summary = re.sub(r"^arXiv:\S+ +Announce Type: \S+\s+", "", _text(entry, "summary"))
    return Fields(
        id="" if arxiv else address,
        arxiv=arxiv,
        title=_text(entry, "title"),
        abstract=summary or _text(entry, "content"),
        authors=[_text(author, "name") for author in entry.findall("author")]
        or _text(entry, "creator").split(","),
        date=_text(entry, "published") or _text(entry, "updated"),
        venue="arXiv" if arxiv else "",
        categories=[subject.get("term", "") for subject in subjects],
        doi=_text(entry, "doi"),
        url=next(pages, ""),
        notes=_text(entry, "comment"),
    )


def _anthology(paper: Element, context: Context) -> Fields:
    address = _text(paper, "url")
    collection, volume = context.get("collection:id"), context.get("volume:id")
    identifier = address if "/" not in address else ""
    if not identifier and collection and collection[0].isdigit() and volume:
        identifier = f"{collection}-{volume}.{paper.get('id')}"
    return Fields(
        id=identifier,
        key=_text(paper, "bibkey"),
        title=_text(paper, "title"),
        abstract=_text(paper, "abstract"),
        authors=[f"{_text(a, 'first')} {_text(a, 'last')}" for a in paper.findall("author")],
        year=_text(paper, "year") or context.get("volume:year", ""),
        month=_text(paper, "month") or context.get("volume:month", ""),
        venue=_text(paper, "booktitle") or context.get("volume:booktitle", ""),
        doi=_text(paper, "doi"),
        url=f"https://aclanthology.org/{identifier}" if identifier else address,
        code=[code.get("url", "") for code in paper.findall("pwccode")],
    )


def _pubmed(article: Element) -> Fields:
    pmid = _text(article, ".//PMID")
    chapter, book = _text(article, ".//ArticleTitle"), _text(article, ".//BookTitle")
    lists = [each for each in article.iter("AuthorList") if each.get("Type") != "editors"]
    dois = ("*/ArticleIdList/ArticleId[@IdType='doi']", ".//ELocationID[@EIdType='doi']")
    sections = (
        ": ".join(filter(None, (section.get("Label"), _content(section))))
        for section in article.findall(".//Abstract/AbstractText")
    )
    return Fields(
        id=pmid and f"PMID:{pmid}",
        title=chapter or book,
        abstract=" ".join(sections),
        authors=[
            _text(a, "CollectiveName") or f"{_text(a, 'ForeName')} {_text(a, 'LastName')}"
            for a in (lists[-1] if lists else ())  # a chapter's follow its book's
        ],
        date=" ".join(_content(part) for part in article.findall(".//PubDate/*")),
        venue=_text(article, ".//Journal/Title") or (chapter and book),
        doi=_text(article, dois[0]) or _text(article, dois[1]),
        url=pmid and f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/",
    )
