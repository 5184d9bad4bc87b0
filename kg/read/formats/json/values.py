"""The papers inside a JSON value, however a service or a crawler has wrapped them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from kg.read import limits
from kg.read.columns import chosen_columns, known_field
from kg.read.formats import replies
from kg.read.formats.json import services
from kg.read.named import flattened, text_of
from kg.read.pieces import Context, Fault, Piece

# Line breaks and tabs inside strings are common in files that were written by hand.
# NaN is what Python writes for an empty cell of a data frame.
DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
_TRAILING_COMMA = re.compile(r",\s*[\]}]")
_MOST_MENDS = 20
_LEAST_WORDS = 20  # of a string that stands for a paper, in a plain list of abstracts
_WRAPPERS = ("results", "items", "data", "papers", "notes", "submissions", "records", "entries")


def decode(text: str, at: int) -> tuple[Any, str]:
    """Returns the value that begins here, and its text. A trailing comma is forgiven."""
    for _ in range(_MOST_MENDS):
        try:
            value, end = DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            # Python 3.13 points at the comma, and earlier versions at the bracket.
            comma = text.rfind(",", at, error.pos + 1)
            if comma < 0 or not _TRAILING_COMMA.match(text, comma):
                raise
            text = f"{text[:comma]} {text[comma + 1 :]}"
        else:
            return value, text[at:end]
    raise json.JSONDecodeError("Too many trailing commas", text, at)


def pieces(
    value: Any, raw: str, place: str, context: Context, plain: str
) -> Iterator[Piece | Fault]:
    """Yields the papers in a value. `plain` names the format of those in no service's shape."""
    may_be_deep = raw.find("{", 1) > 0 or raw.count("[") >= limits.NESTING
    if may_be_deep and _is_too_deep(value):
        yield Fault(place, limits.TOO_DEEP)
        return
    is_plainly_one = type(value) is dict and type(value.get("abstract")) is str
    found = [(value, context)] if is_plainly_one else list(_papers(value, context))
    if not found and (reason := replies.in_json(value)):
        yield Fault(place, reason)
        return
    for number, (item, inherited) in enumerate(found or [(value, context)], 1):
        where = place if item is value else f"{place}, record {number}"
        if isinstance(item, str) and item.count(" ") >= _LEAST_WORDS:
            item = {"abstract": item}
        if isinstance(item, dict):
            text = raw if item is value else json.dumps(item, ensure_ascii=False)
            yield Piece(services.name_of(item) or plain, text, where, inherited, item)
        elif item is None:
            yield Fault(where, "it is null, as a service answers for an id that it does not know")
        else:
            yield Fault(where, "it is not a JSON object with a title or an abstract")


def holds_papers(value: Any, context: Context) -> bool:
    return not _is_too_deep(value) and any(_papers(value, context))


def is_paper(value: Any, context: Context) -> bool:
    if not isinstance(value, dict) or replies.has_failed(value):
        return False
    if isinstance(value.get("abstract"), str) or services.name_of(value):
        return True
    chosen = [name for field, name in chosen_columns(context) if field in ("title", "abstract")]
    return any(
        (known_field(key.rpartition(":")[2]) in ("title", "abstract") or key in chosen)
        and text_of(item)
        for key, item in (flattened(value) if chosen else value).items()
    )


def with_wrapper(context: Context, key: str, value: Any) -> Context:
    """Returns the context with a wrapper's year or venue, which holds for the papers in it."""
    field = known_field(key)
    if field in ("year", "venue") and key != "source" and isinstance(value, str | int):
        return {**context, str(field): str(value)[: limits.FIELD_CHARACTERS]}
    return context


def _papers(value: Any, context: Context) -> Iterator[tuple[Any, Context]]:
    """Yields the papers, and what stands in a list beside them, to be reported as broken."""
    if isinstance(value, list):
        found = [list(_papers(item, context)) for item in value]
        if any(found):
            for item, inside in zip(value, found, strict=True):
                yield from inside or [(item, context)]
    elif isinstance(value, dict):
        if rows := _rows_of_columns(value) or _rows_of_lists(value):
            yield from ((row, context) for row in rows)
        elif (is_paper(value, context) or _is_envelope(value, context)) and not _is_titled_wrapper(
            value, context
        ):
            yield value, context
        else:
            for key, item in value.items():
                context = with_wrapper(context, key, item)
            for key, item in value.items():
                if key not in (
                    "meta",
                    "group_by",
                    "facets",
                    "authors",
                    "authorships",
                    "error",
                    "errors",
                ):
                    yield from _papers(item, context)


def _is_envelope(value: dict[str, Any], context: Context) -> bool:
    """Returns whether a paper's title lies in one inner object, with its DOI or year around it."""
    inner = (value[key] for key in services.INNER if key in value and key != "meta")
    is_list = any(isinstance(value.get(key), list) for key in _WRAPPERS)
    return not is_list and any(is_paper(each, context) for each in inner)


def _is_titled_wrapper(value: dict[str, Any], context: Context) -> bool:
    if "abstract" in value or services.name_of(value):
        return False
    lists = (value[key] for key in _WRAPPERS if isinstance(value.get(key), list))
    return any(is_paper(item, context) for items in lists for item in items)


def _rows_of_columns(value: dict[str, Any]) -> list[dict[str, Any]]:
    """Returns the rows of a table as pandas writes it: {"abstract": {"0": ..., "1": ...}, ...}."""
    first = next(iter(value.values()), None)
    if not (isinstance(first, dict) and first and all(map(str.isdigit, first))):
        return []
    if not all(
        isinstance(cells, dict) and cells.keys() == first.keys() for cells in value.values()
    ):
        return []
    return [{name: cells[row] for name, cells in value.items()} for row in first]


def _rows_of_lists(value: dict[str, Any]) -> list[dict[str, Any]]:
    """Returns the rows of {"columns": [...], "data": [[...], ...]} or of {"title": [...], ...}."""
    if not all(isinstance(cells, list) for cells in value.values()):
        return []
    if "columns" in value and "data" in value:
        names, rows = list(map(text_of, value["columns"])), value["data"]
    elif "title" in map(known_field, value) and len(set(map(len, value.values()))) == 1:
        names, rows = list(value), list(map(list, zip(*value.values(), strict=True)))
    else:
        return []  # lists of unlike length are one paper's authors, keywords or sentences
    if not all(isinstance(row, list) and len(row) == len(names) for row in rows):
        return []
    return [dict(zip(names, row, strict=True)) for row in rows]


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(limits.NESTING):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if type(child) in (dict, list)
        ]
        if not level:
            return False
    return True
