"""Authors' identifiers and institutions, from JSON objects and from the databases' lists."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from kg.read.authors import given_first
from kg.read.details.addresses import organizations_in
from kg.read.details.iris import (
    SCOPUS_AUTHOR,
    SEMANTIC_SCHOLAR,
    organization_iris,
    person_iris,
)
from kg.read.markup import plain_text
from kg.records import Authorship, Organization

_IDS = ("orcid", "ORCID", "id", "ids", "authorId", "username", "externalIds")
_PLACES = ("institutions", "organizations", "affiliation", "affiliations", "institution",
           "authorAffiliationDetailsList", "raw_affiliation_strings")  # fmt: skip
_NAMES_THEN_ADDRESS = re.compile(r"\[([^\[\]]+)\]([^\[\]]+)")
_NAME_THEN_ORCID = re.compile(r"([^;/]{1,200})/ ?(\d{4}-\d{4}-\d{4}-\d{3}[\dX])")


def authorship(name: str, ids: Sequence[str] = (), addresses: Sequence[str] = ()) -> Authorship:
    places = (each for address in addresses for each in organizations_in(address))
    return Authorship(name, person_iris(ids), tuple(dict.fromkeys(places)))


def of_object(name: str, author: Any) -> Authorship:
    """Returns what a service's object says of an author. OpenAlex has the ids one level down."""
    if not isinstance(author, dict):
        return Authorship(name)
    inner = author["author"] if isinstance(author.get("author"), dict) else author
    ids = [text for key in _IDS if key in inner for text in strings_in(inner[key])]
    if type(number := inner.get("authorId")) is str and number.isdigit():
        ids.append(f"{SEMANTIC_SCHOLAR}author/{number}")
    if type(number := inner.get("authid")) is str and number.isdigit():
        ids.append(SCOPUS_AUTHOR + number)
    places = next((found for key in _PLACES if (found := organizations_of(author.get(key)))), ())
    return Authorship(name, person_iris(ids), places)


def organizations_of(value: Any) -> tuple[Organization, ...]:
    """Returns the institutions in an address, an object or a list. One with an id is kept whole."""
    if isinstance(value, str):
        return organizations_in(value)
    if isinstance(value, list):
        return tuple(dict.fromkeys(each for item in value for each in organizations_of(item)))
    if not isinstance(value, dict):
        return ()
    name = value.get("display_name") or value.get("name") or value.get("affilname")
    ids = organization_iris(strings_in([value.get(key) for key in ("ror", "id", "ids")]))
    if ids or (name and "ids" in value):
        return (Organization(plain_text(name[:500]) if isinstance(name, str) else "", ids),)
    return organizations_of(name or value.get("authorAffiliation") or value.get("affiliation"))


def of_orcid_list(text: str) -> list[Authorship]:
    """Returns the authors in Web of Science's "Vale, Ona/0000-0002-1825-0097; ..."."""
    pairs = _NAME_THEN_ORCID.findall(text)
    return [authorship(given_first(name), [orcid]) for name, orcid in pairs]


def of_addresses(text: str, authors: Sequence[str]) -> list[Authorship]:
    """Returns the authors in a list of addresses that begin with names, in brackets or not."""
    if bracketed := _NAMES_THEN_ADDRESS.findall(text):  # "[Vale, Ona; Rusk, Tam] Univ Fen, Ely"
        return [
            authorship(given_first(name), addresses=[address])
            for names, address in bracketed
            for name in names.split(";")
        ]
    last_names = {word for name in authors for word in name.split()}
    found, waiting = [], list[str]()
    for entry in re.split(r"[;\n]", text):  # "Vale, Ona; Rusk, Tam, Univ Fen, Ely"
        parts = [part.strip() for part in re.sub(r"\([^()]*\)", "", entry).split(",")]
        if last_names.isdisjoint(parts[0].split()) or len(parts[0].split()) > 4:
            waiting = []
            continue
        length = 1 if re.search(r" \S*[A-Z]\.$", parts[0]) else 2  # "Vale O." or "Vale, O."
        waiting.append(" ".join(reversed(parts[:length])))
        if address := ", ".join(parts[length:]):
            found += [authorship(name, addresses=[address]) for name in waiting]
            waiting = []
    return found


def strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)
