"""What the first pages say of a paper, put together from its abstract, byline and imprint."""

import re
from collections.abc import Sequence
from typing import Any

from kg.read.formats.pdf import imprint
from kg.read.formats.pdf.abstract import under_heading, without_heading
from kg.read.formats.pdf.byline import authors_of, subtitle_of, title_of
from kg.read.formats.pdf.glyphs import UNKNOWN
from kg.read.formats.pdf.lines import Page, single_spaced
from kg.read.formats.pdf.prose import Vocabulary, joined

_AFTER_TITLE = f" :*∗⋆★☆✩†{UNKNOWN}"  # marks of footnotes


def front_matter(pages: Sequence[Page], stated_title: str) -> dict[str, Any]:
    """Returns values by the names of `Fields`, or nothing if the pages are not a paper's."""
    pages = list(map(single_spaced, pages))
    abstract = under_heading(pages)
    # The abstract's page has the title too, unless a title page comes before it.
    for number in range(abstract.page if abstract else 0, -1, -1):
        page = pages[number]
        top = abstract.top if abstract and abstract.page == number else page.height
        title = title_of(page, top, stated_title)
        if title and (not number or authors_of(page, title, top)):
            break
    if not title:
        return {}
    if not abstract and (abstract := without_heading(pages, title[-1].baseline)):
        top = abstract.top
    lines = abstract.lines if abstract else []
    subtitle = subtitle_of(page, title, top)
    authors = authors_of(page, title + subtitle, min(top, title[-1].baseline + 0.4 * page.height))
    small_print = imprint.small_print(page, lines, title[0].baseline)
    arxiv, doi = imprint.arxiv_of(pages[0]), imprint.doi_of(small_print)
    if not (arxiv or doi or authors or (abstract and abstract.is_headed)):
        return {}
    vocabulary = Vocabulary(line for each in pages for line in each.lines)
    parts = (joined(part, vocabulary).rstrip(_AFTER_TITLE) for part in (title, subtitle) if part)
    return {
        "title": re.sub(r"(?<=[?!.]):", "", ": ".join(parts)),
        "authors": authors,
        "abstract": joined(lines, vocabulary),
        "year": imprint.year_of(small_print, arxiv),
        "doi": doi,
        "arxiv": arxiv,
    }
