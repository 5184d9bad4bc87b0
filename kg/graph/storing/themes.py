"""Finds the themes of a snapshot, and stores them beside it."""

import json
from dataclasses import asdict
from pathlib import Path

from kg.graph.snapshot import Snapshot, themes_file


def write_themes(path: Path) -> None:
    from kg.graph.matrix import GraphArrays  # a large build leaves scipy to its workers
    from kg.graph.themes.finding import find_themes

    with Snapshot(path) as snapshot:
        themes = find_themes(GraphArrays(snapshot))
    stored = {"of_node": list(themes.of_node), "of_paper": list(themes.of_paper)}
    text = json.dumps(stored | {"themes": list(map(asdict, themes.themes))}, separators=(",", ":"))
    themes_file(path).write_text(text, encoding="ascii")
