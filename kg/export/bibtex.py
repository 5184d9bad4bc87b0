"""References as BibTeX."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from kg.export.latex import latex_text

_UNSAFE_IN_LINK = re.compile(r"[\s{}\\]")
_PLAIN = re.compile(r"[A-Za-z0-9,.:]++(?:[ -][A-Za-z0-9,.:]++)*+|")
_MEETING = re.compile(r"proc\b|proceedings|conference|workshop|symposium", re.IGNORECASE)


def bibtex_lines(references: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    """Yields an entry for each reference."""
    for paper in references:
        venue, text = paper["venue"], bibtex_fields(paper)
        kind, place = (
            ("inproceedings", "booktitle") if is_meeting(venue) else ("article", "journal")
        )
        fields = {
            "title": f"{{{text['title']}}}",  # or styles would lower its capitals
            "author": text["author"],
            place: text["venue"],
            "year": paper["year"],
            "doi": text["doi"],
            "url": text["url"],
        }
        yield f"@{kind if venue else 'misc'}{{{paper['key']},\n"
        yield from (f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
        yield "}\n\n"


def bibtex_fields(paper: Mapping[str, Any]) -> dict[str, str]:
    """Returns a reference's text as BibTeX takes it. The explorer makes its entries of these."""
    return {
        "title": _text(paper["title"]),
        "author": " and ".join(map(_author, paper["authors"])),
        "venue": _text(paper["venue"]),
        "doi": _link(paper["doi"]),
        "url": _link(paper["url"]),
    }


def is_meeting(venue: str) -> bool:
    return bool(_MEETING.search(venue))


def _text(text: str) -> str:
    """Returns LaTeX without escaped braces, which BibTeX would count like any others."""
    if _PLAIN.fullmatch(text):  # most are, and escaping is slow
        return text
    latex = latex_text(text, in_table=False)
    return latex.replace(r"\{", r"\textbraceleft{}").replace(r"\}", r"\textbraceright{}")


def _author(name: str) -> str:
    is_one_name = " and " not in name.lower() and name.count(",") < 3
    return _text(name) if is_one_name else f"{{{_text(name)}}}"


def _link(link: str) -> str:
    return _UNSAFE_IN_LINK.sub(lambda sign: f"%{ord(sign[0]):02X}", link)
