"""Lines of pasted text to paragraphs."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from kg.read.formats.text.marks import as_shown, unknown_label, without_marks
from kg.read.formats.text.paragraph import Paragraph
from kg.read.formats.text.signs import ends_sentence
from kg.read.formats.text.wrapping import continues, only_looks_labelled, stops_midway

_RULE = re.compile(r"([-=*_~#—─])(?: ?\1){2,}")
_NAVIGATION = re.compile(r"!\[[^\]]*\]\(\S+\)|\[[^\]]*\]\((?:#\S*|[^\s:]+\.md)\)|<!--.*-->")
_FOLD = re.compile(r"</?details(?: open)?>|<summary>.{0,40}?(?i:abstract|摘要).{0,20}?</summary>")


def paragraphs(
    lines: Iterable[tuple[int, str]], other_labels: frozenset[str] = frozenset()
) -> Iterator[Paragraph]:
    """Yields the paragraphs. `other_labels` are the file's own, for fields that are not kept."""
    current: Paragraph | None = None
    after_blank, after_rule, was_indented, count = True, False, False, 0
    for (number, written), (_, following) in pairwise(chain(as_shown(lines), [(0, "")])):
        line = _unfolded(written.strip().lstrip("> "))
        if not line or _RULE.fullmatch(line) or _NAVIGATION.fullmatch(line):
            after_blank, after_rule = True, after_rule or bool(line)
            continue
        new = Paragraph(number, after_blank=after_blank, after_rule=after_rule)
        previous = current.lines[-1] if current and current.lines and not after_blank else ""
        in_sentence = bool(current and previous and stops_midway(current))
        if current and previous and only_looks_labelled(current, line):
            current.add(line)
            continue
        text, item = without_marks(line, new, written[0] not in " \t", in_sentence, count)
        count = item or count
        if other_labels and unknown_label(line) in other_labels:
            new.label, new.is_item = "other", False
        indent = len(written) - len(written.lstrip())
        if not was_indented and following[:1].strip() and not (current and current.label):
            new.indent = indent if indent <= 8 and (not previous or ends_sentence(previous)) else 0
        was_indented = indent > 0
        is_marked = new.level or new.label or new.is_item or (previous and new.indent)
        awaits_text = current and not current.lines and not (current.level or after_rule)
        if current and awaits_text and not is_marked and (not after_blank or _may_wait(current)):
            current.add(text)
        elif current and previous and not is_marked and continues(current, line, following.strip()):
            current.add(line)
        else:
            if current:
                yield current
            current = new
            current.add(text)
        after_blank = after_rule = False
    if current:
        yield current


def _unfolded(line: str) -> str:
    """Returns the line without the tags that fold an abstract away on GitHub."""
    return _FOLD.sub(" ", line).strip() if "<" in line else line


def _may_wait(paragraph: Paragraph) -> bool:
    return paragraph.label in ("", "title", "abstract")
