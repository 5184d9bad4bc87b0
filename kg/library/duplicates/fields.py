"""Which value of each field a paper takes from its records."""

import re
from collections.abc import Sequence
from dataclasses import replace

from kg.library.duplicates.details import with_all_details, with_newer_details
from kg.library.duplicates.evidence import NO_AUTHOR, Content, is_preprint_doi, is_preprint_venue
from kg.library.paper_names import plain_title
from kg.read.identifiers import digest, folded, without_version
from kg.records import Paper

# What the LaTeX templates of ACM, IEEE and others hold until an author fills it in.
_TEMPLATE_DOI = re.compile(
    r"x{4}|n{4}|/[-._0x]+$|[/.](?:doi|tbd|tba|todo|1234567(?:890?)?)$"
    r"|^10\.(?:0000/|475/|1145/1122445\.1122456$)",
    re.IGNORECASE,
)
_TEMPLATE_ARXIV = re.compile(r"\.0+(?:v\d+)?$")
_ELLIPSES = ("…", "...", "…]", "...]")
_SNIPPET = 300  # characters, the most that a search engine shows in place of an abstract
_ET_AL = re.compile(r"(?:^| )(?:et al\.?|others|…|\.\.\.)$")


def without_templates(content: Content) -> Content:
    """Returns the content without a DOI or arXiv id that is plainly a placeholder."""
    paper, arxiv = content
    is_doi, is_arxiv = _TEMPLATE_DOI.search(paper.doi), _TEMPLATE_ARXIV.search(arxiv)
    if not (is_doi or is_arxiv):
        return content
    doi, url = "" if is_doi else paper.doi, paper.url
    if (is_doi and paper.doi in url) or (is_arxiv and without_version(arxiv) in url):
        url = ""
    id = paper.id
    if id.startswith(("doi:",) * bool(is_doi) + ("arXiv:",) * bool(is_arxiv)):
        id = "text-" + digest(folded(paper.title), folded(paper.abstract))
    return Content(replace(paper, id=id, doi=doi, url=url), "" if is_arxiv else arxiv)


def combined(papers: Sequence[Paper]) -> Paper:
    """Returns a paper that has each field from the first of `papers` that has it whole."""
    if len(papers) == 1:
        return papers[0]
    venues = [paper for paper in papers if paper.venue and not is_preprint_venue(paper.venue)]
    # The year goes with the venue. A preprint's is that of its first version.
    years = [paper.year for paper in venues if paper.year][:1]
    year = min(years or [paper.year for paper in papers if paper.year], default=None)
    dates = [paper.date for paper in papers if paper.date and paper.year == year]
    longest = max(len(paper.abstract) for paper in papers)
    paper = Paper(
        id=min((paper.id for paper in papers), key=_is_made_up),
        title=_first_whole([paper.title for paper in papers]),
        abstract=_whole_abstract([p.abstract for p in papers if len(p.abstract) >= longest / 2]),
        authors=max((paper.authors for paper in papers), key=_fullness),
        year=year,
        date=min(dates, key=lambda date: (date[:7], -len(date), date), default=""),
        venue=min((p.venue for p in venues or papers if p.venue), key=_is_shouted, default=""),
        categories=tuple(dict.fromkeys(each for paper in papers for each in paper.categories)),
        doi=min((p.doi for p in papers if p.doi), key=is_preprint_doi, default=""),
        url=next((paper.url for paper in papers if paper.url), ""),
        code=tuple(dict.fromkeys(link for paper in papers for link in paper.code)),
        key=next((paper.key for paper in papers if paper.key), ""),
    )
    return with_all_details(paper, papers)


def mended(older: Content, newer: Content) -> Content:
    """Returns the newer content, with whatever it lacks or has cut short from the older."""
    old, new = older.paper, newer.paper
    title = _first_whole([new.title, old.title])
    abstract = _whole_abstract([new.abstract, old.abstract])
    if len(abstract) < min(_SNIPPET, len(old.abstract) / 2):
        abstract = old.abstract
    year = new.year or old.year
    is_old_text = (title, abstract) == (old.title, old.abstract) and new.id.startswith("text-")
    paper = Paper(
        id=old.id if is_old_text else min(new.id, old.id, key=_is_made_up),
        title=title,
        abstract=abstract,
        authors=old.authors if _are_cut_short(new.authors, old.authors) else new.authors,
        year=year,
        date=old.date if year == old.year and old.date.startswith(new.date) else new.date,
        venue=old.venue if is_cut_short(new.venue, old.venue) else new.venue,
        categories=old.categories if {*new.categories} < {*old.categories} else new.categories,
        doi=old.doi if _is_poorer_doi(new.doi, old.doi) else new.doi,
        url=new.url or old.url,
        code=old.code if {*new.code} < {*old.code} else new.code,
        key=new.key or old.key,
    )
    paper = with_newer_details(paper, old, new)
    return Content(paper, older.arxiv if older.arxiv.startswith(newer.arxiv) else newer.arxiv)


def is_cut_short(text: str, whole: str) -> bool:
    """Tells whether a text is empty or a piece of another. To lose one word is a mend."""
    if not text or len(text) >= len(whole):
        return not text
    if text.endswith(_ELLIPSES) or text.startswith(_ELLIPSES):
        return not whole.endswith(_ELLIPSES) or len(text) < len(whole) - 3
    piece, all_of_it = folded(text), folded(whole)
    lost = len(plain_title(whole).split()) - len(plain_title(text).split())
    if all_of_it.startswith(piece):
        is_broken_off = whole.endswith(".") and text[-1].isalnum() and piece != all_of_it
        return lost > 1 or is_broken_off or (not lost and len(piece) < 0.8 * len(all_of_it))
    return lost > 5 and piece in all_of_it


def _first_whole(texts: Sequence[str]) -> str:
    """Returns the first text that is neither a piece of another nor all in one case."""
    distinct = list(dict.fromkeys(filter(None, texts)))

    def flaws(text: str) -> tuple[bool, bool]:
        return any(is_cut_short(text, other) for other in distinct), _is_one_case(text)

    return min(distinct, key=flaws, default="")


def _whole_abstract(texts: Sequence[str]) -> str:
    """Returns the first whole abstract. One that ends in no stop where another goes on is cut."""

    def is_broken_off(text: str) -> bool:
        goes_on = (other.startswith(text) and other[len(text) :][:1].isalnum() for other in texts)
        return text[-1:].isalnum() and any(goes_on)

    return _first_whole([text for text in texts if not is_broken_off(text)])


def _is_one_case(text: str) -> bool:
    return text.isupper() or text.islower()


def _are_cut_short(authors: Sequence[str], whole: Sequence[str]) -> bool:
    """Tells whether a list is the start of another, or has its names with initials only."""
    names = [name for name in (_ET_AL.sub("", each) for each in _people(authors)) if name]
    if len(names) > len(whole):
        return False
    for name, full in zip(names, whole, strict=False):
        words = plain_title(full).split()
        initials = "".join(word[0] for word in words)
        for word in plain_title(name).split():
            if word not in words and not (len(word) <= 3 and set(word) <= set(initials)):
                return False
    return len(names) < len(whole) or _fullness(names) < _fullness(whole)


def _is_poorer_doi(doi: str, other: str) -> bool:
    return not doi or (is_preprint_doi(doi) and bool(other) and not is_preprint_doi(other))


def _is_made_up(identifier: str) -> tuple[bool, bool]:
    return identifier.startswith("text-"), identifier.startswith("doi:")


def _is_shouted(venue: str) -> bool:
    return venue.isupper() and len(venue) > 12


def _fullness(authors: Sequence[str]) -> tuple[int, int]:
    people = _people(authors)
    return len(people), sum(character.islower() for name in people for character in name)


def _people(authors: Sequence[str]) -> list[str]:
    return [name for name in authors if not NO_AUTHOR.search(name)]
