"""A paper's title and authors, from the top of its first page."""

import re
from collections.abc import Sequence
from dataclasses import replace

from kg.read.formats.pdf.lines import Line, Page
from kg.read.identifiers import folded

AFFILIATION = re.compile(
    r"\b(?:Univ|Institu|Depart|Dept\b|Dipartim|School|College|Facult|Laborat|Labs?\b|Cent(?:er|re)\b"
    r"|Research\b|Academy|Hospital|Inc\b|Ltd\b|GmbH|Corp|Technolog|Engineering|Sciences?\b|AI\b"
    r"|Google|Microsoft|DeepMind|USA\b|UK\b|China\b|Germany)"
)
_LABEL = re.compile(
    r"(?:(?:original|research|review|regular|full length|short|open) )*"
    r"(?:article|paper|research|access|communication|report|letter)s?$"
    r"|(?:\w+ ){0,2}(?:journal|transactions|proceedings|annals) o[fn] |arxiv:|contents lists",
    re.IGNORECASE,
)
_RANK = re.compile(
    r"\b(?:(?:Graduate|Student|Senior|Life|Associate) )*(?:Member|Fellow),? (?:of )?(?:IEEE|ACM)\b"
    r"|\b(?:Dr|Prof)\b\.?|\b(?:Ph\.?D|MD|MSc|MPH)\b\.?|\([^()]*\)|\[[^\[\]]*\]|^\d+(?:st|nd|rd|th) "
)
_BETWEEN_NAMES = re.compile(r"<sup>.*?</sup>|  |\b(?:and|AND)\b|[^\w\s.'’-]|\d")
_PARTICLES = frozenset(
    "al bin da das de del della den der di do dos du el la le ten van von".split()
)
_NO_NAME = re.compile(r"(?i:abstract|anonymous|editors?|received|accepted|equal|corresponding)\b")


def title_of(page: Page, above: float, stated: str) -> list[Line]:
    """Returns the title's lines: the largest text above the abstract that is no journal's name.

    `stated` is the title in the file's properties, which is believed only where the page agrees.
    """
    lines = [line for line in page.lines if line.baseline < min(above, 0.6 * page.height)]
    blocks = [block for block in _blocks(lines) if not _is_masthead(block, page)]
    if not blocks:
        return []
    largest = max(block[0].size for block in blocks)
    large = [block for block in blocks if block[0].size >= 0.55 * largest]
    large.sort(key=lambda block: (-round(block[0].size), not block[0].is_bold, block[0].baseline))
    for block in large[:3]:
        if folded(_text(block)) == folded(stated):
            return block
    # A logo or a label in a figure may be larger, but has few words, and no names under it.
    for block in large[:4]:
        is_long = len(_text(block).split()) > 3 and not all(map(_names, block))
        after = [line for line in lines if line.is_below(block[-1])][:1]
        has_subtitle = any(each.font == block[0].font for each in subtitle_of(page, block, above))
        if (
            is_long
            or has_subtitle
            or any(_names(line) and line.size < block[0].size for line in after)
        ):
            return block
    return large[0]


def subtitle_of(page: Page, title: Sequence[Line], above: float) -> list[Line]:
    """Returns the lines between the title and the authors, if their size is between theirs too."""
    blocks = _blocks([e for e in page.lines if e.is_below(title[-1]) and e.baseline < above])
    if len(blocks) < 2:
        return []
    first, byline = blocks[0][0], blocks[1][0]
    left, right = first.left - title[-1].left, first.right - title[-1].right
    is_aligned = min(abs(left), abs(left + right) / 2) < first.size / 2  # at the left, or centred
    is_near = is_aligned and first.baseline - title[-1].baseline < 2.5 * title[0].size
    is_between = 1.04 * byline.size < first.size < title[0].size
    is_other = _names(first) or AFFILIATION.match(first.plain)
    return blocks[0] if is_near and is_between and _names(byline) and not is_other else []


def authors_of(page: Page, title: Sequence[Line], above: float) -> list[str]:
    """Returns the names between the title and the abstract that are set like the first of them."""
    lines = [line for line in page.lines if title[-1].baseline + 2 < line.baseline < above - 2]
    found: list[Line] = []
    for line in lines:
        if not _names(line) and not (found and _ends_a_list(line, found[-1])):
            continue
        if found:
            is_beside = abs(line.baseline - found[-1].baseline) < 2
            is_alike = line.has_size_of(found[0]) and line.font == found[0].font
            if not (is_alike or (is_beside and line.font == found[0].font)):
                continue
            if not line.is_bold and _is_under_one_name(line, lines, found):
                continue
        found.append(line)
    text = ""
    for line in found:  # a list with commas may break a name between two lines
        is_broken = "," in text and re.search(r"(?:, |and |> )[^\W\d]\S*(?: \w\.)*$", text)
        text += (" " if is_broken else "  ") + line.text
    return [name for name in _parts(text) if _is_name(name)]


def _blocks(lines: list[Line]) -> list[list[Line]]:
    """Returns the runs of lines that follow each other closely in one type."""
    blocks: list[list[Line]] = []
    for line in lines:
        if sum(map(str.isalpha, line.plain)) < 2:
            continue
        for block in blocks[-4:]:
            last = block[-1]
            # A line of small capitals alone has no large letter to tell its size.
            is_small = line.plain.isupper() and 0.77 < line.size / block[0].size < 0.83
            is_alike = line.has_size_of(block[0]) or (is_small and line.font == last.font)
            is_near = line.is_below(last) and line.baseline - last.baseline < 2 * block[0].size
            is_byline = line.is_bold != last.is_bold and _names(line)
            if is_alike and is_near and not is_byline and not _LABEL.match(last.plain):
                block.append(replace(line, text=line.text.lower()) if is_small else line)
                break
        else:
            blocks.append([line])
    return blocks


def _is_masthead(block: list[Line], page: Page) -> bool:
    under = next((line.plain for line in page.lines if line.is_below(block[-1])), "")
    is_above_address = re.match(r"journalhomepage|www\.", under.replace(" ", "").lower())
    return bool(_LABEL.match(_text(block)) or is_above_address) or len(block) > 7


def _text(block: list[Line]) -> str:
    return " ".join(line.plain for line in block)


def _is_under_one_name(line: Line, lines: list[Line], found: list[Line]) -> bool:
    """Returns whether a line is part of the address that stands under an author."""
    over = [e for e in lines if line.is_below(e) and line.baseline - e.baseline < 1.35 * line.size]
    if not over:
        return False
    return over[-1] not in found or (len(_names(over[-1])) == 1 and "," not in over[-1].text)


def _ends_a_list(line: Line, last: Line) -> bool:
    return "," in last.text and line.is_below(last) and bool(re.match(r"\S+(?:<sup>|$)", line.text))


def _parts(text: str) -> list[str]:
    parts = _BETWEEN_NAMES.split(_RANK.sub(",", text))
    return [name for part in parts if (name := part.strip(" -").removeprefix("by ").lstrip(". "))]


def _names(line: Line) -> list[str]:
    """Returns the names in a line that is made of names."""
    is_note = re.match(r"<sup>|[*∗†\d](?!<sup>|st |nd |rd |th )", line.text)
    if is_note or AFFILIATION.search(line.plain) or _NO_NAME.match(line.plain):
        return []
    parts = _parts(re.sub(r"\S*@\S+", "", line.text))
    if any(re.search(r"\b(?:for|from|in|of|on|the|to|using|via|with)\b", part) for part in parts):
        return []  # a title
    names = [part for part in parts if _is_name(part)]
    return names if 2 * len(names) >= len(parts) else []


def _is_name(text: str) -> bool:
    words = text.split()
    if not 2 <= len(words) <= 5 or not (words[0][0].isupper() and len(words[-1]) > 1):
        return False
    return all(not word.islower() or word in _PARTICLES for word in words)
