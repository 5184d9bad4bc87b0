"""The fields of one record of each XML export."""

import re
from xml.etree.ElementTree import Element

from kg.read.authors import given_first, split_authors
from kg.read.dates import parse_date
from kg.read.formats.xml_tree import content_of, text_at
from kg.read.identifiers import bare_arxiv, find_arxiv, find_doi, month_of_arxiv
from kg.read.pieces import Fields, UnreadableError


def endnote(record: Element) -> Fields:
    for style in record.iter("style"):
        if level := re.search("sup|sub", style.get("face", "")):
            style.tag = level[0]
    return Fields(
        title=text_at(record, "titles/title"),
        abstract=text_at(record, "abstract"),
        authors=[given_first(name) for name in _texts(record, "contributors/authors/author")],
        year=text_at(record, "dates/year"),
        date=text_at(record, "dates/pub-dates/date"),
        venue=_first(record, "titles/secondary-title", "periodical/full-title"),
        doi=text_at(record, "electronic-resource-num"),
        url=_first(record, "urls/related-urls/url", "urls/web-urls/url"),
        notes=text_at(record, "notes"),
    )


def mods(record: Element) -> Fields:
    host = "relatedItem[@type='host']"
    dates = ("originInfo/dateIssued", "originInfo/copyrightDate", "part/date")
    titles = [each for each in record.findall("titleInfo") if not each.get("type")]
    title = (titles or record.findall("titleInfo") or [record])[0]
    main = f"{text_at(title, 'nonSort')} {text_at(title, 'title')}"
    return Fields(
        key=text_at(record, "identifier[@type='citekey']"),
        title=": ".join(filter(None, (main.strip(), text_at(title, "subTitle")))),
        abstract=_first(record, "abstract[@lang='eng']", "abstract"),
        authors=[_mods_name(name) for name in record.findall("name") if _is_author(name)],
        date=_first(record, *dates, *(f"{host}/{path}" for path in dates)),
        venue=text_at(record, f"{host}/titleInfo/title"),
        doi=_first(record, "identifier[@type='doi']", "identifier[@type='DOI']"),
        url=_first(record, "location/url", "identifier[@type='uri']"),
        arxiv=text_at(record, "identifier[@type='arxiv']"),
    )


def zotero(node: Element) -> Fields:
    """Returns an item's fields. Its journal, which holds its DOI, lies inside it or follows it."""
    item, *containers = list(node) if node.tag == "item" else [node]
    containers += [each for each in item.findall("isPartOf/*") if each.tag != "Series"]
    ids = [text for each in (item, *containers) for text in _texts(each, "identifier")]
    ids += re.findall(r"(?m)^DOI: .*", text_at(item, "description"))  # of a type with no such field
    people = item.findall("authors/Seq/li/*")
    venues = [text_at(each, "title") for each in (*containers, *item.findall("presentedAt/*"))]
    return Fields(
        key=text_at(item, "citationKey"),
        title=text_at(item, "title"),
        abstract=text_at(item, "abstract"),
        authors=[_name(person, "givenName", "givenname", "surname") for person in people],
        date=text_at(item, "date"),
        venue=next(filter(None, venues), ""),
        doi=next((text for text in ids if text.startswith("DOI")), ""),
        url=text_at(item, "identifier/URI/value"),
        arxiv=find_arxiv(text_at(item, "number")),
        notes=text_at(item, "description"),
    )


def europe_pmc(result: Element) -> Fields:
    people = [
        _name(author, "firstName", "lastName", "collectiveName")
        if author.find("firstName") is not None
        else _name(author, "initials", "lastName", "collectiveName")
        for author in result.findall("authorList/author")
    ]
    pmid = text_at(result, "pmid")
    return Fields(
        id=f"PMID:{pmid}" if pmid else text_at(result, "id"),
        title=text_at(result, "title"),
        abstract=text_at(result, "abstractText"),
        authors=people or split_authors(text_at(result, "authorString")),
        year=text_at(result, "pubYear"),
        date=text_at(result, "firstPublicationDate"),
        venue=_first(result, "journalInfo/journal/title", "journalTitle"),
        doi=text_at(result, "doi"),
    )


def rss(item: Element) -> Fields:
    link, description = text_at(item, "link"), _first(item, "abstract", "description")
    arxiv = find_arxiv(text_at(item, "guid"), link)
    date = _first(item, "pubDate", "date", "publicationDate")
    creators = [re.sub(r"</?a\b[^>]*>", "", text) for text in _texts(item, "creator")]
    return Fields(
        arxiv=arxiv,
        title=re.sub(r"\.? \(arXiv:\S+ \[\S+\](?: [A-Z ]+)?\)$", "", text_at(item, "title")),
        abstract=re.sub(r"^arXiv:\S+ +Announce Type: \S+\s+", "", description),
        authors=[name for text in creators for name in split_authors(text)],
        date=first_announced(arxiv, date),
        venue="arXiv" if arxiv else text_at(item, "publicationName"),
        categories=_texts(item, "category"),
        doi=_first(item, "DOI", "doi", "identifier"),
        url=link,
    )


def oai(record: Element) -> Fields:
    """Returns the fields of a record in arXiv's two layouts, in Dublin Core or in MODS."""
    paper = record.find("metadata/*")
    if paper is None or paper.tag not in ("arXiv", "arXivRaw", "dc", "mods"):
        raise UnreadableError("its layout is unknown. Ask for metadataPrefix=arXiv or oai_dc")
    if paper.tag == "mods":
        return mods(paper)
    arxiv = bare_arxiv(text_at(paper, "id")) or find_arxiv(text_at(record, "header/identifier"))
    versions = sorted(paper.findall("version"), key=lambda each: each.get("version", "").rjust(9))
    people = [_name(e, "forenames", "keyname", "suffix") for e in paper.findall("authors/author")]
    people += map(given_first, _texts(paper, "creator"))
    dates = _texts(paper, "created") + sorted(_texts(paper, "date"))
    ids, descriptions = _texts(paper, "identifier"), _texts(paper, "description")
    comments = [text for text in descriptions if text.startswith("Comment:")]
    descriptions = [text for text in descriptions if text not in comments]
    return Fields(
        id="" if arxiv else text_at(record, "header/identifier"),
        arxiv=arxiv and arxiv + (versions[-1].get("version", "") if versions else ""),
        title=text_at(paper, "title"),
        abstract=text_at(paper, "abstract") or max(descriptions, key=len, default=""),
        authors=people or split_authors(text_at(paper, "authors")),
        date=text_at(versions[0], "date")
        if versions
        else first_announced(arxiv, next(iter(dates), "")),
        venue="arXiv" if arxiv else "",
        categories=text_at(paper, "categories").split(),
        doi=text_at(paper, "doi") or next(filter(None, map(find_doi, ids)), ""),
        url=next((text for text in ids if text.startswith("http")), ""),
        notes=" ".join([text_at(paper, "comments"), *comments]).strip(),
    )


def first_announced(arxiv: str, date: str) -> str:
    """Returns the date, unless it is that of a later version, and so after the month of the id."""
    month, stated = month_of_arxiv(arxiv), parse_date(date).iso()
    return month if month and (not stated or stated[:7] > month) else date


def _mods_name(name: Element) -> str:
    parts = _name(name, "namePart[@type='given']", "namePart[@type='family']")
    untyped = (content_of(part) for part in name.findall("namePart") if not part.get("type"))
    whole = " ".join(untyped) or text_at(name, "displayForm")
    return parts or (whole if name.get("type") == "corporate" else given_first(whole))


def _is_author(name: Element) -> bool:
    roles = {role.lower().rstrip(".") for role in _texts(name, "role/roleTerm")}
    is_named = bool(roles & {"aut", "author", "cre", "creator"})
    return is_named or (not roles and name.get("type") != "conference")


def _name(person: Element, *parts: str) -> str:
    return " ".join(text for part in parts for text in _texts(person, part))


def _texts(parent: Element, path: str) -> list[str]:
    return [text for element in parent.findall(path) if (text := content_of(element).strip())]


def _first(parent: Element, *paths: str) -> str:
    return next((text for path in paths for text in _texts(parent, path)), "")
