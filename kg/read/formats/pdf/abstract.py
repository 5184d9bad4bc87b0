"""Where a paper's abstract begins and ends, by its heading or by its type."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from kg.read.formats.pdf.byline import AFFILIATION
from kg.read.formats.pdf.lines import Line, Page

_HEADING = re.compile(r"(?:\W*|\d\.?)(?:abstract|summary)\W*", re.IGNORECASE)
_RUN_IN = re.compile(r"(?:A ?(?i:b ?s ?t ?r ?a ?c ?t)|S(?i:ummary))(?: *[.:|—–-]+ *| +(?=[A-Z]))")
_PART = re.compile(
    r"(?:background|context|objectives?|aims?|purpose|motivation|method(?:s|ology)?|materials"
    r"|design|results?|findings|discussion|conclusions?|significance|interpretation)\b",
    re.IGNORECASE,
)
_SECTION = re.compile(
    r"(?:(?:1|I)\W* ?)?(?:introduction|background|main)\W*$|(?:1|I)\.? +(?-i:[A-Z])[^.,]{3,40}$"
    r"|(?:1|I)\W+introduction\b",
    re.IGNORECASE,
)
_AFTERWORD = re.compile(
    r"\W*(?:(?:Additional |Author |AUTHOR )?K(?i:ey ?-?words?)|I(?i:ndex terms)|CCS C|PACS|JEL"
    r"|(?:ACM )?(?i:reference format|categories and subject|general terms|mathematics subject)"
    r"|\d{4} (?:Mathematics|MSC)|MSC|AMS |Citation:|Copyright\b|Crown Copyright|Received:? \d"
    r"|Trial [Rr]egistration|Abbreviations:|Editors?:|Date:|Correspondence|Figure \d+[.:]"
    r"|Fig\. ?\d+[.:]|DOI:)|(?:[©Ⓒ]|\S{0,2} ?)(?: ?(?:19|20)\d\d) (?:Elsevier|The Auth|Publ)|[©Ⓒ]"
)
_SENTENCE_END = re.compile(r"(?:[.?!][)\"”’]*|(?:https?:|www\.|\.\w+/)\S+)\W?$")
_FUNCTION_WORDS = re.compile(r"\b(?:the|an?|to|we|that|is|are|with|on|this|by|which|in)\b")
_FEWEST_WORDS, _MOST_WORDS = 20, 700


class Abstract(NamedTuple):
    page: int
    top: float  # of its heading, or else its first line
    lines: list[Line]
    is_headed: bool


def under_heading(pages: Sequence[Page]) -> Abstract | None:
    """Returns the abstract that the word "Abstract" or "Summary" announces."""
    for number, page in enumerate(pages):
        for line in page.lines:
            if _HEADING.fullmatch(line.plain.replace(" ", "")):
                first = _first_after(line, page)
            elif run_in := _RUN_IN.match(line.text):
                plain = _RUN_IN.sub("", line.plain, count=1)
                first = replace(line, text=line.text[run_in.end() :], plain=plain)
            else:
                continue
            is_summary = line.plain.lstrip("0123456789. ")[:1] == "S"
            if not first or (is_summary and number):
                continue
            lines = _flow(first, pages[number:], is_headed=True)
            if _FEWEST_WORDS <= _count_words(lines) <= _MOST_WORDS:
                return Abstract(number, line.baseline, lines, is_headed=True)
    return None


def without_heading(pages: Sequence[Page], title_bottom: float) -> Abstract | None:
    """Returns the first prose under the title, if it is set apart from the body."""
    page = pages[0]
    for line in page.lines:
        if line.baseline <= title_bottom or not _begins_a_text(line, page):
            continue
        if any(_SECTION.match(each.plain) and line.is_below(each) for each in page.lines):
            continue
        lines = _flow(line, pages, is_headed=False)
        if 1.5 * _FEWEST_WORDS <= _count_words(lines) <= _MOST_WORDS and _is_prose(lines, 0.08):
            body = _body(pages, lines)
            if body and lines[0].size < 0.8 * body.size:
                continue  # a note in the margin
            if line.baseline < 0.7 * page.height and _is_set_apart(lines, body, page):
                return Abstract(0, line.baseline, lines, is_headed=False)
            return None
    return None


def _first_after(heading: Line, page: Page) -> Line | None:
    """Returns the line below the heading, or the one beside it if that stands in the margin."""
    near = [line for line in page.lines if -2 < line.baseline - heading.baseline < 5 * heading.size]
    below = [line for line in near if line.is_below(heading)]
    wide = [line for line in near if line.right - line.left > page.width / 2]
    return next(iter(below or wide), None)


def _begins_a_text(line: Line, page: Page) -> bool:
    """Returns whether a line may begin a sentence, and has no prose of its type right above it."""
    if len(line.plain.split()) < 5 or line.plain.split()[0].islower() or not _is_prose([line], 0):
        return False
    over = (
        e for e in page.lines if line.is_below(e) and line.baseline - e.baseline < 2 * line.size
    )
    return not any(
        e.has_size_of(line) and e.font == line.font and _is_prose([e], 0.1) for e in over
    )


def _flow(first: Line, pages: Sequence[Page], *, is_headed: bool) -> list[Line]:
    """Returns the lines from the first to the abstract's end, or none if that is not found."""
    if _SECTION.match(first.plain) and not _PART.match(first.plain):
        return []
    lines, is_closed = _column(first, pages[0])
    if is_closed:
        return lines
    is_whole = bool(_SENTENCE_END.search(lines[-1].plain))
    for start, page in _next_columns(lines, pages):
        more, is_closed = _column(start, page)
        is_as_wide = abs(_width(more) - _width(lines)) < 1.5 * start.size
        if not is_whole and (is_as_wide or start.plain[0].islower()):
            return lines + more if _SENTENCE_END.search(more[-1].plain) else []
        if is_whole and is_as_wide:
            return lines + more if is_closed and is_headed else lines
    return lines if is_whole or is_headed else []


def _column(first: Line, page: Page) -> tuple[list[Line], bool]:
    """Returns the lines that run on below the first, and whether a next part ends them."""
    lines, model = [first], first  # the model is a line in the abstract's own type
    left, right = first.left, first.right
    for line in page.lines:
        last, size = lines[-1], model.size
        gap = (line.baseline - last.baseline) / size
        if abs(gap) < 0.5 and last.right <= line.left and line.right <= right + 1:
            lines.append(line)  # the rest of a line with very wide spaces
            continue
        if gap < 0.5 or line.right < left or line.left > right - size or not line.plain:
            continue
        has_ended = bool(_SENTENCE_END.search(last.plain))
        is_short = last.right < right - 3 * size
        if (has_ended or is_short) and _AFTERWORD.match(line.plain):
            return lines, True
        is_label = bool(_PART.match(line.plain)) and len(line.plain.split()) <= 4
        is_structured = any(_PART.match(e.plain) and e.plain[0].isupper() for e in lines)
        if _SECTION.match(line.plain) and (has_ended or is_short or not line.has_size_of(model)):
            return lines, True
        if len(lines) == 1 and is_structured and len(first.plain.split()) <= 4:
            model, right = line, line.right  # the first line was the heading of a part
        elif not (is_structured and is_label and gap < 4):
            is_new_part = is_structured and _PART.match(line.plain)
            is_after_label = is_structured and _PART.match(last.plain) and is_short
            widest = 3.2 if is_new_part or is_after_label else 2.4
            is_outside = len(lines) > 1 and line.left < left - 1.2 * size
            if gap > max(widest, 1.3 * _spacing(lines)) or is_outside or not _is_like(line, model):
                return lines, has_ended and line.size >= 0.96 * size and gap < 8 and _is_text(line)
            is_paragraph = has_ended and len(lines) > 2 and gap > 1.2 * _spacing(lines)
            is_other_type = line.font != model.font and not is_new_part
            if is_paragraph and is_other_type:
                return lines, True
            if len(lines) <= 2 and len(line.plain) > 30:
                model = line
        lines.append(line)
        left, right = min(left, line.left), max(right, line.right)
    return lines, False


def _next_columns(lines: list[Line], pages: Sequence[Page]) -> Iterator[tuple[Line, Page]]:
    """Yields the lines at which the abstract may go on: to the right, then on the next page."""
    model, right = max(lines, key=lambda line: len(line.text)), max(line.right for line in lines)
    top = lines[0].baseline - 4 * model.size
    beside = [line for line in pages[0].lines if line.left > right and line.baseline > top]
    for page, found in [(pages[0], beside), *((page, page.lines) for page in pages[1:2])]:
        caption: Line | None = None
        for line in found:
            is_caption = caption and line.baseline - caption.baseline < 1.4 * line.size
            if is_caption or re.match(r"(?:Fig(?:ure|\.)|Table) ?\d", line.plain):
                caption = line
            elif _SECTION.match(line.plain) or _AFTERWORD.match(line.plain):
                return
            elif _is_text(line) and line.has_size_of(model) and line.font == model.font:
                is_page_head = line.baseline < 0.075 * page.height and not line.plain[0].islower()
                if not is_page_head:
                    yield line, page
                    break


def _is_like(line: Line, model: Line) -> bool:
    """Returns whether a line has the abstract's size. An address in typewriter type may not."""
    is_address = re.match(r"\S*(?:://|\.\w+/)\S+$", line.plain)
    return line.has_size_of(model) or bool(is_address and line.size > 0.8 * model.size)


def _is_text(line: Line) -> bool:
    return sum(map(str.isalpha, line.plain)) > 5


def _spacing(lines: list[Line]) -> float:
    """Returns the usual distance between the lines, in font sizes."""
    if len(lines) < 2:
        return 1.6
    gaps = sorted(b.baseline - a.baseline for a, b in pairwise(lines[:7]))
    return gaps[(len(gaps) - 1) // 2] / lines[1].size


def _width(lines: list[Line]) -> float:
    return max(line.right for line in lines) - min(line.left for line in lines)


def _count_words(lines: list[Line]) -> int:
    return sum(len(line.plain.split()) for line in lines)


def _is_prose(lines: list[Line], share: float) -> bool:
    """Returns whether the lines are sentences, and no list of names or of institutes."""
    text = " ".join(line.plain for line in lines)
    words = text.split()
    is_lower = sum(word[0].islower() for word in words) > 0.35 * len(words)
    is_address = "@" in text or len(AFFILIATION.findall(text)) > 0.08 * len(words)
    has_grammar = len(_FUNCTION_WORDS.findall(text)) >= share * len(words)
    return is_lower and has_grammar and not is_address and not _AFTERWORD.match(text)


def _body(pages: Sequence[Page], abstract: list[Line]) -> Line | None:
    """Returns a line of the usual width in the type that most of the other text has."""
    by_type = defaultdict[tuple[str, float], list[Line]](list)
    for line in {line for page in pages for line in page.lines} - set(abstract):
        by_type[line.font, line.size].append(line)
    lines = by_type[max(sorted(by_type), key=lambda kind: _count_words(by_type[kind]))]
    lines.sort(key=lambda line: line.right - line.left)
    return lines[len(lines) * 2 // 3] if _count_words(lines) > 50 else None


def _is_set_apart(lines: list[Line], body: Line | None, page: Page) -> bool:
    """Returns whether a paragraph differs from the body, or a heading begins the body after it."""
    model = max(lines, key=lambda line: len(line.text))
    after = next((line for line in page.lines if line.is_below(lines[-1])), None)
    if (
        lines[-1] in page.lines
        and after
        and (
            _SECTION.match(after.plain)
            or re.match(r"(?i)key ?words|index terms|ccs c", after.plain)
        )
    ):
        return True
    if not body:
        return False
    is_as_wide = abs(_width([model]) - _width([body])) < 3 * body.size
    return not (is_as_wide and model.has_size_of(body) and model.font == body.font)
