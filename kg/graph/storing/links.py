"""Stores what linking found: each paper's facts, the nodes, and why a spelling is a node's."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import groupby, islice, pairwise
from operator import attrgetter
from typing import TypeVar

import numpy as np

from kg.graph import columns
from kg.graph.column_source import ColumnSource, CopiedColumns
from kg.graph.iris import entity_id
from kg.graph.records import Graph, LinkedPaper, Node
from kg.graph.snapshot import SEPARATOR
from kg.graph.spelling import name_key
from kg.graph.storing.cells import cells_of, put_columns, put_table
from kg.graph.storing.tables import (
    Row,
    delete_rows,
    insert_rows,
    json_text,
    paper_rows,
    put_column,
    replace_rows,
)
from kg.graph.thesaurus.concepts import Thesaurus
from kg.library.paper_names import paper_names
from kg.reuse import Deferred

T = TypeVar("T")

_BATCH = 200  # papers


def put_links(
    database: sqlite3.Connection,
    graph: Graph,
    papers: Sequence[Deferred[LinkedPaper]],
    arrivals: Sequence[str],
    other_names: Mapping[str, Iterable[str]],
    with_columns: Callable[[ColumnSource], T],
) -> T:
    """Stores a graph whose papers are given apart, and are those that the snapshot has.

    `with_columns` is called as soon as those are stored, so that work on them can begin.
    Returns its result.
    """
    rows, numbers = paper_rows(database), {node: number for number, node in enumerate(graph.nodes)}
    _put_facts(database, rows, papers, other_names)
    roles = put_columns(database, rows, numbers)
    put_column(database, "PaperColumns.arrival", arrivals)
    put_table(database, _node_columns(graph, numbers, papers))
    begun = with_columns(CopiedColumns(database))
    put_column(database, "own_topics", [asdict(topic) for topic in graph.own_topics])
    changed_concepts = _put_thesaurus(database, graph.thesaurus)
    _put_nodes(database, graph, _rows_of_nodes(roles, rows, len(numbers)), changed_concepts)
    reasons = (
        (node, json_text([(r.spelling, r.why, r.papers, r.doubt) for r in its_reasons]))
        for node, its_reasons in groupby(graph.reasons, attrgetter("node"))
    )
    replace_rows(database, "reasons", "node", reasons)
    return begun


def _put_facts(
    database: sqlite3.Connection,
    rows: Sequence[int],
    papers: Sequence[Deferred[LinkedPaper]],
    other_names: Mapping[str, Iterable[str]],
) -> None:
    stored = dict(database.execute("SELECT row, facts FROM versions"))
    changed = {row: p for row, p in zip(rows, papers, strict=True) if stored[row] != p.digest}
    names: list[Row] = []
    rest = iter(changed.items())
    while batch := {row: paper.load() for row, paper in islice(rest, _BATCH)}:
        facts = [
            (row, json_text((p.label, p.extraction, p.nodes, p.unsure))) for row, p in batch.items()
        ]
        database.executemany("REPLACE INTO facts VALUES (?, ?)", facts)
        cells = [(row, *cells_of(linked)) for row, linked in batch.items()]
        database.executemany("REPLACE INTO cells VALUES (?, ?, ?, ?, ?)", cells)
        for row, linked in batch.items():
            if not linked.paper.title:  # its label is one more name, and comes from its facts
                others = (linked.label, *other_names.get(linked.id, ()))
                names += ((name, row) for name in paper_names(linked.id, linked.paper, others))
    versions = [(paper.digest, row) for row, paper in changed.items()]
    database.executemany("UPDATE versions SET facts = ? WHERE row = ?", versions)
    delete_rows(database, "paper_names", "row", list({row for _, row in names}))
    insert_rows(database, "paper_names", sorted(names))


def _put_thesaurus(database: sqlite3.Connection, thesaurus: Thesaurus) -> set[str]:
    """Stores it, and returns the ids of the concepts that were added, changed or taken out."""
    concepts = [concept.values for concept in thesaurus.concepts.values()]
    before = database.execute("SELECT data FROM columns WHERE name = 'thesaurus'").fetchone()
    if not put_column(database, "thesaurus", [concepts, thesaurus.generic]) or not before:
        return set()
    old, new = (
        {(c[0], json_text(c)) for c in each} for each in (json.loads(before[0])[0], concepts)
    )
    return {id for id, _ in old ^ new}


def _put_nodes(
    database: sqlite3.Connection, graph: Graph, papers: Iterable[Row], changed_concepts: set[str]
) -> None:
    # A node answers to its concept's synonyms too, which its row does not show.
    delete_rows(database, "nodes", "id", list(changed_concepts))
    join = SEPARATOR.join
    rows = (
        (n.id, n.label, n.type, join(n.spellings), n.variant_of, n.introduced_by,
         join(n.broader), join(n.same_as), n.unnamed, *its_papers)
        for n, its_papers in zip(graph.nodes.values(), papers, strict=True)
    )  # fmt: skip
    written, stale = replace_rows(database, "nodes", "id", rows)
    counts = {row[0]: row[-2] for row in written}
    changed = [graph.nodes[id] for id in counts]
    names = [(key, n.id, counts[n.id]) for n in changed for key in _keys(n, graph.thesaurus)]
    links = [(parent, n.id) for n in changed for parent in n.broader]
    for table, new_rows in (("names", names), ("broader", links)):
        delete_rows(database, table, "node", [*stale, *changed_concepts])
        insert_rows(database, table, sorted(new_rows))


def _rows_of_nodes(roles: columns.RoleColumns, rows: Sequence[int], nodes: int) -> Iterator[Row]:
    """Yields for each node the number of its papers, and their rows in order of id."""
    order = np.argsort(roles.node, kind="stable")
    named = np.asarray(rows)[np.asarray(roles.paper)[order]]
    starts = np.searchsorted(np.asarray(roles.node)[order], np.arange(nodes + 1)).tolist()
    data, size = named.tobytes(), named.itemsize
    return ((end - start, data[start * size : end * size]) for start, end in pairwise(starts))


def _node_columns(
    graph: Graph, numbers: Mapping[str, int], papers: Sequence[Deferred[LinkedPaper]]
) -> columns.NodeColumns:
    nodes = graph.nodes.values()
    paper_numbers = {paper.id: number for number, paper in enumerate(papers)}
    return columns.NodeColumns(
        id=list(graph.nodes),
        label=[node.label for node in nodes],
        type=[node.type for node in nodes],
        variant_of=[numbers.get(node.variant_of or "", -1) for node in nodes],
        introduced_by=[paper_numbers.get(node.introduced_by or "", -1) for node in nodes],
        broader=[[numbers[parent] for parent in node.broader] for node in nodes],
        unnamed=[node.unnamed for node in nodes],
    )


def _keys(node: Node, thesaurus: Thesaurus) -> set[str]:
    """Returns the keys of its spellings and its synonyms, and the other ids that they give."""
    concept = thesaurus.concepts.get(node.id)
    names = {node.label, *node.spellings, *(concept.names if concept else ())}
    ids = {entity_id(name, node.type) for name in names} if len(names) > 1 else set()
    return {*map(name_key, names), *ids} - {node.id}
