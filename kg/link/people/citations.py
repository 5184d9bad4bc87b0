"""Which papers of the graph each cites: by an identifier, or else by title, author and year."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from kg.graph.records import LinkedPaper
from kg.library.paper_names import plain_title
from kg.read.details.iris import work_iri
from kg.read.person_names import name_words, parse_name
from kg.records import Paper

_OPENING_WORDS = 4  # a shorter title, such as "Deep learning", is that of too many works
_BREAK = re.compile(r"[,.?!\"“”()\[\]]")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


def cited_papers(papers: Sequence[LinkedPaper]) -> list[tuple[str, ...]]:
    """Returns for each paper the ids of those that it cites. What fits two cites neither."""
    if not any(linked.paper.references for linked in papers):
        return [()] * len(papers)
    by_iri, by_opening = defaultdict(set), defaultdict(list)
    for linked in papers:
        paper, identity = linked.paper, linked.id.replace("paper/arxiv-", "arXiv:")
        for iri in {*map(work_iri, (identity, paper.doi, paper.url)), *paper.outside_ids} - {""}:
            by_iri[iri].add(linked.id)
        words = plain_title(paper.title).split()
        if len(words) >= _OPENING_WORDS and paper.authors:
            by_opening[tuple(words[:_OPENING_WORDS])].append((linked, words))

    def fitting(reference: str) -> set[str]:
        if " " not in reference:
            return by_iri.get(reference, set())
        words, breaks = _words_and_breaks(reference)
        return {
            linked.id
            for start in breaks
            for linked, title in by_opening.get(tuple(words[start : start + _OPENING_WORDS]), ())
            if words[start : start + len(title)] == title
            and start + len(title) in breaks
            and _has_author_and_year(reference, linked.paper)
        }

    def cited(linked: LinkedPaper) -> Iterator[str]:
        for found in map(fitting, linked.paper.references):
            yield from found - {linked.id} if len(found) == 1 else ()

    return [tuple(sorted(set(cited(linked)))) for linked in papers]


def _words_and_breaks(reference: str) -> tuple[list[str], set[int]]:
    """Returns the words, and the places among them where a title may begin or end."""
    words, breaks = list[str](), {0}
    for part in _BREAK.split(reference):
        words += plain_title(part).split() if any(map(str.isalnum, part)) else ()
        breaks.add(len(words))
    return words, breaks


def _has_author_and_year(reference: str, paper: Paper) -> bool:
    # A preprint and its published version may be a year apart.
    years = map(int, _YEAR.findall(reference))
    is_near = paper.year is None or any(abs(year - paper.year) <= 1 for year in years)
    return is_near and parse_name(paper.authors[0]).last in name_words(reference)
