"""What a reader can look up in the report, and by which names."""

from collections.abc import Sequence

import numpy as np

from kg.graph.arrays import column
from kg.graph.snapshot import Snapshot
from kg.trends.page.parts import Contents, Headline
from kg.trends.series import Group
from kg.trends.study import Study
from kg.trends.tables import Line, trend_line

MOST_ENTITIES = 50_000


def lookup_lines(study: Study, contents: Contents) -> list[Line]:
    """Returns the commonest entities, tested or not, and the page's other groups, by size."""
    if not contents.trends:
        return []
    tested = {trend.series.id: trend for trend in contents.trends}
    nodes, lines = study.nodes_with(1), []
    commonest = np.argsort(-np.diff(study.named.indptr)[nodes], kind="stable")[:MOST_ENTITIES]
    untested = {"verdict": "not tested"}
    for node in nodes[commonest].tolist():
        group = Group(*study.corpus.describe(node), study.papers[column(study.named, node)])
        lines.append(trend_line(tested[group.id]) if group.id in tested else Line(group, untested))
    lines += contents.others
    held = {line.group.id for line in lines}
    leading = {group.id: group for headline in contents.headlines for group in headline.groups}
    lines += [Line(group, untested) for group in leading.values() if group.id not in held]
    return sorted(lines, key=lambda line: -len(line.group.papers))


def other_names(
    snapshot: Snapshot, lines: Sequence[Line], headlines: Sequence[Headline]
) -> list[list[str]]:
    """Returns for each line the names by which a command finds its node, and its headlines.

    One paper's stray alias is left out where the thesaurus gives it to another node of the graph.
    """
    nodes, thesaurus = snapshot.nodes(), snapshot.thesaurus()
    concepts = thesaurus.concepts | {f"topic:{c.label}": c for c in thesaurus.concepts.values()}
    titles = [(group.id, headline.title) for headline in headlines for group in headline.groups]

    def means(name: str, node: str) -> bool:
        meant = [concept.id for concept in thesaurus.find(name) if concept.id in nodes]
        return not meant or node in meant

    found = []
    for group in (line.group for line in lines):
        spellings = nodes[group.id].spellings if group.id in nodes else ()
        names = {name for name in spellings if name != group.label and means(name, group.id)}
        names.update(concepts[group.id].names if group.id in concepts else ())
        names.update(title for about, title in titles if about == group.id)
        found.append(sorted(names - {group.label}))
    return found
