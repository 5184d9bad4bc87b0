"""The names that recent papers have more often than earlier ones, each with its sentences."""

import numpy as np

from kg.answers.records import Reader, Role, listing
from kg.digest.novelty import Novelty
from kg.digest.records import PickingUp
from kg.graph.arrays import Mask
from kg.trends.corpus import Corpus
from kg.trends.findings.news import find_news
from kg.trends.options import Options
from kg.trends.selection import Selection
from kg.trends.series import Group
from kg.trends.sides import Side


def picking_up(
    graph: Reader, corpus: Corpus, novelty: Novelty, earlier: Mask, recent: Mask, limit: int
) -> list[PickingUp]:
    """Returns what passes the test of `kg trends --since`, then new names that two papers have."""
    totals = int((earlier & corpus.was_read).sum()), int((recent & corpus.was_read).sum())
    if not all(totals):
        return []

    def record(group: Group, before: int, totals: tuple[int, int], q: float | None) -> PickingUp:
        node = graph.node(group.id)

        def role(paper: int) -> Role:
            linked = graph.paper(paper)
            return graph.role(linked, linked.nodes.index(node.id))

        return {
            "entity": graph.entity(node),
            "papers": listing(group.papers[recent[group.papers]].tolist(), limit, role),
            "recent": totals[1],
            "before": before,
            "earlier": totals[0],
            "q": q,
        }

    news = find_news(Selection(corpus, Options()), Side("earlier", earlier), Side("recent", recent))
    found = {
        each.group.id: record(each.group, each.counts[0], each.totals, each.q)
        for each in (news.contrast.differences if news.contrast else ())
        if each.more_in == "recent"
    }
    for group in (new.group for new in news.first_seen):
        if np.size(group.papers) > 1 and novelty.is_unseen(group.label, group.id):
            found.setdefault(group.id, record(group, 0, totals, None))
    return list(found.values())
