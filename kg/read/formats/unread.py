"""What only several rows show: which column holds the abstracts, and which fields were missed."""

import logging
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from kg.read.columns import chosen_columns, match_columns, name_key
from kg.read.dates import day_month_order, parse_date
from kg.read.formats.text.signs import count_people
from kg.read.named import flattened, text_of
from kg.read.pieces import Context, Fields, UnreadableError

Sample = Sequence[Mapping[str, Any]]

_WIDEST_GUESSED = 15  # wider tables are databases' exports, where prose may be a funding note
_FUNCTION_WORDS = re.compile(r"\b(?:the|of|and|to|in|we|that|is|for|with|on|an?)\b", re.IGNORECASE)
# For each field, what a name that holds it may contain, and what its values may look like.
_SIGNS = {
    "abstract": ("(?!)", r"(?=.{120})(?:.*?\b(?:the|of|and|to|in|we|that|is|for)\b){4}"),
    "title": (r"tit[lreuo]|head|题|題|제목|назван|заглав", r"(?=.{15,300}$)\S+(?: \S+){2}"),
    "authors": (r"auth?[oe]u?r|auth.{0,5}name|writ|creator|verfasser|作者|著者|저자|автор", "(?!)"),
    "year": ("(?!)", r"(?:19|20)\d\d(?:\.0|[-/.]\d\d?\b.*)?$|\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d$"),
    "venue": (
        r"journal|venue|conference|periodi|outlet|revista|revue|zeitschrift|刊|журнал",
        r"(?=.{0,200}$).*\b(?:Journal|Proceedings|Conference|Transactions|NeurIPS|ICML|ICLR|ACL)\b",
    ),
    "doi": ("(?!)", r"(?:https?://(?:dx\.)?doi\.org/|(?i:doi:) ?)?10\.\d{4,9}/\S+$"),
}
_OF_SOMETHING_ELSE = re.compile(
    r"added|modif|updat|access(?!ion)|creat(?!or)|retriev|index|deposit|cit(?:ed|ing|ation)|refer"
    r"|keyword|affil|address|mail|count|num|page|volume|issue$|issn|ids?$|url|editor|note|funding"
)

log = logging.getLogger(__name__)


def settled(names: Sequence[str], sample: Sample, context: Context, label: str) -> Context:
    """Returns the context with the table's column of abstracts and its order of dates."""
    listed = ", ".join(filter(None, names[:20])) + (", …" if len(names) > 20 else "")
    columns = match_columns(tuple(names), chosen_columns(context))
    for field, name in chosen_columns(context):
        if name_key(name) not in map(name_key, names):
            if field not in columns:
                raise UnreadableError(f"it has no column '{name}' for --column. It has: {listed}")
            log.warning("%s has no column '%s', so '%s' is read.", label, name, columns[field][0])
    if "abstract" not in columns:
        free = [name for name in names if name and name not in chain(*columns.values())]
        prose = [name for name in free if _is_prose(_cells(sample, name))]
        advice = "Name it with --column abstract=NAME"
        if len(prose) == 1 and len(names) <= _WIDEST_GUESSED:
            log.warning(
                "%s: the column '%s' is read as abstracts. To choose, use --column abstract=NAME.",
                *(label, prose[0]),
            )
            context = {**context, "column:abstract": prose[0]}
        elif "title" in columns:
            log.warning("%s has no column of abstracts. %s, or export them too.", label, advice)
        else:
            raise UnreadableError(f"no column is plainly the abstract. {advice}. It has: {listed}")
    dated = (*columns.get("date", ()), *columns.get("year", ()))
    order = day_month_order(cell for name in dated for cell in _cells(sample, name))
    return {**context, "order": order} if order else context


def missed(sample: Sample, read: Sequence[Fields], context: Context) -> Iterator[tuple[str, str]]:
    """Yields each field that no record was given, with a name that plainly holds it."""
    rows = [flattened(row) for row in sample]
    names = tuple(dict.fromkeys(chain(*rows)))
    columns = match_columns(tuple(dict.fromkeys(chain(*sample))), chosen_columns(context))
    has = {field for field in _SIGNS if any(getattr(fields, field) for fields in read)} - {"year"}
    if any(parse_date(fields.year).year or parse_date(fields.date).year for fields in read):
        has.add("year")
    if any("doi.org/" in fields.url for fields in read):
        has.add("doi")
    taken = set(chain(*columns.values()))
    free = [name for name in names if name not in taken]
    free = [name for name in free if not _OF_SOMETHING_ELSE.search(name_key(name))]
    # A title looks like many things, so the other fields choose first.
    for field in sorted(_SIGNS.keys() - has - set(context), key=lambda f: (f == "title", f)):
        scores = {name: _likeness(field, name, _cells(rows, name)) for name in free}
        if any(scores.values()):
            free.remove(best := max(scores, key=scores.__getitem__))
            yield field, best


def warn_of_missed(sample: Sample, read: Sequence[Fields], context: Context, label: str) -> None:
    """Warns of each field that stands in the records but was not read, with the option to give."""
    for field, name in missed(sample, read, context):
        option = shlex.quote(f"{field}={name}")
        log.warning(
            "%s: '%s' seems to hold the %s, but is not read. To read it, add --column %s.",
            *(label, name, field, option),
        )


def _likeness(field: str, name: str, cells: list[str]) -> int:
    """Returns 2 for a telling name and 1 for telling values, added up."""
    in_name, in_value = _SIGNS[field]
    has_words = any(re.search(r"[^\W\d_]{2}", cell) for cell in cells)
    if field == "authors":
        alike = sum(
            count_people(re.sub(r", (?=[^;]*(?:;|$))", " ", cell) if ";" in cell else cell) > 1
            for cell in cells
        )
    else:
        alike = sum(bool(re.match(in_value, cell[:400])) for cell in cells)
    is_varied = field != "title" or len(set(cells)) > 0.8 * len(cells)
    is_named = has_words and bool(re.search(in_name, name.casefold()))
    return 2 * is_named + (is_varied and alike > len(cells) / 2)


def _cells(sample: Sample, name: str) -> list[str]:
    values = (row.get(name) for row in sample)
    texts = (", ".join(map(text_of, v)) if isinstance(v, list) else text_of(v) for v in values)
    return [" ".join(text.split()) for text in texts if text.strip()]


def _is_prose(cells: list[str]) -> bool:
    prose = sum(len(cell) > 120 and len(_FUNCTION_WORDS.findall(cell)) > 3 for cell in cells)
    return prose > len(cells) / 2
