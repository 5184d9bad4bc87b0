"""Exports that were joined into one file: each part goes to the reader of its format."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter

from kg.read.formats import bibtex, tagged
from kg.read.formats.leftovers import not_read
from kg.read.pieces import Context, Fault, NumberedLines, Piece

Splitter = Callable[[NumberedLines, Context], Iterator[Piece | Fault]]

_SPLITTERS: dict[str, Splitter] = {
    bibtex.OPENER: bibtex.split,
    **{each.opener: each.split for each in tagged.FORMATS},
}
_OPENER = re.compile("|".join(f"({opener})" for opener in _SPLITTERS))
_BY_GROUP = dict(enumerate(_SPLITTERS.values(), 1))
_JSON_OR_XML = re.compile(r'\[?\{\s*"(?:.*?")?(?:title|abstract)":|<\?xml |\[$')


def split(
    lines: NumberedLines, context: Context, first: Splitter, has_quotes: bool = False
) -> Iterator[Piece | Fault]:
    """Yields the pieces that `first` finds, until a line opens BibTeX or a tagged format.

    With `has_quotes`, the first part is a table, whose quoted cells may hold such lines.
    """
    for splitter, part in groupby(_with_splitters(lines, first, has_quotes), itemgetter(0)):
        yield from splitter(map(itemgetter(1), part), context)


def _with_splitters(
    lines: NumberedLines, first: Splitter, has_quotes: bool
) -> Iterator[tuple[Splitter, tuple[int, str]]]:
    splitter, in_quotes, in_record = first, False, False
    takes_any_line = first not in _SPLITTERS.values()  # the others report what is no record
    for number, line in lines:
        if not (in_quotes or in_record) and (opener := _OPENER.match(line)):
            splitter = _BY_GROUP[opener.lastindex or 0]
        elif splitter is first and takes_any_line and not in_quotes and _JSON_OR_XML.match(line):
            splitter = _reported
        if has_quotes and splitter is first:
            in_quotes ^= line.count('"') % 2 == 1
        elif splitter == tagged.RIS.split:  # a note in an open record may quote BibTeX
            in_record = bool(line.strip()) and line.lstrip()[:3].upper() != "ER "
        yield splitter, (number, line)


def _reported(lines: NumberedLines, _: Context) -> Iterator[Fault]:
    yield not_read(next(lines)[0])
