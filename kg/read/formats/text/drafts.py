"""Paragraphs gathered into the fields of one paper, or of a heading above several."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise

from kg.read import identifiers, limits
from kg.read.formats.text.headings import names_a_list, venue_and_year
from kg.read.formats.text.layout import (
    BOLD_TITLE,
    LINKED_TITLE,
    LINKS_ONLY,
    WHOLE_ABSTRACT,
    Layout,
    is_byline,
    is_heading,
    is_preface,
    is_prose,
    is_title,
)
from kg.read.formats.text.marks import unknown_label
from kg.read.formats.text.paragraph import Paragraph
from kg.read.formats.text.signs import ends_sentence, section_of

_FIRST_SECTION = re.compile(
    "background|introd|context|import|motiv|rationale|objective|aim|purpose"
)
_AFTERWORD = re.compile(
    r"©|Copyright\b|(?:(?:Our|The|All) )?(?i:(?:source )?code|data|models?|project (?:page|site))\b"
    r"[^.]{0,80}(?:https?:|github|available|released)"
)
_TRAILING_YEAR = re.compile(r" \(((?:[A-Za-z]+,? )?(?:19|20)\d\d)\)$")
# Lines of arXiv's search results.
_SUBMITTED = re.compile(r"Submitted (?:.{0,30}; v1 submitted )?(\d\d? \w+, \d{4}); originally")
_CATEGORIES = re.compile(r"(?:[a-z-]+\.[A-Z]{2} ?)+")


@dataclass(slots=True)
class Draft:
    first: Paragraph
    values: dict[str, str] = field(default_factory=dict)
    is_labelled: bool = False

    def add(self, name: str, text: str) -> None:
        if len(known := self.values.get(name, "")) <= limits.ABSTRACT_CHARACTERS:
            self.values[name] = f"{known} {text}".strip()


def drafts(source: Iterator[Paragraph], layout: Layout) -> Iterator[Draft]:
    draft: Draft | None = None
    is_first = True
    for paragraph, following in pairwise(chain(source, [None])):
        assert paragraph is not None
        is_page_title = draft and draft.first.level == 1 and list(draft.values) == ["title"]
        opens_part = following and (following.level > 1 or following.is_item)
        if draft and is_page_title and opens_part and is_preface(paragraph, following):
            draft.values = {"heading": f"{draft.first.text} {paragraph.text}"}
            continue
        if draft and _joins(draft, paragraph, following, layout):
            continue
        if draft:
            yield draft
        draft = Draft(paragraph, is_labelled=bool(paragraph.label))
        if paragraph.label and paragraph.label != "title":
            draft.add(paragraph.label, paragraph.text)
        elif is_first and is_preface(paragraph, following):
            draft.add("heading", paragraph.text)
        elif not is_title(paragraph, following):
            _add_prose(draft, paragraph.text)
        elif is_heading(paragraph, following, layout, is_first):
            draft.add("heading", paragraph.text)
        else:
            _add_title(draft, paragraph.text)
        is_first = is_first and "heading" in draft.values
    if draft:
        yield draft


def _joins(draft: Draft, paragraph: Paragraph, following: Paragraph | None, layout: Layout) -> bool:
    """Adds the paragraph to the draft, if it belongs there."""
    values, text = draft.values, paragraph.text
    if _is_section(draft, paragraph, following):
        draft.add("abstract", text if re.search("[:：]", text) else f"{text.strip('*_')}:")
        return True
    if "heading" in values or paragraph.level or paragraph.is_item:
        return False
    if paragraph.after_rule and ("abstract" in values or paragraph.label == "title"):
        return False
    if paragraph.label:
        # With a title above it and its abstract still to come, it opens the next paper.
        opens = paragraph.label == draft.first.label or (
            "abstract" in values and paragraph.label in ("title", "abstract") and "title" in values
        )
        if opens or (paragraph.label in values and paragraph.label in ("title", "abstract")):
            return False
        if paragraph.label == "title" and "abstract" in values and paragraph.after_blank:
            return False
        draft.is_labelled = True
        if paragraph.label == "title":
            _add_title(draft, text)
        else:
            draft.add(paragraph.label, _without_emphasis(text))
    elif LINKS_ONLY.fullmatch(text[:2000]):
        _add_links(draft, text)
    elif submitted := _SUBMITTED.match(text):
        values.setdefault("date", submitted[1])
    elif "arxiv" in values and _CATEGORIES.fullmatch(text):
        draft.add("categories", text)
    elif _is_another_field(draft, paragraph, following):
        draft.add("other", text)
    elif values.get("abstract"):
        if not _extends_abstract(draft, paragraph, following, layout):
            return False
        draft.add("abstract", text)
    elif "title" in values and "authors" not in values and is_byline(paragraph, layout):
        draft.add("authors", re.sub(r"^[Bb]y |[\d*†]", "", _without_emphasis(text)))
    elif "title" in values and names_a_list(text) and not paragraph.after_blank:
        values.update(venue_and_year(text))
    elif is_prose(paragraph) and not is_title(paragraph, following):
        draft.add("abstract", text)
    elif "title" not in values and text:
        _add_title(draft, text)
    elif "authors" in values and not paragraph.after_blank:
        draft.add("other", text)  # an affiliation
    else:
        return False
    return True


def _is_section(draft: Draft, paragraph: Paragraph, following: Paragraph | None) -> bool:
    """Returns whether the paragraph is a part of the draft's structured abstract, or heads one."""
    name, abstract = section_of(paragraph.text), draft.values.get("abstract", "")
    if not name or paragraph.label or paragraph.is_item or paragraph.after_rule:
        return False
    if paragraph.text.strip("*_:： ").lower() == name:  # a heading, which may be that of a list
        is_under_title = not paragraph.level or paragraph.level > draft.first.level
        if not (is_under_title and following and is_prose(following) and not following.is_item):
            return False
    elif paragraph.level:
        return False
    if not abstract:
        return "title" in draft.values
    if not _FIRST_SECTION.match(name):
        return True
    has_ended = re.search(
        rf"(?:{re.escape(name)}|results?|conclusions?)\W*:", abstract, re.IGNORECASE
    )
    return bool(_FIRST_SECTION.match(section_of(abstract))) and not has_ended


def _is_another_field(draft: Draft, paragraph: Paragraph, following: Paragraph | None) -> bool:
    """Returns whether a line such as "Rating: 8" is the draft's, and not the next paper's title."""
    if paragraph.after_blank or not (draft.is_labelled and "title" in draft.values):
        return False
    is_title = "abstract" in draft.values and following and not following.after_blank
    is_title = is_title and following and not unknown_label(following.text)
    return bool(unknown_label(paragraph.text)) and not is_title


def _extends_abstract(
    draft: Draft, paragraph: Paragraph, following: Paragraph | None, layout: Layout
) -> bool:
    text, first = paragraph.text, draft.first
    if draft.values["abstract"].endswith(":") or (len(text) < 300 and _AFTERWORD.match(text)):
        return True
    if text[:1].islower() and not ends_sentence(draft.values["abstract"]):
        return True
    if is_title(paragraph, following):
        return False
    is_marked = first.is_item or first.label or (first.level and layout.has_titles)
    if not paragraph.after_blank:
        is_titled = "title" in draft.values and layout.has_titles
        stands_alone = layout.has_a_paper_a_line or paragraph.indent
        return bool(first.is_item or is_titled or not stands_alone)
    both_are_whole = min(len(text), len(draft.values["abstract"])) > WHOLE_ABSTRACT
    return bool(is_marked) and not both_are_whole


def _add_prose(draft: Draft, text: str) -> None:
    """Adds an abstract, and its title if an item holds both, as in "**Title**: abstract"."""
    bold = BOLD_TITLE.match(text) if draft.first.is_item else None
    if bold and re.match(r"\s*[:—–-]\s|\.? [A-Z]", bold[2]) and " " in bold[1]:
        _add_title(draft, bold[1])
        text = bold[2].lstrip(" .:—–-")
    draft.add("abstract", text)


def _add_title(draft: Draft, text: str) -> None:
    rest = ""
    if (bold := BOLD_TITLE.match(text)) and re.match(r"$|[.,]? ?[(\[*_]|[.,] ", bold[2]):
        text, rest = bold[1], bold[2]
    if link := LINKED_TITLE.match(text):
        text, rest = link[1], link[3] + rest
        draft.values["url"] = link[2]
    elif year := _TRAILING_YEAR.search(text):
        text, rest = text[: year.start()], year[1] + rest
    _add_links(draft, rest)
    draft.values.update(venue_and_year(re.sub(r"https?://\S+", "", rest)[:200]))
    draft.add("title", text)


def _add_links(draft: Draft, text: str) -> None:
    code = identifiers.code_links(text)
    for address in identifiers.addresses(text):
        if address in code:
            draft.add("code", address)
        else:
            draft.values.setdefault("url", address)


def _without_emphasis(text: str) -> str:
    return match[2] if (match := re.fullmatch(r"([*_]{1,2})([^*_]+)\1", text)) else text
