"""Finds the themes of a snapshot, and stores them beside it."""

import json
from dataclasses import asdict
from pathlib import Path

from kg.graph.column_source import ColumnSource
from kg.graph.snapshot import themes_file


def write_themes(path: Path, columns: ColumnSource) -> None:
    from kg.graph.matrix import EntityMatrix  # a large build leaves scipy to its workers
    from kg.graph.themes.finding import find_themes

    themes = find_themes(EntityMatrix(columns))
    stored = {"of_node": list(themes.of_node), "of_paper": list(themes.of_paper)}
    text = json.dumps(stored | {"themes": list(map(asdict, themes.themes))}, separators=(",", ":"))
    themes_file(path).write_text(text, encoding="ascii")
