"""The linked graph on disk: a derived SQLite file that opens at once and is read piece by piece."""

import json
import sqlite3
from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property
from hashlib import blake2b
from itertools import count, starmap
from pathlib import Path
from typing import Any, Self, cast
from urllib.parse import unquote

from msgspec.json import Decoder, decode

from kg.errors import KgError
from kg.folder import remedy
from kg.graph import columns
from kg.graph.column_source import COLUMN, ColumnSource
from kg.graph.first_format import add_what_it_lacks
from kg.graph.near import near_keys
from kg.graph.records import Author, Institution, LinkedPaper, Node, OwnTopic, Reason, Theme, Themes
from kg.graph.spelling import name_key
from kg.graph.thesaurus.concepts import Concept, Thesaurus
from kg.library.database import sqlite_address
from kg.library.packing import paper_from_array
from kg.library.paper_names import plain_paper_name, plain_title
from kg.records import Extraction, Relation, replace

FORMAT = 3
_NODE = "SELECT id, label, type, spellings, variant_of, introduced_by, broader, same_as, unnamed"
_PAPER = """SELECT id, paper, facts, byline
             FROM papers JOIN facts USING (row) JOIN bylines USING (row)"""
_RECORD = "SELECT id, paper, NULL, byline FROM papers JOIN bylines USING (row)"
_NO_FACTS = "", Extraction(), (), ()
_author = Decoder(Author).decode
_institution = Decoder(Institution).decode
_facts = Decoder(tuple[str, Extraction, tuple[str, ...], tuple[Relation, ...]]).decode
_byline = Decoder(tuple[tuple[str, ...], ...]).decode
_DIGEST = 8  # bytes
SEPARATOR = "\x1f"


class Snapshot(ColumnSource):
    """Reads a snapshot. Of several nodes for a name, that of the most papers comes first."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            address = sqlite_address(path.resolve(), "mode=ro&immutable=1")
            self._database = sqlite3.connect(address, uri=True, check_same_thread=False)
        except sqlite3.Error as error:
            raise self._unreadable(error) from None
        [(version,)] = self._rows("PRAGMA user_version")
        if version == 1:
            try:
                add_what_it_lacks(self._database)
            except sqlite3.Error as error:
                raise self._unreadable(error) from None
        elif version != FORMAT:
            raise self._unreadable("another version of kg wrote it")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def nodes(self) -> dict[str, Node]:
        return {node.id: node for node in self._nodes("ORDER BY id")}

    def node(self, node_id: str) -> Node:
        for node in self._nodes("WHERE id = ?", node_id):
            return node
        raise KeyError(node_id)

    def other_spellings(self) -> dict[str, tuple[str, ...]]:
        """Returns the spellings of each node that has any besides its label."""
        rows = self._rows("SELECT id, spellings FROM nodes WHERE spellings NOT IN (label, '')")
        return {node: _split(spellings) for node, spellings in rows}

    def variants(self, node_id: str) -> list[Node]:
        """Returns the versions, sizes and subsets directly under a node."""
        return self._nodes("WHERE variant_of = ? ORDER BY papers DESC, id", node_id)

    def narrower(self, node_id: str) -> list[Node]:
        """Returns the nodes directly under a node. `descendants` goes to any depth."""
        where = "WHERE id IN (SELECT node FROM broader WHERE parent = ?) ORDER BY papers DESC, id"
        return self._nodes(where, node_id)

    def descendants(self, node_id: str) -> list[str]:
        """Returns the ids of the nodes under a node at any depth, without loading the hierarchy."""
        query = """WITH RECURSIVE under (id) AS (
                       SELECT ?1
                       UNION SELECT node FROM broader, under WHERE parent = under.id
                       UNION SELECT nodes.id FROM nodes, under WHERE variant_of = under.id)
                   SELECT id FROM under WHERE id != ?1"""
        return [each for (each,) in self._rows(query, node_id)]

    def family(self, node_id: str) -> list[Node]:
        """Returns a node, then everything under it at any depth."""
        members = [self.node(node_id)]
        for member in members:
            members.extend(self.variants(member.id))
        return members

    def count(self, node_id: str) -> int:
        """Returns how many papers name this very node. A family's node may have none."""
        return sum(n for (n,) in self._rows("SELECT papers FROM nodes WHERE id = ?", node_id))

    def reasons(self, node_id: str | None = None) -> list[Reason]:
        where, values = ("WHERE node = ?", [node_id]) if node_id else ("", [])
        rows = self._rows(f"SELECT * FROM reasons {where} ORDER BY node", *values)
        return [
            Reason(node, name, why, tuple(papers), doubt)
            for node, reasons in rows
            for name, why, papers, doubt in decode(reasons)
        ]

    def papers(self) -> Iterator[LinkedPaper]:
        """Yields every paper in order of id, with a few in memory at a time."""
        return self._all_papers(_PAPER)

    def records(self) -> Iterator[LinkedPaper]:
        """Yields the same without label and facts, which a build has not stored until it links."""
        return self._all_papers(_RECORD)

    def paper(self, paper: str | int) -> LinkedPaper:
        """Returns the paper with this id, or with this number in the columns."""
        if isinstance(paper, str):
            found = self._papers("WHERE id = ?", paper)
        else:
            rows = self.paper_rows[paper : paper + 1] if paper >= 0 else ()
            found = [each for row in rows for each in self._papers("WHERE row = ?", row)]
        if not found:
            raise KeyError(paper)
        return found[0]

    @cached_property
    def paper_rows(self) -> "array[int]":
        """Returns for each paper's number the row by which the tables refer to it."""
        return cast("array[int]", self._stored("paper_rows"))

    def paper_digests(self) -> list[bytes]:
        """Returns for each paper, in order of id, bytes that change if anything in it does."""
        return list(map(bytes.__add__, self.facts_digests(), self.byline_digests()))

    def record_digests(self) -> list[bytes]:
        """Returns the same for each `Paper`, which linking and its corrections leave as it is."""
        return self._by_paper("SELECT row, paper FROM versions")

    def facts_digests(self) -> list[bytes]:
        """Returns the same for all but its authors, its institutions and what it cites."""
        return self._by_paper("SELECT row, facts FROM versions")

    def byline_digests(self) -> list[bytes]:
        """Returns the same for all that `records` gives."""
        return self._stored_digests("byline_digests")

    def node_digests(self) -> list[bytes]:
        """Returns the same for each `Node`. The papers that name it are no part of that."""
        row = "json_array(id, label, type, spellings, variant_of, introduced_by, broader, same_as)"
        try:
            return digests_of(self._database, f"{row} || unnamed", "nodes ORDER BY id")
        except sqlite3.Error as error:
            raise self._unreadable(error) from None

    def author_digests(self) -> list[bytes]:
        """Returns the same for each `Author`, apart from its `papers`."""
        return self._stored_digests("author_digests")

    def paper_count(self) -> int:
        return len(self.paper_rows)

    def has_search_index(self) -> bool:
        return bool(self._rows("SELECT 1 FROM sqlite_master WHERE name = 'words'"))

    def paper_numbers(self, node_id: str) -> list[int]:
        rows = self._rows("SELECT paper_rows FROM nodes WHERE id = ?", node_id)
        return self._numbers(rows[0][0]) if rows else []

    def papers_about(self, node_id: str) -> list[LinkedPaper]:
        return [self.paper(number) for number in self.paper_numbers(node_id)]

    def find(self, name: str) -> list[Node]:
        """Returns all nodes with this spelling, id or IRI. `lookup` chooses among them.

        The id that any of a node's names would give leads to it too, as `entity/grpo` does.
        """
        if "entity/" in name:
            id = _entity_id(name)
            if nodes := self._nodes("WHERE id = ?", id) or self._with_key(id):
                return nodes
        nodes = self._with_key(name_key(name))
        # What is typed in lower case may be an abbreviation that ends in a capital S.
        return (
            nodes
            or self._with_key(name_key(name.upper()))
            or self._with_key(name_key(name.lower()))
        )

    def near(self, name: str, limit: int = 5) -> list[Node]:
        key = name_key(name)
        query = "SELECT key, papers FROM names WHERE instr(key, ?) = 1 OR substr(key, -2) = ?"
        query += " OR instr(key, ?)"
        query = f"SELECT * FROM ({query}) WHERE key NOT LIKE 'entity/%'"
        keys = near_keys(key, self._rows(query, key[:2], key[-2:], key), limit) if key else []
        nodes = [self._with_key(other)[0] for other in keys]
        words = name.split()
        if len(words) > 1:  # as "the transformer", or "ImageNet data"
            shorter = [self.find(" ".join(rest)) for rest in (words[:-1], words[1:])]
            nodes[1:1] = [found[0] for found in shorter if found]
        return list(dict.fromkeys(nodes))[:limit]

    def find_papers(self, name: str) -> list[LinkedPaper]:
        """Returns the papers with this id, IRI, given id, DOI, citation key or title."""
        where = "WHERE row IN (SELECT row FROM paper_names WHERE name = ?) ORDER BY id"
        return self._papers(where, plain_paper_name(name))

    def papers_sharing_a_name(self) -> list[LinkedPaper]:
        """Returns the papers that have an id, a citation key or a title in common with another."""
        shared = "SELECT name FROM paper_names GROUP BY name HAVING count(*) > 1"
        return self._papers(f"WHERE row IN (SELECT row FROM paper_names WHERE name IN ({shared}))")

    def search_titles(self, words: str, limit: int) -> list[LinkedPaper]:
        query = """SELECT id FROM paper_names JOIN papers USING (row) WHERE instr(name, ?)
                   GROUP BY id ORDER BY min(name), id LIMIT ?"""
        return [self.paper(id) for (id,) in self._rows(query, plain_title(words), limit)]

    def authors(self) -> Iterator[Author]:
        """Yields every author in order of id, with a few in memory at a time."""
        last = ""
        while authors := self._authors("WHERE id > ? ORDER BY id LIMIT 5000", last):
            yield from authors
            last = authors[-1].id

    def author_ids(self) -> list[str]:
        return [id for (id,) in self._rows("SELECT id FROM authors ORDER BY id")]

    def author(self, author_id: str) -> Author | None:
        return next(iter(self._authors("WHERE id = ?", author_id)), None)

    def authors_under(self, key: str) -> list[Author]:
        """Returns those with this outside IRI, or this plain word as a last or middle name."""
        rows = self._rows("SELECT authors FROM author_names WHERE key = ?", key)
        return list(filter(None, map(self.author, _split(rows[0][0]) if rows else ())))

    def institutions(self, ids: Iterable[str] | None = None) -> list[Institution]:
        """Returns the institutions with these ids, or all."""
        query = "SELECT packed FROM institutions"
        rows = (
            self._rows(f"{query} ORDER BY id")
            if ids is None
            else [row for each in ids for row in self._rows(f"{query} WHERE id = ?", each)]
        )
        return [_institution(text) for (text,) in rows]

    def citing(self, paper_id: str) -> list[int]:
        """Returns the numbers of the papers that cite a paper."""
        rows = self._rows("SELECT paper_rows FROM citations WHERE cited = ?", paper_id)
        return self._numbers(rows[0][0]) if rows else []

    def citations_in_graph(self) -> dict[int, int]:
        """Returns how many of the graph's papers cite each paper, by number, where any does."""
        rows = self._rows("SELECT row, paper_rows FROM citations JOIN papers ON id = cited")
        return {self._number_of[row]: len(array("i", citing)) for row, citing in rows}

    def citation_counts(self) -> list[int | None]:
        """Returns each paper's count of citations, as its records give it."""
        return list(self._stored("citation_counts"))

    def claims(self) -> list[str]:
        """Returns what each paper says that it is, as `evidence.claim` gives it."""
        return list(self._stored("claims"))

    def tally_columns(self) -> columns.TallyColumns:
        return columns.TallyColumns(*self._columns(columns.TallyColumns))

    def digest_columns(self) -> columns.DigestColumns:
        return columns.DigestColumns(*self._columns(columns.DigestColumns))

    def unsure_columns(self) -> columns.UnsureColumns:
        return columns.UnsureColumns(*self._columns(columns.UnsureColumns))

    def themes(self) -> Themes:
        """Returns the one set of themes, which the map, trends, networkx and the exports share."""
        try:
            stored = json.loads(themes_file(self.path).read_bytes())
            return Themes(**stored | {"themes": [Theme(**each) for each in stored["themes"]]})
        except (FileNotFoundError, ValueError):  # the first format, or still being written
            from kg.graph.matrix import EntityMatrix
            from kg.graph.themes.finding import find_themes

            return find_themes(EntityMatrix(self))

    def thesaurus(self) -> Thesaurus:
        """Returns the thesaurus that it was linked with. A concept's id need not be a node's."""
        concepts, generic = self._stored("thesaurus")
        rows = ([tuple(v) if isinstance(v, list) else v for v in row] for row in concepts)
        return Thesaurus((Concept(*cast(Any, row)) for row in rows), generic)

    def own_topics(self) -> list[OwnTopic]:
        return [OwnTopic(**topic) for topic in self._stored("own_topics")]

    def select(self, query: str, *values: object) -> list[Any]:
        """Returns rows of the tables that another module keeps here, as the search index does."""
        return self._rows(query, *values)

    def _by_paper(self, query: str) -> list[Any]:
        return list(map(dict(self._rows(query)).__getitem__, self.paper_rows))

    def _stored_digests(self, name: str) -> list[bytes]:
        data = self._stored(name).tobytes()
        return [data[start : start + _DIGEST] for start in range(0, len(data), _DIGEST)]

    def _encoded(self, name: str) -> tuple[str, Any]:
        [(typecode, data)] = self._rows(COLUMN, name)
        return typecode, data

    @cached_property
    def _number_of(self) -> dict[int, int]:
        return dict(zip(self.paper_rows, count(), strict=False))

    def _numbers(self, paper_rows: bytes) -> list[int]:
        return [self._number_of[row] for row in array("i", paper_rows)]

    def _all_papers(self, query: str) -> Iterator[LinkedPaper]:
        last = ""
        while rows := self._rows(f"{query} WHERE id > ? ORDER BY id LIMIT 500", last):
            yield from starmap(_unpacked, rows)
            last = rows[-1][0]

    def _papers(self, where: str, *values: object) -> list[LinkedPaper]:
        return list(starmap(_unpacked, self._rows(f"{_PAPER} {where}", *values)))

    def _authors(self, where: str, *values: object) -> list[Author]:
        found = self._rows(f"SELECT packed, paper_rows FROM authors {where}", *values)
        return [replace(_author(text), papers=tuple(self._numbers(rows))) for text, rows in found]

    def _with_key(self, key: str) -> list[Node]:
        where = "WHERE id IN (SELECT node FROM names WHERE key = ?) ORDER BY papers DESC, id"
        return self._nodes(where, key)

    def _nodes(self, where: str, *values: object) -> list[Node]:
        rows = self._rows(f"{_NODE} FROM nodes {where}", *values)
        return [
            Node(iri, label, kind, _split(names), family, origin, _split(up), _split(same), bool(u))
            for iri, label, kind, names, family, origin, up, same, u in rows
        ]

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self._database.execute(query, values).fetchall()
        except UnicodeEncodeError:  # bytes on the command line that are no text name nothing
            return []
        except sqlite3.Error as error:
            raise self._unreadable(error) from None

    def _unreadable(self, cause: object) -> KgError:
        return KgError(f"{self.path} cannot be read: {cause}. {remedy(self.path)}")


def digests_of(database: sqlite3.Connection, text: str, rows: str) -> list[bytes]:
    """Returns a digest of an SQL expression for each of some rows."""
    found = database.execute(f"SELECT CAST({text} AS BLOB) FROM {rows}")
    return [blake2b(row, digest_size=_DIGEST).digest() for (row,) in found]


def themes_file(snapshot: Path) -> Path:
    """Returns the file of its themes, which are found while the RDF is being written from it."""
    return snapshot.with_suffix(".themes.json")


def _unpacked(iri: str, paper: str, facts: str | None, byline: str) -> LinkedPaper:
    label, found, nodes, unsure = _facts(facts) if facts else _NO_FACTS
    return LinkedPaper(
        iri, label, paper_from_array(decode(paper)), found, nodes, unsure, *_byline(byline)
    )


def _split(joined: str) -> tuple[str, ...]:
    return tuple(joined.split(SEPARATOR)) if joined else ()


def _entity_id(iri: str) -> str:
    return "entity/" + unquote(iri.rpartition("entity/")[2]).rstrip(">")
