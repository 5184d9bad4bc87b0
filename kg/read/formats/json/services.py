"""One JSON record to its fields: in the shape of a known service, or else by its keys' names."""

import re
from collections.abc import Callable
from typing import Any

from kg.read import limits, venues
from kg.read.named import authors_of, flattened, named_fields, text_of
from kg.read.pieces import Context, Fields, UnreadableError

Object = dict[str, Any]

INNER = ("metadata", "meta", "paper", "bibjson", "attributes")  # where some of a paper's fields lie


def name_of(record: Object) -> str:
    """Returns the service whose shape the record has, if any."""
    if "abstract_inverted_index" in record or (
        "publication_year" in record and "openalex.org/" in text_of(record.get("id"))
    ):
        return "OpenAlex"
    if isinstance(record.get("content"), dict) and (
        "forum" in record or "title" in record["content"]
    ):
        return "OpenReview"
    if "paperId" in record or "externalIds" in record or "corpusid" in record:
        return "Semantic Scholar"
    if "authors_parsed" in record or "journal-ref" in record:
        return "arXiv JSON"
    if "DOI" in record and isinstance(record.get("title"), list):
        return "Crossref"
    if isinstance(record.get("issued"), dict) or "citation-key" in record:
        return "CSL JSON"
    if "creators" in record and _at(record, "titles", 0, "title"):
        return "DataCite"
    return ""


def fields_of(record: Object, context: Context) -> Fields:
    if name := name_of(record):
        return named_fields(record | SERVICES[name](record), context)
    if isinstance(inner := record.get("attributes"), dict) and name_of(inner):
        return fields_of(inner, context)
    merged = record
    for key, inner in record.items():
        if type(inner) is dict and (
            key in INNER or inner.get("title", 0) == record.get("title", 1)
        ):
            merged = inner | {name: value for name, value in merged.items() if name != key}
    if context and merged is not record:  # --column names a key by its path in the file
        merged = {name: value for name, value in flattened(record).items() if "." in name} | merged
    return named_fields(merged, context)


def _at(value: Any, *path: str | int) -> Any:
    """Returns the value at the path, or None if the record departs from its service's shape."""
    for step in path:
        if isinstance(step, int):
            value = value[step] if isinstance(value, list) and value else None
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value


def _openalex(work: Object) -> Object:
    location = work.get("primary_location")
    source = _at(location, "source", "display_name") or _at(location, "raw_source_name")
    return {
        "id": text_of(work.get("id")).rpartition("/")[2],
        "abstract": _uninverted(work.get("abstract_inverted_index")) or work.get("abstract"),
        "authors": work.get("authorships"),
        "venue": source or _at(work, "host_venue", "display_name"),
        "url": _at(location, "landing_page_url"),
        "categories": _at(work, "primary_topic", "subfield", "display_name"),
        "outside_ids": [work.get("id")],
    }


def _uninverted(index: Any) -> str:
    if not isinstance(index, dict):
        return ""
    try:
        words = [(float(at), word) for word, places in index.items() for at in places]
    except (TypeError, ValueError, OverflowError):
        raise UnreadableError("its abstract_inverted_index gives a word no places") from None
    if sum(len(word) for _, word in words) > limits.ABSTRACT_CHARACTERS:
        raise UnreadableError(limits.ABSTRACT_TOO_LONG)
    return " ".join(word for _, word in sorted(words))


def _semantic_scholar(paper: Object) -> Object:
    ids = paper.get("externalIds") or paper.get("externalids")
    names = (paper.get("venue"), paper.get("publicationVenue"), paper.get("journal"))
    return {
        "id": paper.get("paperId") or paper.get("corpusid") or paper.get("id"),
        "doi": _at(ids, "DOI") or paper.get("doi"),
        "arxiv": _at(ids, "ArXiv") or paper.get("arxivId"),
        "venue": next(filter(None, map(text_of, names)), ""),
        "categories": paper.get("fieldsOfStudy"),
        "pmid": _at(ids, "PubMed"),
    }


def _openreview(note: Object) -> Object:
    """Returns the note's content. Version 2 of the API wraps each field in {"value": ...}."""
    content = {k: v.get("value") if isinstance(v, dict) else v for k, v in note["content"].items()}
    if note.get("replyto"):
        raise UnreadableError("it is a review or a comment, not a paper")
    invitation = text_of(note.get("invitation") or _at(note, "invitations", 0))
    label, venue_id = text_of(content.get("venue")), text_of(content.get("venueid"))
    if not venue_id and invitation:  # an old venue's, which says nothing of the outcome
        venue_id = invitation.replace("/-/", "/") if not label else invitation.partition("/-/")[0]
    answers = _at(note, "details", "directReplies") or _at(note, "details", "replies")
    verdicts = [note, *answers] if isinstance(answers, list) else [note]
    decisions = (text_of(_at(each, "content", "decision")) for each in verdicts)
    # A paper for a conference in spring is submitted the year before.
    year = re.search(r"\b(?:19|20)\d\d\b", f"{venue_id} {label}")
    forum = text_of(note.get("forum") or note.get("id"))
    return content | {
        "id": note.get("id"),
        "year": year and year[0],
        "date": note.get("pdate") or note.get("odate") or note.get("cdate") or note.get("tcdate"),
        "venue": label,
        "venueid": venue_id,
        "decision": next(filter(None, decisions), ""),
        "doi": content.get("doi") or content.get("html"),
        "arxiv": content.get("pdf"),
        "url": forum and f"https://openreview.net/forum?id={forum}",
    }


def _arxiv(paper: Object) -> Object:
    """Returns the date of the first version, and the id of the last, whose text this is."""
    parsed = paper.get("authors_parsed")
    names = parsed if isinstance(parsed, list) else []
    people = [text_of([*n[1:2], *n[:1], *n[2:3]]) for n in names if isinstance(n, list)]
    return {
        "arxiv": text_of(paper.get("id")) + text_of(_at(paper, "versions", -1, "version")),
        "authors": people or authors_of(paper.get("authors")),
        "date": _at(paper, "versions", 0, "created") or paper.get("date"),
        "venue": "arXiv",
    }


def _crossref(work: Object) -> Object:
    title = (text_of(_at(work, "title", 0)), text_of(_at(work, "subtitle", 0)))
    # "created" and "deposited" are about the DOI, which may be decades younger than the paper.
    keys = ("issued", "published", "published-print", "published-online", "posted", "approved")
    listed = work.get("container-title")
    containers = list(map(text_of, listed if isinstance(listed, list) else [listed]))
    return {
        "title": ": ".join(filter(None, title)),
        "date": next(filter(None, (_csl_date(work.get(key)) for key in keys)), ""),
        "venue": venues.of_crossref(containers, text_of(work.get("type")))
        or _at(work, "event", "name"),
        "categories": work.get("subject"),
        "source": None,
    }


def _csl(item: Object) -> Object:
    return {
        "date": _csl_date(item.get("issued")),
        "venue": item.get("container-title") or item.get("event-title") or item.get("event"),
        "arxiv": item.get("number") if item.get("publisher") == "arXiv" else None,
        "comments": item.get("note"),
        "references": None,  # in CSL, a note on a legal case's history
        "source": None,
    }


def _datacite(work: Object) -> Object:
    listed = work.get("descriptions")
    descriptions = listed if isinstance(listed, list) else []
    abstracts = (each for each in descriptions if _at(each, "descriptionType") == "Abstract")
    return {
        "title": _at(work, "titles", 0, "title"),
        "abstract": _at(next(abstracts, None), "description"),
        "authors": work["creators"],
        "venue": _at(work, "container", "title"),
        "source": None,
    }


def _csl_date(date: Any) -> str:
    if isinstance(parts := _at(date, "date-parts", 0), list):
        return "-".join(filter(None, map(text_of, parts[:3])))
    return text_of(_at(date, "raw") or _at(date, "literal"))


# Each gives, under the plainest names, what the record's own keys would not tell.
SERVICES: dict[str, Callable[[Object], Object]] = {
    "OpenAlex": _openalex,
    "Semantic Scholar": _semantic_scholar,
    "OpenReview": _openreview,
    "arXiv JSON": _arxiv,
    "Crossref": _crossref,
    "CSL JSON": _csl,
    "DataCite": _datacite,
}
