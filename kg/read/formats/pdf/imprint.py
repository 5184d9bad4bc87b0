"""A paper's year, DOI and arXiv id, from the small print of its first page."""

import re
from collections import Counter
from collections.abc import Sequence

from kg.read.formats.pdf.lines import Line, Page
from kg.read.identifiers import find_arxiv, find_doi, month_of_arxiv

_YEAR = r"(?<![\d./–-])((?:19[5-9]|20\d)\d)(?![\d/–-]|\.\d)"
# From the surest sign of the year of publication to the weakest.
_DATED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:\bvol(?:ume|\.)|proceedings|conference|workshop|symposium|\bPMLR\b).*?{_YEAR}",
        rf"\({_YEAR}\),? \d|\d \({_YEAR}\)|[a-z.] {_YEAR}[,;] ?\d+[,:(]",
        rf"(?:published|date of publication|available online)\b.{{0,30}}?{_YEAR}",
        rf"(?:©|copyright\b|\bc ).{{0,12}}?{_YEAR}|{_YEAR} (?:IEEE|ACM|Elsevier|The Authors?)\b",
    )
]
_NOT_OF_THE_PAPER = re.compile(r"download|licensed use|latex class files|et al\.,|^\[\d", re.I)
# What templates print until a publisher gives the real one, and the DOIs of data and code.
_NOT_ITS_DOI = re.compile(
    r"xxx|nnnn|\.doi$|/1122445\.1122456|^10\.475/|^10\.3390/[a-z]*1010000|/0+(?:\.0+)*$"
    r"|zenodo|figshare|dryad|osf\.io|/dvn/|supplemental",
    re.IGNORECASE,
)


def arxiv_of(page: Page) -> str:
    """Returns the id in arXiv's stamp. Any other id on the page may be a citation."""
    stamps = (line.plain for line in page.lines if re.match(r"arXiv:\S+ \[\S+\] \d", line.plain))
    return find_arxiv(page.margin, *stamps)


def small_print(page: Page, abstract: Sequence[Line], title_top: float) -> list[Line]:
    """Returns the lines above the title, at the foot, or in smaller type, without footnotes."""
    size = max(abstract, key=lambda line: len(line.text)).size if abstract else 10
    return [
        line
        for line in page.lines
        if line not in abstract
        and not line.text.startswith("<sup>")
        and not _NOT_OF_THE_PAPER.search(line.plain)
        and (
            not title_top < line.baseline < 0.92 * page.height
            or line.size < 0.96 * size
            or re.match(r"(?i)\W*(?:doi\b|https?://(?:dx\.)?doi|©|published|copyright)", line.plain)
        )
    ]


def doi_of(lines: Sequence[Line]) -> str:
    """Returns the DOI that the lines give most often, unless another is given as often."""
    found = Counter[str]()
    for line in lines:
        text = line.plain
        if re.search(r"\b10\.\S*[./_-]$|\b10\.$", text):  # broken at the end of the line
            below = next((each.plain for each in lines if each.is_below(line)), "")
            text += below if re.match(r"[a-z\d]\S*(?: |$)", below) and "://" not in below else ""
        if (doi := find_doi(text)) and not _NOT_ITS_DOI.search(doi):
            found[doi] += 1
    whole = [
        (n, doi)
        for doi, n in found.most_common()
        if not any(d.startswith(doi) and d != doi for d in found)
    ]
    return whole[0][1] if whole and (len(whole) == 1 or whole[0][0] > whole[1][0]) else ""


def year_of(lines: Sequence[Line], arxiv: str) -> str:
    """Returns the year of publication that the page states, or else that of the arXiv id."""
    first = int(month_of_arxiv(arxiv)[:4] or 0)
    years = (found for sign in _DATED for line in lines if (found := sign.search(line.plain)))
    # A preprint may still bear the year of its template.
    stated = (year for found in years if int(year := found[found.lastindex or 0]) >= first - 1)
    return next(stated, str(first or ""))
