"""Stores what records say of papers, which needs neither extraction nor linking."""

import json
import sqlite3
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence

from kg.graph.records import Graph, LinkedPaper
from kg.graph.search_index import add_to_index, take_from_index
from kg.graph.snapshot import SEPARATOR
from kg.graph.storing.tables import Row, delete_rows, paper_rows, put_column, replace_rows
from kg.library.packing import packed, paper_from_array
from kg.read.person_names import parse_name
from kg.records import Extraction, Paper
from kg.reuse import Deferred


def put_papers(database: sqlite3.Connection, papers: Sequence[Deferred[Paper]]) -> list[int] | None:
    """Stores papers that come in order of id. Returns the new rows, or None if nothing changed."""
    query = "SELECT id, versions.paper, row FROM papers JOIN versions USING (row)"
    stored = {(id, digest): row for id, digest, row in database.execute(query)}
    first_free = max(stored.values(), default=-1) + 1
    rows, added = array("i"), dict[int, Deferred[Paper]]()
    for paper in papers:
        if (row := stored.pop((paper.id, paper.digest), None)) is None:
            added[row := first_free + len(added)] = paper
        rows.append(row)
    gone = list(stored.values())
    take_from_index(database, _texts(database, gone))
    for table in ("papers", "facts", "versions", "cells", "paper_names"):
        delete_rows(database, table, "row", gone)
    for row, paper in added.items():
        database.execute(
            "INSERT INTO papers VALUES (?, ?, ?)", [row, paper.id, packed(paper.load())]
        )
        database.execute("INSERT INTO versions VALUES (?, ?, NULL)", [row, paper.digest])
    return list(added) if put_column(database, "paper_rows", rows) else None


def index_papers(database: sqlite3.Connection, rows: Sequence[int]) -> None:
    add_to_index(database, _texts(database, rows))


def bare_papers(database: sqlite3.Connection) -> list[LinkedPaper]:
    """Returns the papers in order of id, without abstracts and facts."""
    found = database.execute("SELECT id, json_set(paper, '$[2]', '') FROM papers ORDER BY id")
    nothing = Extraction()
    return [LinkedPaper(id, "", paper_from_array(json.loads(p)), nothing, ()) for id, p in found]


def put_people(database: sqlite3.Connection, graph: Graph) -> None:
    """Stores the authors, the institutions and the citations."""
    rows, bylines = paper_rows(database), []
    citing: dict[str, array[int]] = defaultdict(lambda: array("i"))
    for row, paper in zip(rows, graph.papers, strict=True):
        bylines.append((row, packed((paper.authors, paper.institutions, paper.cites))))
        for cited in paper.cites:
            citing[cited].append(row)
    authors = (
        (a.id, packed((a.id, a.label, a.spellings, a.iris, a.institutions, (), a.is_group)),
         array("i", [rows[n] for n in a.papers]).tobytes())
        for a in graph.authors
    )  # fmt: skip
    replace_rows(database, "bylines", "row", sorted(bylines))
    replace_rows(database, "authors", "id", authors)
    replace_rows(database, "author_names", "key", _author_names(graph))
    replace_rows(database, "institutions", "id", ((i.id, packed(i)) for i in graph.institutions))
    replace_rows(database, "citations", "cited", ((c, citing[c].tobytes()) for c in sorted(citing)))
    put_column(database, "citation_counts", [p.paper.citation_count for p in graph.papers])


def _texts(database: sqlite3.Connection, rows: Sequence[int]) -> Iterator[tuple[int, str, str]]:
    for row in rows:
        [(text,)] = database.execute("SELECT paper FROM papers WHERE row = ?", [row])
        paper = paper_from_array(json.loads(text))
        yield row, paper.title, paper.abstract


def _author_names(graph: Graph) -> Iterator[Row]:
    """Yields each outside IRI and possible family name, with the ids of its authors."""
    ids: dict[str, dict[str, None]] = defaultdict(dict)
    for author in graph.authors:
        for iri in author.iris:
            ids[iri][author.id] = None
        for _, middle, last in map(parse_name, (author.label, *author.spellings)):
            for word in (last, *(word for word in middle if len(word) > 1)):
                ids[word][author.id] = None
    return ((word, SEPARATOR.join(ids[word])) for word in sorted(ids))
