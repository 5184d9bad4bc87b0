"""Whether a line break is only a hard wrap, so that the paragraph goes on."""

import re
from itertools import pairwise

from kg.read.formats.text.headings import names_a_list
from kg.read.formats.text.marks import label_of
from kg.read.formats.text.paragraph import Paragraph
from kg.read.formats.text.signs import count_people, ends_sentence, is_title_case

_UNWRAPPED = 200  # no editor wraps lines this long

_OPENING = re.compile(r"(?:We|This|In|The|Recent|An?|Our|Many|While|Although) [a-z]")
_DANGLING = re.compile(r"(?:[,-]| (?:and|or|the|an?|of|to|in|on|for|with|by|via|that|is|are))$")


def stops_midway(paragraph: Paragraph) -> bool:
    """Returns whether hard-wrapped prose has stopped in the middle of a sentence."""
    last = paragraph.lines[-1]
    is_prose = paragraph.label in ("", "abstract") and len(paragraph.lines) > 2
    return is_prose and len(last) < _UNWRAPPED and not ends_sentence(last)


def only_looks_labelled(paragraph: Paragraph, line: str) -> bool:
    """Returns true where "across four categories: shape, ..." is wrapped before "categories:"."""
    last = paragraph.lines[-1]
    is_prose = paragraph.label == "abstract" or (not paragraph.label and paragraph.size > 120)
    is_midway = is_prose and len(last) < _UNWRAPPED and not ends_sentence(last)
    goes_on = line[0].islower() and line.count(" ") > 3
    return is_midway and goes_on and label_of(line)[0] not in ("", "title", "abstract")


def continues(paragraph: Paragraph, line: str, following: str) -> bool:
    previous = paragraph.lines[-1]
    if paragraph.level or paragraph.label == "arxiv":
        return False
    if paragraph.size < 45 and line.startswith(("http://", "https://")) and not paragraph.label:
        return False  # a link under a venue or a byline
    if paragraph.label not in ("", "abstract"):
        is_last_line = len(previous) >= 45 and bool(label_of(following)[0])
        is_unfinished = previous[-1] in ",;-" or line[0].islower()
        return len(line) < _UNWRAPPED and (is_unfinished or is_last_line)
    if len(previous) >= _UNWRAPPED:
        return line[0].islower() and not ends_sentence(previous)
    if len(line) >= _UNWRAPPED:
        return len(paragraph.lines) > 1 and not ends_sentence(previous)
    width = max(map(len, [*paragraph.lines[-3:], line, following[:_UNWRAPPED]]))
    # Whether the next word did not fit. Lines copied from a PDF vary in length.
    needed = len(previous) + 1 + len(line.split()[0])
    is_full = needed >= 0.85 * width
    if not paragraph.label and (verdict := _continues_front(paragraph, line, is_full)) is not None:
        return verdict
    if ends_sentence(previous):
        is_wrapped = not all(map(ends_sentence, [*paragraph.lines[-3:], line]))
        is_title = is_title_case(line) or (
            following[:1].isupper() and len(line) < 0.7 * width and not ends_sentence(line)
        )
        return is_full and is_wrapped and not (is_title or _had_room(paragraph.lines, needed))
    if line[0].islower() or _DANGLING.search(previous) or paragraph.size > 250 or paragraph.label:
        return True
    if len(paragraph.lines) == 1:  # it may be a title
        opens_another = _OPENING.match(line) or count_people(line) > 2
        return needed + paragraph.indent > 0.97 * width and not opens_another
    return is_full


def _had_room(lines: list[str], needed: int) -> bool:
    """Returns whether the next word would have fitted, in text that an editor wrapped exactly."""
    recent = lines[-12:]
    width = max(map(len, recent))
    is_exact = all(len(a) + 1 + len(b.split()[0]) > width for a, b in pairwise(recent))
    return len(recent) > 6 and is_exact and needed < width


def _continues_front(paragraph: Paragraph, line: str, is_full: bool) -> bool | None:
    """Returns whether a list of authors or a title in capitals goes on, or None for other text."""
    if len(paragraph.lines) > 2 and "," not in paragraph.lines[-1]:
        return None
    text = " ".join(paragraph.lines[-3:])
    if count_people(text) > 2:
        is_names = count_people(line) > 0 or is_title_case(line, 0)
        return is_full and is_names and not names_a_list(line)
    if len(paragraph.lines) > 2 or not is_title_case(text):
        return None
    if line[0].islower() or _DANGLING.search(text):
        return True
    # "Limits and Evidence of Use" looks like two people, but not after a colon or "Using".
    is_open = text.lower().endswith((":", " using", " for", " with", " via", " of", " and"))
    return is_full and is_title_case(line, 0) and (is_open or count_people(line) < 2)
