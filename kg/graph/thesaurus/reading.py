"""Reading a thesaurus from a table. A mistake in it is an error that names its line."""

import csv
import io
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import cast

from kg.errors import KgError
from kg.graph.iris import entity_id
from kg.graph.spelling import name_key
from kg.graph.thesaurus.concepts import Concept, Thesaurus
from kg.read.decoding import decoded
from kg.records import ENTITY_TYPES, EntityType

SHIPPED = Path(__file__).with_name("machine-learning.tsv")
LARGEST_FILE = 50_000_000  # bytes
COLUMNS = ("label", "type", "synonyms", "sometimes", "broader", "papers")
_GENERIC = "Generic"


@cache
def shipped_thesaurus() -> Thesaurus:
    return _parsed(SHIPPED.read_text(encoding="utf-8"), SHIPPED)


def read_thesaurus(path: Path) -> Thesaurus:
    """Returns the thesaurus in a file of tab-separated values or, by its suffix, in a CSV file."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise KgError(f"The thesaurus {path} cannot be read: {error.strerror}.") from None
    if len(data) > LARGEST_FILE:
        raise KgError(f"{path} is larger than {LARGEST_FILE // 10**6} MB. Is it the right file?")
    return _parsed(decoded(data), path)


def _parsed(text: str, path: Path) -> Thesaurus:
    concepts: dict[str, Concept] = {}
    places: dict[str, str] = {}
    named: dict[str, Concept] = {}
    generic = []
    for place, row in _rows(text, path):
        if row["type"].title() == _GENERIC:
            generic += [row["label"], *_items(row["synonyms"])]
            continue
        concept = _concept(row, place)
        for name in concept.names:
            if (other := named.setdefault(name_key(name), concept)) is not concept:
                raise KgError(
                    f'{place}: "{name}" is a name of "{other.label}" already. '
                    'List a name with several meanings under "sometimes".'
                )
        if (other := concepts.setdefault(concept.id, concept)) is not concept:
            raise KgError(f'{place}: "{other.label}" has the id {other.id} too. Reword one label.')
        places[concept.id] = place
    for concept in concepts.values():
        parents = {name: named.get(name_key(name)) for name in concept.broader}
        if missing := [name for name, parent in parents.items() if parent is None]:
            raise KgError(f'{places[concept.id]}: "{missing[0]}" has no line of its own. Add one.')
        ids = dict.fromkeys(parent.id for parent in parents.values() if parent)
        concepts[concept.id] = replace(concept, broader=tuple(ids))
    if loop := find_loop(concepts):
        raise KgError(f"{places[loop[0].id]}: {loop_advice(loop)}")
    return Thesaurus(concepts.values(), generic)


def find_loop(concepts: dict[str, Concept]) -> list[Concept]:
    """Returns concepts that are each under the next and end with the first, if there are any."""
    try:
        TopologicalSorter({each.id: each.broader for each in concepts.values()}).prepare()
    except CycleError as error:
        return [concepts[each] for each in reversed(error.args[1])]
    return []


def loop_advice(loop: list[Concept]) -> str:
    chain = " is under ".join(f'"{concept.label}"' for concept in loop)
    return f"{chain}. Take out one of these links."


def _rows(text: str, path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    dialect = csv.excel if path.suffix.lower() == ".csv" else csv.excel_tab
    reader = csv.reader(io.StringIO(text, newline=""), dialect, strict=True)
    try:
        header = [cell.strip().lower() for cell in next(reader, [])]
        if "label" not in header:
            raise KgError(
                f'{path}, line 1: no column is headed "label". Head the columns '
                f"{', '.join(COLUMNS)}, with tabs between them (commas in a .csv file)."
            )
        for cells in reader:
            row = dict(zip(header, (" ".join(cell.split()) for cell in cells), strict=False))
            if any(row.values()):
                yield f"{path}, line {reader.line_num}", dict.fromkeys(COLUMNS, "") | row
    except csv.Error as error:
        raise KgError(f"{path}, line {reader.line_num}: {error}. Check its quotes.") from None


def _concept(row: dict[str, str], place: str) -> Concept:
    """Returns a row's concept, with names in the place of the ids of its parents."""
    kind, papers = cast(EntityType, row["type"].title() or "Concept"), row["papers"] or "0"
    if not row["label"]:
        raise KgError(f"{place}: the label is empty. Give the concept's usual name.")
    if kind not in ENTITY_TYPES:
        choices = ", ".join((*ENTITY_TYPES, _GENERIC))
        raise KgError(f'{place}: "{row["type"]}" is no type. Use one of {choices}.')
    if not papers.isdecimal() or len(papers) > 12:
        raise KgError(f'{place}: "{papers}" is no number of papers. Write digits, or nothing.')
    synonyms, sometimes, broader = (_items(row[column]) for column in COLUMNS[2:5])
    label, typed = row["label"], bool(row["type"])
    return Concept(
        entity_id(label, kind), label, kind, synonyms, sometimes, broader, int(papers), typed
    )


def _items(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, (item.strip() for item in cell.split("|"))))
