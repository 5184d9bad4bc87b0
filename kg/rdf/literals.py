"""Values as terms in Turtle, which rdflib escapes. A value that cannot be written gives "".

Every value takes its canonical form and holds only what all four RDF formats can carry, so that
the file, the store and each export are one graph to any parser.
"""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from urllib.parse import quote

from pyoxigraph import NamedNode
from rdflib import XSD, Literal, URIRef

from kg.rdf.terms import PREFIXES

_LINE_BREAK = re.compile("\r\n?|[\x0b\x0c\x85]")
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")  # in XML
_WEB_ADDRESS = re.compile(r"https?://[^/?#]", re.IGNORECASE)
_PLAIN_ADDRESS = re.compile(r"https?://[a-z][a-z.-]*+(?:/\w[\w.-]*+)*+/?", re.ASCII)
_STRAY_PERCENT = re.compile("%(?![0-9A-Fa-f]{2})")
_NUMBER = re.compile(r"[+-]?(?:\d{1,15}|\d{1,3}(?:,\d{3}){1,4}|(?=\.))(?:\.\d{1,15})?", re.ASCII)


def string(value: str) -> str:
    """Returns a string literal, or nothing for a blank."""
    # Few strings have anything to escape, and a Literal for each makes writing a quarter slower.
    if value.isprintable() and '"' not in value and "\\" not in value:
        return f'"{plain}"' if (plain := value.strip()) else ""
    value = _UNWRITABLE.sub("", _LINE_BREAK.sub("\n", value))
    # A line at a time: rdflib's form for several lines is invalid if the last ends in \".
    lines = [Literal(line).n3()[1:-1] for line in value.strip().split("\n")]
    return '"' + "\\n".join(lines) + '"' if any(lines) else ""


def strings(values: Iterable[str]) -> list[str]:
    return distinct(map(string, values))


def distinct(terms: Iterable[str]) -> list[str]:
    return [term for term in dict.fromkeys(terms) if term]


@lru_cache(maxsize=4096)
def typed(value: str, datatype: URIRef) -> str:
    return Literal(value, datatype=datatype, normalize=False).n3(PREFIXES)


@lru_cache(maxsize=4096)
def probability(value: float) -> str:
    return _decimal(f"{value:.3f}")


def number_or_words(written: str) -> str:
    """Returns a decimal where the abstract gives one number, and else a string such as "5-10"."""
    return _decimal(digits) if (digits := plain_number(written)) else string(written)


def plain_number(written: str) -> str:
    """Returns a single number as bare digits, "-1200.5" for "−1,200.5", and else nothing."""
    digits = written.strip().replace("−", "-")
    if _NUMBER.fullmatch(digits) and any(character.isdigit() for character in digits):
        return f"{Decimal(digits.replace(',', '')):f}"
    return ""


def web_iri(address: str) -> str:
    """Returns an http or https IRI, or nothing: other schemes are not safe to click."""
    if _PLAIN_ADDRESS.fullmatch(address):  # most are
        return f"<{address}>"
    address = address.strip()
    if not _WEB_ADDRESS.match(address):
        return ""
    address, mark, fragment = _STRAY_PERCENT.sub("%25", address).partition("#")
    iri = mark.join(
        quote(part, safe="%/:?@!$&'()*+,;=", errors="replace") for part in (address, fragment)
    )
    try:
        # rdflib lets through some IRIs that the store would refuse.
        return URIRef(NamedNode(_without_dot_segments(iri)).value).n3()
    except ValueError:
        return ""


def _decimal(digits: str) -> str:
    if "." in digits:
        digits = digits.rstrip("0").rstrip(".")
    return digits if "." in digits else typed(str(int(digits)), XSD.decimal)


def _without_dot_segments(iri: str) -> str:
    """Escapes /./ and /../, which some parsers resolve in an absolute IRI and others do not."""
    return re.sub(r"(?<=/)\.{1,2}(?=[/?#]|$)", lambda dots: "%2E" * len(dots[0]), iri)
