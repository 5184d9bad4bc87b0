"""Each paper's share of the columns, which is stored so that they are put together without it."""

import sqlite3
from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import fields
from hashlib import sha256
from operator import attrgetter
from typing import Any

import numpy as np
from msgspec.json import decode

from kg.graph import columns
from kg.graph.evidence import claim, wins
from kg.graph.records import LinkedPaper
from kg.graph.snapshot import SEPARATOR
from kg.graph.storing.tables import Row, json_text, put_column
from kg.records import CLAIM_KINDS, RELATION_TYPES, ROLES, SENTENCE_KINDS

_ROLE = np.dtype([("role", "b"), ("confidence", "d")])
# The ends are places among the paper's entities.
_RELATION = np.dtype(
    [("head", "i"), ("type", "b"), ("tail", "i"), ("sure", "?"), ("confidence", "d")]
)
_CELLS: dict[str, Callable[[LinkedPaper], object]] = {
    "PaperColumns.id": attrgetter("id"),
    "PaperColumns.label": attrgetter("label"),
    "PaperColumns.year": attrgetter("paper.year"),
    "PaperColumns.date": attrgetter("paper.date"),
    "PaperColumns.venue": attrgetter("paper.venue"),
    "PaperColumns.categories": attrgetter("paper.categories"),
    "PaperColumns.was_read": attrgetter("was_read"),
    "PaperColumns.url": lambda p: p.paper.url or (p.paper.doi and f"https://doi.org/{p.paper.doi}"),
    "PaperColumns.sentence_kinds": lambda p: sum(
        {1 << SENTENCE_KINDS.index(sentence.kind) for sentence in p.extraction.sentences}
    ),
    "TallyColumns.has_abstract": lambda p: bool(p.paper.abstract),
    "TallyColumns.skipped": attrgetter("extraction.skipped"),
    "TallyColumns.claims": lambda p: sum(s.kind in CLAIM_KINDS for s in p.extraction.sentences),
    "TallyColumns.results": lambda p: len(p.extraction.results),
    "DigestColumns.code": attrgetter("paper.code"),
    "DigestColumns.wins": lambda p: [max(r.confidence for r in each) for each in wins(p).values()],
    "claims": claim,
}


def cells_of(linked: LinkedPaper) -> Row:
    found = linked.extraction
    roles = [(ROLES.index(entity.role), entity.role_confidence) for entity in found.entities]
    relations = [
        (each.head, RELATION_TYPES.index(each.type), each.tail, is_sure, each.confidence)
        for stated, is_sure in ((found.relations, True), (linked.unsure, False))
        for each in stated
    ]
    return (
        json_text([cell(linked) for cell in _CELLS.values()]),
        "".join(node + SEPARATOR for node in linked.nodes),
        np.array(roles, _ROLE).tobytes(),
        np.array(relations, _RELATION).tobytes(),
    )


def put_columns(
    database: sqlite3.Connection, rows: Sequence[int], node_numbers: Mapping[str, int]
) -> columns.RoleColumns:
    """Stores the columns of papers, roles and relations, and returns those of the roles."""
    cells = {row: rest for row, *rest in database.execute("SELECT * FROM cells")}
    about, nodes, roles, relations = ([cells[row][part] for row in rows] for part in range(4))
    text = f"[{','.join(about)}]".encode()
    if put_column(database, "cells_digest", sha256(text).hexdigest()):  # few corrections change it
        described = decode(text)
        for place, name in enumerate(_CELLS):
            put_column(database, name, [each[place] for each in described])

    node = np.fromiter(map(node_numbers.__getitem__, "".join(nodes).split(SEPARATOR)[:-1]), "i")
    naming, role = _joined(roles, _ROLE)
    named = columns.RoleColumns(*_arrays(naming, node, role["role"], role["confidence"]))
    put_table(database, named)

    stating, relation = _joined(relations, _RELATION)
    first_entity = np.searchsorted(naming, stating)
    head, tail = (node[first_entity + relation[end]] for end in ("head", "tail"))
    values = (stating, head, relation["type"], tail, relation["confidence"])
    for table, chosen in (
        (columns.RelationColumns, relation["sure"]),
        (columns.UnsureColumns, ~relation["sure"]),
    ):
        put_table(database, table(*_arrays(*(each[chosen] for each in values))))
    return named


def put_table(database: sqlite3.Connection, table: Any) -> None:
    for field in fields(table):
        put_column(database, f"{type(table).__name__}.{field.name}", getattr(table, field.name))


def _joined(parts: Sequence[bytes], kind: np.dtype[np.void]) -> tuple[Any, Any]:
    """Returns the number of each record's paper, and the records of all papers."""
    counts = np.fromiter(map(len, parts), int) // kind.itemsize
    return np.arange(len(parts), dtype="i").repeat(counts), np.frombuffer(b"".join(parts), kind)


def _arrays(*values: Any) -> Iterator["array[Any]"]:
    return (array(each.dtype.char, each.tobytes()) for each in values)
