"""The institutions in an author's address, without its departments, streets and cities."""

import re
from functools import lru_cache

from kg.read.markup import plain_text
from kg.records import Organization

_LONGEST_NAME = 150
_MAIL = re.compile(r"(?:Electronic address: ?|e-?mail: ?)?(?<!\S)\S+@\S+", re.IGNORECASE)
_COMMA = re.compile(r",(?! ?(?:Ltd|Inc|LLC)\b)", re.IGNORECASE)
_PART = re.compile(
    r"(?:The )?(?:Dep(?:t\b|art)|Div(?:ision)?\b|Fac(?:ulty|ul\w+)?\b|(?:Grad\w* )?Sch(?:ool)?\b"
    r"|Coll(?:ege)? of|Section|Unit\b|Chair|Program|R&D)|.* (?:Dept\.?|Department|Division)$"
)
_STREET = re.compile(r"\d{2}|\b(?:Road|Rd|Street|Avenue|Ave|Blvd|Drive|Park|Town|City|Campus)$")
# The largest bodies first: a laboratory is taken only where the address names nothing above it.
_KINDS = (
    re.compile(
        r"\b(?:Univ(?:ersi\w+|erz\w+)?|Uniwersytet|Pol[iy]te[ck]\w+|Acad(?:emy)?|Hochschule"
        r"|Inst(?:itute)?\.? (?:of )?Technol\w*)\b|大学",
        re.IGNORECASE,
    ),
    re.compile(
        r"\b(?:Inst(?:itu\w+)?|Istituto|Hosp(?:ital)?|Coll(?:ege)?|Clinic|[EÉ]cole|Council|Inc|Ltd"
        r"|Corp(?:oration)?|GmbH|LLC|Company|Foundation|Ministry|Agency|Museum)\b|研究[所院]|医院",
        re.IGNORECASE,
    ),
    re.compile(r"\b(?:Cent(?:er|re|ro)|Ctr|Lab(?:s|orator\w+)?|Res(?:earch)?)\b", re.IGNORECASE),
)


@lru_cache(maxsize=4096)
def organizations_in(address: str) -> tuple[Organization, ...]:
    """Returns the universities in an address or, if it has none, the body that it names."""
    found = []
    for one in plain_text(_MAIL.sub("", address[:2000])).split(";"):
        parts = [part for each in _COMMA.split(one) if (part := each.strip(" ."))]
        parts = [part for part in parts if len(part) <= _LONGEST_NAME]
        bodies = [part for part in parts if not _PART.match(part) and not _STREET.search(part)]
        named = next(filter(None, (list(filter(kind.search, bodies)) for kind in _KINDS)), [])
        if named and not _KINDS[0].search(named[0]):
            named = named[-1:]
        if not named and parts:  # "Google, Mountain View", or "School of Law Yale University"
            named = list(filter(_KINDS[0].search, parts[:1])) or bodies[:1] * (parts[0] in bodies)
        if named and (
            named[0][:4] == "and " or (named[0] == parts[-1] and named[0].count(" ") > 6)
        ):
            named = [", ".join(parts)]  # no commas show where the name begins and ends
        found += [Organization(name) for name in named if name.lower() not in ("na", "n/a", "none")]
    return tuple(dict.fromkeys(found))
