"""What may stand at the start of a line: a heading's #, a bullet, a number, a label."""

import re
from collections.abc import Iterable, Iterator

from kg.read.columns import known_field, name_key
from kg.read.formats.text.paragraph import Paragraph
from kg.read.formats.text.signs import section_of

_HEADING = re.compile(r"(#{1,6})(?:\s+|(?=[^\W\d]))")
_NUMBER = re.compile(
    r"(?:\*\*)?(?:[\[(（【#](\d{1,5})[\])）】.:]?\s*|(\d{1,5})(?:\\?[.)](?:\s+|$|(?=[A-Z]))|[、．）\t]\s*)"
    r"|(?i:paper|abstract|no\.|论文) ?#?(\d{1,5})\s*(?:[:：.)]\s*|$)|(\d{1,3})$"
    r"|第 ?(\d{1,5}) ?篇[:：、]?\s*)"
)
_BULLET = re.compile(r"[-*+•·▪●]\s+")
_LABEL = re.compile(r"[*_]{0,2}([^\W\d][\w ()-]{0,24}?)\s?[*_]{0,2}\s?(?:[:：][*_]{0,2}\s*|$)")
_LOOSE_LABEL = re.compile(
    r"(Title|TITLE|Authors|Abstract|ABSTRACT)(?: ?#?(\d{1,5}) ?[:：]| [-–—] )"
)
_BRACKETED_LABEL = re.compile(r"【(\w{1,8})】[:：]?\s*")
_OTHER_LABELS = frozenset(
    "keywords keyword indexterms tags affiliation affiliations tldr citeas "
    "pages volume publisher citations status type language 关键词 关键字 单位".split()
)
_BARE_LABELS = ("title", "authors", "abstract", "summary", "标题", "题目", "摘要")
_NOT_LABELS = frozenset("paper source ab ti au af so py pd di ea wc ut site key abs".split())


def as_shown(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Breaks lines where a word processor does, and writes each label as "Label:"."""
    has_numbered_titles = False  # without them, "Abstract 2:" is the number of a paper
    for number, written in lines:
        for line in re.split("[\v\u2028\u2029]", written):
            if label := _LOOSE_LABEL.match(line):
                has_numbered_titles |= bool(label[2]) and label[1].lower() == "title"
                if has_numbered_titles or not label[2]:
                    yield number, f"{label[1]}: {line[label.end() :]}"
                    continue
            yield number, line


def without_marks(
    line: str, paragraph: Paragraph, is_outermost: bool, in_sentence: bool, count: int
) -> tuple[str, int]:
    """Notes the marks on the paragraph, and gives the text after them and the item's number."""
    if in_sentence and not label_of(line)[0] and not (count and line.startswith(f"{count + 1}. ")):
        return line, 0
    number = 0
    if heading := _HEADING.match(line):
        paragraph.level, line = len(heading[1]), line[heading.end() :].rstrip("# ")
    if bullet := _BULLET.match(line):
        paragraph.is_item, line = is_outermost, line[bullet.end() :]
    elif numbering := _NUMBER.match(line):
        given = int(numbering[numbering.lastindex or 0])
        # Inside a paragraph, "(2)" or "2019." is more likely the text's own.
        in_turn = given == count + 1 and (line[0] != "(" or count > 0)
        if paragraph.level or (paragraph.after_blank and given < 1500) or in_turn:
            bold = "**" * (line.startswith("**") and not line.startswith("**", numbering.end()))
            line = bold + line[numbering.end() :].removeprefix("**" * (line[:2] == "**"))
            paragraph.is_item, number = True, given
    label, rest = label_of(line)
    if label and not (rest and paragraph.level and label not in ("title", "abstract")):
        paragraph.label, paragraph.level, line = label, 0, rest
        paragraph.is_item &= not bullet
    return line, number


def label_of(line: str) -> tuple[str, str]:
    """Returns the field that a line begins by naming, if any, and the rest of the line."""
    match = _LABEL.match(line) or _BRACKETED_LABEL.match(line)
    if not match or (key := name_key(match[1])) in _NOT_LABELS:
        return "", line
    # Without a colon, a word alone on its line may be the end of a wrapped sentence.
    is_bare = not re.search("[:：】]", match[0])
    if is_bare and match[1] != "abstract" and (key not in _BARE_LABELS or match[1].islower()):
        return "", line
    label = "other" if key in _OTHER_LABELS else known_field(key) or ""
    return label, line[match.end() :]


def unknown_label(line: str) -> str:
    """Returns the label before a short value, as in "Rating: 8", if it is no field or section."""
    line = line.strip().removeprefix("- ")
    match = _LABEL.match(line)
    if not match or not 0 < len(line) - match.end() < 100 or match[1].islower():
        return ""
    is_known = label_of(line)[0] or section_of(line) or name_key(match[1]) in ("paper", "ti", "ab")
    return "" if is_known else match[1]
