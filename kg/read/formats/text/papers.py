"""A file of pasted text to its papers, unless it is code or an export."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice, pairwise

from kg.read.formats.text.drafts import drafts
from kg.read.formats.text.headings import venue_and_year
from kg.read.formats.text.layout import is_prose, layout_of
from kg.read.formats.text.lines import paragraphs
from kg.read.formats.text.marks import unknown_label
from kg.read.formats.text.unknown_exports import refuse_by_shape
from kg.read.pieces import Context, Fault, NumberedLines, Piece, UnreadableError

TEXT, MARKDOWN = "text", "Markdown"

_UNKNOWN = "it holds no abstract in any known format. Give an export, or abstracts as plain text"
_CODE = re.compile(
    r"""[{\[;]$|^\s*+(?:[}\]]|</?+(?!details|summary)\w+[ >]|["'][\w -]+["']:|[\w.]+ ?= )"""
)
# Of a Markdown page. With an abstract in it, it is a paper's own.
_FRONT_MATTER = re.compile(r"---\n(?:(?!abstract)(?:[a-z_-]+:|[ -] ).{0,200}\n){1,30}---\n(?=\s*#)")


def reader_of(head: str) -> Callable[[NumberedLines, Context], Iterator[Piece | Fault]]:
    """Returns the reader for a text that begins so, which has learnt its layout from that."""
    is_markdown = re.search(r"^(?:#{1,6} |(?:[-*] |\d+\. )?\*\*|[-*] \[)", head, re.MULTILINE)
    top = head.split("\n", 3000)[:3000]
    if sum(bool(_CODE.search(line)) for line in top) > max(2, 0.4 * sum(map(bool, top))):
        raise UnreadableError(_UNKNOWN)
    refuse_by_shape(top)
    front = match[0].count("\n") if (match := _FRONT_MATTER.match(head)) else 0
    sample = list(paragraphs(enumerate(top[front:])))
    if sample and not any(each.label or each.is_item or is_prose(each) for each in sample):
        raise UnreadableError(_UNKNOWN)
    # A label that most papers have, such as "Rating:", begins no title.
    least = max(2, sum(each.label == "abstract" or is_prose(each) for each in sample) / 2)
    # "Position: ..." begins many titles, but those are longer and stand after an empty line.
    lines = (line for above, line in pairwise(["", *top]) if above.strip() or line.count(" ") < 4)
    counts = Counter(filter(None, map(unknown_label, lines)))
    others = frozenset(label for label, count in counts.items() if count >= least)
    layout = layout_of(list(paragraphs(enumerate(top[front:]), others)) if others else sample)

    def split(lines: NumberedLines, context: Context) -> Iterator[Piece | Fault]:
        for draft in drafts(paragraphs(islice(lines, front, None), others), layout):
            if "heading" in draft.values:
                context = {**context, **venue_and_year(draft.values["heading"][:200])}
            elif draft.values:
                raw, place = (
                    json.dumps(draft.values, ensure_ascii=False),
                    f"line {draft.first.line}",
                )
                yield Piece(MARKDOWN if is_markdown else TEXT, raw, place, context)

    return split
