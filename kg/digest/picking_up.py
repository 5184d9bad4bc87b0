"""The names that recent papers have more often than earlier ones, each with its sentences."""

from kg.answers.records import Reader, Role, listing
from kg.digest.records import PickingUp
from kg.graph.arrays import Mask
from kg.trends.corpus import Corpus
from kg.trends.findings.contrast import Difference
from kg.trends.findings.lately import rises
from kg.trends.options import Options
from kg.trends.selection import Selection
from kg.trends.sides import Side


def picking_up(
    graph: Reader, corpus: Corpus, earlier: Mask, recent: Mask, limit: int
) -> list[PickingUp]:
    """Returns the rises, the sure ones first."""

    def record(rise: Difference) -> PickingUp:
        node = graph.node(rise.group.id)

        def role(paper: int) -> Role:
            linked = graph.paper(paper)
            return graph.role(linked, linked.nodes.index(node.id))

        return {
            "entity": graph.entity(node),
            "papers": listing(rise.group.papers[recent[rise.group.papers]].tolist(), limit, role),
            "recent": rise.totals[1],
            "before": rise.counts[0],
            "earlier": rise.totals[0],
            "q": rise.q,
            "sure": rise.more_in is not None,
        }

    found = rises(Selection(corpus, Options()), Side("earlier", earlier), Side("recent", recent))
    return list(map(record, found.differences)) if found else []
