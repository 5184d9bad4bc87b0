"""Stores what records say of papers, which needs neither extraction nor linking."""

import sqlite3
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.json import decode

from kg.graph.records import Graph, LinkedPaper
from kg.graph.search_index import Text, add_to_index, take_from_index
from kg.graph.snapshot import SEPARATOR, digests_of
from kg.graph.storing.tables import (
    Row,
    delete_rows,
    insert_rows,
    json_text,
    paper_rows,
    put_column,
    replace_rows,
)
from kg.library.packing import packed, paper_from_array
from kg.library.paper_names import paper_names
from kg.read.person_names import parse_name
from kg.records import Extraction, Paper, replace
from kg.reuse import Deferred

_BYLINES = "papers JOIN versions USING (row) JOIN bylines USING (row)"
_DIGESTED = (
    ("byline_digests", "id || hex(versions.paper) || byline", _BYLINES),
    ("author_digests", "packed", "authors"),
)


def put_papers(
    database: sqlite3.Connection, papers: Sequence[Deferred[Paper]]
) -> dict[int, str] | None:
    """Stores papers that come in order of id. Returns the new ids by row, or None for no change."""
    query = "SELECT id, versions.paper, row FROM papers JOIN versions USING (row)"
    stored = {(id, digest): row for id, digest, row in database.execute(query)}
    first_free = max(stored.values(), default=-1) + 1
    rows, added = array("i"), dict[int, Deferred[Paper]]()
    for paper in papers:
        if (row := stored.pop((paper.id, paper.digest), None)) is None:
            added[row := first_free + len(added)] = paper
        rows.append(row)
    gone = list(stored.values())
    take_from_index(database, ((row, p.title, p.abstract) for row, _, p in _papers(database, gone)))
    for table in ("papers", "facts", "versions", "cells", "paper_names"):
        delete_rows(database, table, "row", gone)
    for row, paper in added.items():
        database.execute(
            "INSERT INTO papers VALUES (?, ?, ?)", [row, paper.id, packed(paper.load())]
        )
        database.execute("INSERT INTO versions VALUES (?, ?, NULL)", [row, paper.digest])
    is_changed = put_column(database, "paper_rows", rows)
    return {row: paper.id for row, paper in added.items()} if is_changed else None


def index_papers(database: sqlite3.Connection, other_names: Mapping[int, Iterable[str]]) -> None:
    """Lets papers, given by their rows, be found by their words and their names."""
    names: list[Row] = []

    def texts() -> Iterator[Text]:
        for row, id, paper in _papers(database, other_names):
            names.extend([(name, row) for name in paper_names(id, paper, other_names[row])])
            yield row, paper.title, paper.abstract

    add_to_index(database, texts())
    insert_rows(database, "paper_names", sorted(names))


def bare_papers(database: sqlite3.Connection) -> list[LinkedPaper]:
    """Returns the papers in order of id, without abstracts and facts."""
    found = database.execute("SELECT id, json_set(paper, '$[2]', '') FROM papers ORDER BY id")
    nothing = Extraction()
    return [LinkedPaper(id, "", paper_from_array(decode(p)), nothing, ()) for id, p in found]


def put_people(database: sqlite3.Connection, graph: Graph) -> None:
    """Stores the authors, the institutions and the citations."""
    rows, bylines = paper_rows(database), []
    citing: dict[str, array[int]] = defaultdict(lambda: array("i"))
    for row, paper in zip(rows, graph.papers, strict=True):
        bylines.append((row, json_text((paper.authors, paper.institutions, paper.cites))))
        for cited in paper.cites:
            citing[cited].append(row)
    authors = (
        (a.id, json_text(replace(a, papers=())), array("i", [rows[n] for n in a.papers]).tobytes())
        for a in graph.authors
    )
    replace_rows(database, "bylines", "row", sorted(bylines))
    replace_rows(database, "authors", "id", authors)
    replace_rows(database, "author_names", "key", _author_names(graph))
    replace_rows(database, "institutions", "id", ((i.id, json_text(i)) for i in graph.institutions))
    replace_rows(database, "citations", "cited", ((c, citing[c].tobytes()) for c in sorted(citing)))
    put_column(database, "citation_counts", [p.paper.citation_count for p in graph.papers])
    # Made here and not by their readers, as no correction changes them.
    for name, text, tables in _DIGESTED:
        digests = digests_of(database, text, f"{tables} ORDER BY id")
        put_column(database, name, array("B", b"".join(digests)))


def _papers(database: sqlite3.Connection, rows: Iterable[int]) -> Iterator[tuple[int, str, Paper]]:
    for row in rows:
        [(id, text)] = database.execute("SELECT id, paper FROM papers WHERE row = ?", [row])
        yield row, id, paper_from_array(decode(text))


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
