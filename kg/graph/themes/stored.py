"""The one set of themes, which the map, trends, networkx and the exports all read."""

from kg.graph.records import Themes
from kg.graph.snapshot import Snapshot


def themes_of(snapshot: Snapshot) -> Themes:
    """Returns the themes that the snapshot holds, or finds them if it holds none yet."""
    if stored := snapshot.themes():
        return stored
    from kg.graph.matrix import GraphArrays
    from kg.graph.themes.finding import find_themes

    return find_themes(GraphArrays(snapshot))
