"""Details from named values: a table's row, a JSON object, BibTeX's fields or a record's tags."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from kg.read.columns import name_key
from kg.read.details import bylines
from kg.read.details.iris import SCOPUS_AUTHOR, work_iri
from kg.read.pieces import Fields
from kg.records import Authorship

_NAMES = {
    "keywords": "keywords keyword authorkeywords indexkeywords keywordsplus keywordlist de kw "
    "authkeywords ieeeterms meshterms meshheadings subjectterms manualtags automatictags "
    "关键词 关键字 keyword关键词 palavraschave palabrasclave motscles schlagworter",
    "citation_count": "citationcount citedbycount citedby timescited isreferencedbycount "
    "articlecitationcount timescitedwoscore timescitedalldatabases citingworkscount citations "
    "numcitations cites tc z9 被引 被引频次",
    "references": "references reference referencedworks citedreferences cr",
    "orcid_list": "orcids orcidnumbers oi",
    "author_ids": "authorids authorsid orcid authorshipsauthorid authorshipsauthororcid",
    "named_addresses": "authorswithaffiliations addresses affiliation c1",
    "addresses": "affiliations authoraffiliations authoraffiliation authoraddress organizations "
    "institutions authorshipsinstitutionsdisplayname organ单位 单位 机构",
    "outside_ids": "outsideids ids paperid",
    "pmid": "pmid pubmedid pm",
}
_KINDS = {name: kind for kind, names in _NAMES.items() for name in names.split()}
_CITED = re.compile(r"(?:Cited by|Times Cited[\w ]{0,40}) ?: *(\d{1,9})\b", re.IGNORECASE)
_COUNT = re.compile(r"(\d{1,9})(?:\.0)?", re.ASCII)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_WITHOUT_TITLE = re.compile(r"[^,]*, \d{4}, ")  # Web of Science's "Vale O, 2023, J FENS, V4"
_NEXT_ADDRESS = re.compile(r"\n|(?<=[a-z]{3}|USA)(?=[A-Z][a-z]+ )")  # after a line or a country
_LONGEST_REFERENCE = 600


def add_details(fields: Fields, values: Mapping[str, Any]) -> Fields:
    """Adds what the values say of authors, institutions, keywords and citations to the fields."""
    if fields.notes and (cited := _CITED.search(fields.notes)):
        fields.citation_count = int(cited[1])
    for name, kind in _kinds_of(tuple(values)):
        if (value := values[name]) or value == 0:
            _add(fields, kind, name_key(name), value)
    return fields


@lru_cache(maxsize=256)
def _kinds_of(names: tuple[str, ...]) -> list[tuple[str, str]]:
    kinds = _KINDS
    if "TI" in names and {"PY", "UT"}.intersection(names):
        kinds = kinds | {"id": "keywords"}  # Web of Science's Keywords Plus
    found = [(name, kinds[name_key(name)]) for name in names if name_key(name) in kinds]
    return sorted(found, key=lambda each: each[1] == "addresses")  # after those that have names


def _add(fields: Fields, kind: str, name: str, value: Any) -> None:
    text = value if isinstance(value, str) else ""
    if kind == "keywords":
        fields.keywords += _keywords(value)
    elif kind == "citation_count" and (count := _COUNT.fullmatch(str(value).strip())):
        fields.citation_count = max(int(count[1]), fields.citation_count or 0)
    elif kind == "references":
        fields.references += _references(value)
    elif kind == "orcid_list":
        fields.authorships += bylines.of_orcid_list(" ".join(text.split()))
    elif kind == "author_ids":
        ids = value if isinstance(value, list) else re.split("[;|,]", text.rstrip("; "))
        prefix = SCOPUS_AUTHOR if name == "authorsid" else ""
        fields.authorships += _by_place(fields.authors, ids, prefix)
    elif kind == "named_addresses" and (found := bylines.of_addresses(text, fields.authors)):
        fields.authorships += found
    elif kind in ("addresses", "named_addresses"):
        _add_addresses(fields, name, value)
    elif kind == "outside_ids":
        fields.outside_ids += bylines.strings_in(value)
    elif kind == "pmid" and (count := _COUNT.fullmatch(str(value))):
        fields.outside_ids.append(f"PMID:{count[1]}")


def _add_addresses(fields: Fields, name: str, value: Any) -> None:
    if isinstance(value, str):
        if any(each.organizations for each in fields.authorships):
            return  # the same again, without the authors
        value = re.split("[;；|]", _NEXT_ADDRESS.sub(";", value) if name == "c1" else value)
        # IEEE gives each author one address, and repeats it for colleagues.
        if name == "authoraffiliations" and len(value) == len(fields.authors):
            pairs = zip(fields.authors, value, strict=True)
            fields.authorships += [bylines.authorship(a, addresses=[at]) for a, at in pairs]
    fields.organizations += bylines.organizations_of(value)


def _by_place(authors: Sequence[str], ids: list[Any], prefix: str) -> Iterator[Authorship]:
    if len(ids) == len(authors):
        for author, each in zip(authors, ids, strict=True):
            text = each.strip() if isinstance(each, str) else ""
            yield bylines.authorship(author, [prefix + text if text.isdigit() else text])


def _keywords(value: Any) -> list[str]:
    if isinstance(value, dict):
        return _keywords(value.get("keyword"))
    if isinstance(value, str):
        if value.startswith(("['", '["')):  # a list that pandas has written into a cell
            return [text for _, text in re.findall(r"""(["'])(.*?)\1(?=, |\]$)""", value)]
        return re.split(r"[;；|]" if re.search("[;；|]", value) else "[,，、]", value)
    items = value if isinstance(value, list) else ()
    names = (each.get("display_name") if isinstance(each, dict) else each for each in items)
    return [word for name in names if isinstance(name, str) for word in name.split(";")]


def _references(value: Any) -> Iterator[str]:
    """Yields the IRI of each cited work or, if it has none, a text that may hold its title."""
    if isinstance(value, str):
        value = re.split(r"\n|;(?!\d-[\dA-Z#]\b)", value)  # a DOI may end in ";2-X"
    for each in value if isinstance(value, list) else ():
        if isinstance(each, dict):
            yield from _cited_object(each)
        elif isinstance(each, str):
            yield from _cited_text(each.strip())


def _cited_object(work: dict[str, Any]) -> Iterator[str]:
    """Yields each IRI of a work as Crossref or Semantic Scholar cite it, or else its text."""
    ids = work["externalIds"] if isinstance(work.get("externalIds"), dict) else {}
    named = (work.get("paperId"), work.get("DOI"), work.get("doi"), ids.get("DOI"))
    texts = (*bylines.strings_in(list(named)), f"arXiv:{ids.get('ArXiv')}")
    if iris := list(filter(None, map(work_iri, texts))):
        yield from iris
    else:
        parts = [work.get(key) for key in ("author", "article-title", "year", "unstructured")]
        yield from _cited_text(". ".join(bylines.strings_in(parts)))


def _cited_text(text: str) -> Iterator[str]:
    if iri := work_iri(text):
        yield iri
    elif text.count(" ") > 4 and _YEAR.search(text) and not _WITHOUT_TITLE.match(text):
        yield text[-_LONGEST_REFERENCE:]
