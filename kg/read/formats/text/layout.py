"""What a paragraph is, by its look and its neighbour: prose, a title, a byline or a heading."""

import re
from dataclasses import dataclass
from itertools import pairwise

from kg.read.formats.text.headings import names_a_list, venue_and_year
from kg.read.formats.text.paragraph import Paragraph
from kg.read.formats.text.signs import count_people, ends_sentence, is_title_case, section_of

WHOLE_ABSTRACT = 600  # characters; a further paragraph of one abstract is seldom as long

LINKS_ONLY = re.compile(r"(?:[\s|,\[\]<]*(?:\[[^\[\]]{0,12}\]\]?\()?https?://[^\s|]++)+[\s|]*")
LINKED_TITLE = re.compile(r"\[(.{4,400}?)\]\((https?://\S+)\)(.*)")
BOLD_TITLE = re.compile(r"\*\*(.{4,300}?)\*\*(.*)")
_ADDRESS = re.compile(r"\]\(https?://[^\s)]++\)")


@dataclass(frozen=True, slots=True)
class Layout:
    """What the start of the file shows about all of it."""

    has_titles: bool
    has_title_labels: bool
    has_bylines: bool
    has_a_paper_a_line: bool


def layout_of(sample: list[Paragraph]) -> Layout:
    prose = [each for each in sample if each.label == "abstract" or is_prose(each)]
    # The sections of a structured abstract count as one.
    first = next(filter(None, (section_of(each.text) for each in prose)), "")
    prose = [each for each in prose if section_of(each.text) in ("", first)]
    titles = sum(
        is_title(each, following) and not (names_a_list(each.text) or section_of(each.text))
        for each, following in pairwise(sample)
    )
    blocks = 1 + sum(each.after_blank for each in prose[1:])
    whole = sum(each.size > WHOLE_ABSTRACT * 2 / 3 for each in prose)
    return Layout(
        has_titles=titles > 1 or len(prose) <= 1,
        has_title_labels=any(each.label == "title" for each in sample),
        has_bylines=sum(count_people(each.text) > 1 for each in sample) > len(prose) / 3,
        has_a_paper_a_line=blocks == 1 or whole > 2 * blocks,
    )


def is_prose(paragraph: Paragraph) -> bool:
    if paragraph.label or paragraph.level:
        return False
    text = paragraph.text
    if LINKS_ONLY.fullmatch(text[:2000]) or count_people(text):
        return False
    if BOLD_TITLE.match(text) or LINKED_TITLE.match(text):
        text = _ADDRESS.sub("]", text)  # or a few links would make a title as long as an abstract
        if "]" in text[-3:] and not re.search(r"[a-z]{3}\. [A-Z]\w* [a-z]", text):
            return False
    if len(text) > 300:
        return True
    if text[-1:] in "?？" or LINKED_TITLE.match(text) or is_title_case(text):
        return len(text) > 160 and ". " in text
    is_long_enough = text.count(" ") > 2 or not text.isascii()
    return (ends_sentence(text) and is_long_enough) or (len(text) > 120 and ". " in text)


def is_title(paragraph: Paragraph, following: Paragraph | None) -> bool:
    if paragraph.label or not paragraph.lines:
        return paragraph.label == "title"
    if not is_prose(paragraph):
        return True
    # A title may end in a full stop, if its abstract stands right under it.
    if not following or paragraph.size > 160 or ". " in paragraph.text:
        return False
    is_above = paragraph.after_blank and not following.after_blank and not following.is_item
    is_labelled = following.label in ("abstract", "authors")
    return is_labelled or (is_above and following.size > max(250, 3 * paragraph.size))


def is_preface(paragraph: Paragraph, following: Paragraph | None) -> bool:
    """Returns whether a sentence is about the list: above its first item, or naming its venue."""
    is_plain = not (paragraph.label or paragraph.is_item) and is_prose(paragraph)
    opens_list = following and (following.level or following.is_item or following.label == "title")
    if not (is_plain and following and paragraph.size < 160):
        return False
    is_about_papers = re.search(r"\b(?:papers|abstracts)\b", paragraph.text, re.IGNORECASE)
    return bool(opens_list or (is_about_papers and venue_and_year(paragraph.text)))


def is_heading(
    paragraph: Paragraph, following: Paragraph | None, layout: Layout, is_first: bool
) -> bool:
    if paragraph.label or (paragraph.is_item and not paragraph.level):
        return False
    if names_a_list(paragraph.text):
        return True
    is_short = paragraph.text.count(" ") < 3
    if following is None:
        return is_short
    if section_of(following.text) and not is_short:
        return False
    if following.label == "title" or following.level > paragraph.level > 0:
        return True
    if following.is_item and not following.level and not paragraph.is_item:
        return True
    if not (following.after_blank or paragraph.level):
        return False
    if following.label or is_prose(following):
        return is_first and (layout.has_title_labels or not layout.has_titles)
    return (is_first or is_short) and not (
        is_byline(following, layout) or following.level > 0 < paragraph.level
    )


def is_byline(paragraph: Paragraph, layout: Layout) -> bool:
    people = count_people(paragraph.text)
    is_set_apart = (
        not paragraph.after_blank or re.match(r"[*_]\w|[Bb]y ", paragraph.text) is not None
    )
    return people > 2 or (people > 0 and (layout.has_bylines or is_set_apart))
