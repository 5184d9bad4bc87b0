"""From the fields that any format gives to a paper: one place, so that all formats agree."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter

from kg.read import identifiers, limits
from kg.read.authors import with_initials_first
from kg.read.boilerplate import without_boilerplate
from kg.read.dates import Date, parse_date, parse_month
from kg.read.details.iris import work_iri
from kg.read.markup import plain_text, printable
from kg.read.person_names import attributed
from kg.read.pieces import Context, Fields, UnreadableError
from kg.records import Paper

NO_TEXT = "it has neither a title nor an abstract"

_NO_VALUE = frozenset(("", "na", "n/a", "#n/a", "nan", "none", "null", "-", "n.d.", "unknown"))
_LINKED_TITLE = re.compile(r"\**\[([^\[\]]+)\]\((https?://\S+)\)\**")
_NOTED = re.compile(r"^(arXiv|Citation Key): ?(\S+)", re.IGNORECASE | re.MULTILINE)
_SHORT_FIELDS = ("id", "title", "venue", "doi", "url", "key", "arxiv")
_short_values = attrgetter(*_SHORT_FIELDS)


def clean(fields: Fields, context: Context) -> tuple[Paper, str, str]:
    """Returns the paper, its arXiv id and a warning. The context's year and venue fill gaps."""
    _check_sizes(fields)
    bibtex = fields.is_bibtex
    if link := _LINKED_TITLE.fullmatch(fields.title):
        fields.title, fields.url = link[1], fields.url or link[2]
    if fields.notes:  # Zotero keeps there what it has no field for
        noted = {name.lower(): value for name, value in _NOTED.findall(fields.notes)}
        fields.arxiv = fields.arxiv or noted.get("arxiv", "")
        fields.key = fields.key or noted.get("citation key", "")
    title = plain_text(fields.title, is_bibtex=bibtex)
    abstract = without_boilerplate(plain_text(fields.abstract, is_bibtex=bibtex))
    if not abstract and not any(map(str.isalnum, title)):
        raise UnreadableError(NO_TEXT)

    given_id, url, key = _value(fields.id), _value(fields.url), _value(fields.key)
    if given_id.endswith(".0") and given_id[:-2].isdigit():  # a number that pandas made a float
        given_id = given_id[:-2]
    venue = _venue(fields.venue, bibtex)
    doi = fields.doi and identifiers.find_doi(printable(fields.doi))
    if not doi and "doi.org/" in url:
        doi = identifiers.find_doi(url)
    arxiv = _arxiv(_value(fields.arxiv), given_id, url, doi, venue)
    date, warning = _date(fields, context)
    if arxiv and not url:
        url = f"https://arxiv.org/abs/{arxiv}"
    code = [link for text in fields.code for link in identifiers.addresses(printable(text))]
    code += identifiers.code_links(abstract)
    if fields.notes:
        code += identifiers.code_links(plain_text(fields.notes))
    paper = Paper(
        id=given_id or _made_id(arxiv, doi, title, abstract),
        title=title,
        abstract=abstract,
        authors=tuple(with_initials_first(_authors(fields.authors, bibtex))),
        year=date.year,
        date=date.iso(),
        venue=venue or _venue(context.get("venue", ""), False),
        categories=_distinct(map(_value, fields.categories)),
        doi=doi,
        url=url,
        code=_distinct(code),
        key=key,
    )
    return _with_details(paper, fields), arxiv, fields.warning or warning


def _with_details(paper: Paper, fields: Fields) -> Paper:
    """Returns the paper with what its record says of authors, keywords and citations."""
    own = [paper.id] if paper.id.startswith("PMID:") else []
    lists = (fields.authorships, fields.organizations, fields.keywords, fields.references)
    if not (any(lists) or own or fields.outside_ids) and fields.citation_count is None:
        return paper

    def text(written: str) -> str:
        return _value(plain_text(written[: limits.FIELD_CHARACTERS], is_bibtex=fields.is_bibtex))

    known = [replace(each, name=text(each.name)) for each in fields.authorships]
    authorships = attributed(paper.authors, known)
    of_authors = {place for each in authorships for place in each.organizations}
    places = [*fields.organizations, *(place for each in known for place in each.organizations)]
    keywords: dict[str, str] = {}
    for word in filter(None, map(text, fields.keywords)):
        keywords.setdefault(word.casefold(), word)
    iris = map(work_iri, map(printable, own + fields.outside_ids))
    return replace(
        paper,
        authorships=authorships,
        organizations=tuple(each for each in dict.fromkeys(places) if each not in of_authors),
        keywords=tuple(keywords.values()),
        references=_distinct(map(printable, fields.references)),
        citation_count=fields.citation_count,
        outside_ids=_distinct(iri for iri in iris if iri != work_iri(paper.doi)),
    )


def _check_sizes(fields: Fields) -> None:
    if len(fields.abstract) > limits.ABSTRACT_CHARACTERS:
        raise UnreadableError(limits.ABSTRACT_TOO_LONG)
    values = (*_short_values(fields), *fields.authors)
    if max(sizes := list(map(len, values))) > limits.FIELD_CHARACTERS:
        name = (*_SHORT_FIELDS, "author")[min(sizes.index(max(sizes)), len(_SHORT_FIELDS))]
        raise UnreadableError(
            f"its {name} is longer than the limit of {limits.FIELD_CHARACTERS:,} characters"
        )
    fields.notes = fields.notes[: limits.FIELD_CHARACTERS]


def _value(text: str) -> str:
    text = text and printable(text)
    return "" if len(text) < 8 and text.lower() in _NO_VALUE else text


@lru_cache(maxsize=256)
def _venue(text: str, is_bibtex: bool) -> str:
    return _value(plain_text(text, is_bibtex=is_bibtex))


def _authors(names: Sequence[str], is_bibtex: bool) -> tuple[str, ...]:
    if not is_bibtex and (joined := " ".join(names)).isascii() and plain_text(joined) == joined:
        return tuple(filter(None, names))  # the common case, in one pass
    return tuple(filter(None, (plain_text(name, is_bibtex=is_bibtex) for name in names)))


def _distinct(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, values)))


def _arxiv(stated: str, given_id: str, url: str, doi: str, venue: str) -> str:
    # An id such as 2101.00001 with nothing else to say "arXiv" could be anyone's numbering.
    return (
        (stated and identifiers.bare_arxiv(stated.partition(" ")[0]))
        or identifiers.find_arxiv(stated, url, given_id, doi, venue)
        or (identifiers.bare_arxiv(given_id) if "arxiv" in venue.lower() else "")
    )


def _date(fields: Fields, context: Context) -> tuple[Date, str]:
    """Returns the date and a warning. The year field wins, as the date may be an early copy's."""
    order = context.get("order", "")
    date, stated = parse_date(fields.date, order), parse_date(fields.year, order)
    year = stated.year or date.year
    if year is None:
        # "NeurIPS 2023" states a year, but "Phys. Rev. D 76, 2013-2020" may state pages.
        in_venue = re.fullmatch(r"\D*\b((?:19|20)\d\d)\b\D*", fields.venue)
        fallback = parse_date(in_venue[1] if in_venue else context.get("year", ""))
        unread = _value(fields.year) or _value(fields.date)
        if re.search(r"[1-9]", unread):
            return fallback, f"no year can be read from '{unread[:40]}'; write it as YYYY-MM-DD"
        return fallback, ""
    for candidate in (date, stated):
        if candidate.month and candidate.year in (year, None):
            return Date(year, candidate.month, candidate.day), ""
    if fields.month and (apart := parse_month(fields.month)).month:
        return Date(year, apart.month, apart.day), ""
    if date.is_ambiguous or stated.is_ambiguous:
        written = printable(fields.date if date.is_ambiguous else fields.year)[:40]
        return Date(year), (
            f"'{written}' could be day first or month first, so only its year is kept; "
            "write it as YYYY-MM-DD"
        )
    return Date(year), ""


def _made_id(arxiv: str, doi: str, title: str, abstract: str) -> str:
    if arxiv:
        return f"arXiv:{identifiers.without_version(arxiv)}"
    if doi:
        return f"doi:{doi.lower()}"
    return "text-" + identifiers.digest(identifiers.folded(title), identifiers.folded(abstract))
