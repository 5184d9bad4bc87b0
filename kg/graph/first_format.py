"""Reads a snapshot of release 0.1.0, so that its graph still answers before its next build.

Temporary views and tables stand in front of the stored ones. It has no hierarchy but its families,
no people, and no search index.
"""

import json
import sqlite3
from dataclasses import fields

from kg.graph.columns import RelationColumns

_VIEWS = """
    CREATE TEMP VIEW nodes AS
        SELECT *, coalesce(variant_of, '') AS broader, '' AS same_as, 0 AS unnamed FROM main.nodes;
    CREATE TEMP VIEW broader AS SELECT variant_of AS parent, id AS node FROM main.nodes;
    CREATE TEMP VIEW papers AS
        SELECT number, id, substr(packed, 1, length(packed) - 1) || ',[]]' AS packed
        FROM main.papers;
    CREATE TEMP TABLE added (name, typecode, data);
    CREATE TEMP VIEW columns AS SELECT * FROM main.columns UNION ALL SELECT * FROM added;
    CREATE TEMP TABLE authors (number, id, packed);
    CREATE TEMP TABLE author_names (key, numbers);
    CREATE TEMP TABLE institutions (id, packed);
    CREATE TEMP TABLE citations (cited, citing);
"""


def add_what_it_lacks(database: sqlite3.Connection) -> None:
    query = "SELECT data FROM columns WHERE name = 'NodeColumns.variant_of'"
    families = json.loads(database.execute(query).fetchone()[0])
    added: dict[str, object] = {
        "NodeColumns.broader": [[family] * (family >= 0) for family in families],
        "NodeColumns.unnamed": [False] * len(families),
        "thesaurus": [[], []],
        "own_topics": [],
        "themes": None,
    }
    added |= {f"UnsureColumns.{field.name}": [] for field in fields(RelationColumns)}
    database.executescript(_VIEWS)
    rows = [(name, json.dumps(value)) for name, value in added.items()]
    database.executemany("INSERT INTO added VALUES (?, '', ?)", rows)
