"""The explorer's index: every paper and entity that a page holds, and what is said of them.

Rows are lists rather than objects, as that halves the file; `web/js/data/model.js` reads them.
"""

import re
from array import array
from collections import defaultdict
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from kg.graph.arrays import Ints, distinct
from kg.graph.dates import period_starts
from kg.graph.matrix import GraphArrays
from kg.graph.paths import DOUBT_COST, HUB_COST, STEP_COSTS
from kg.graph.periods import Timeline
from kg.graph.spelling import name_key
from kg.records import CLAIM_KINDS, ENTITY_TYPES, RELATION_TYPES, ROLES, SENTENCE_KINDS
from kg.reuse import reusing
from kg.view.likeness import likeness_of
from kg.view.overview import Overview
from kg.view.references import yielded_keys
from kg.view.scope import Scope
from kg.view.topics import hierarchy_rows

_PLAIN_LABEL = re.compile(r"[A-Za-z0-9 -]+")


def index_of(graph: GraphArrays, scope: Scope, overview: Overview, papers: Ints) -> dict[str, Any]:
    """Returns the index of a page that holds these papers, in this order."""
    nodes = distinct(np.append(graph.named()[papers].indices, overview.nodes))
    nodes = distinct(graph.lineage[nodes].indices)
    periods, of_paper = _periods(graph)
    places = {node: place for place, node in enumerate(nodes.tolist())}
    return {
        "types": ENTITY_TYPES,
        "roles": ROLES,
        "relations": RELATION_TYPES,
        "sentenceKinds": SENTENCE_KINDS,
        "claimKinds": sorted(CLAIM_KINDS),
        "costs": {"step": STEP_COSTS, "hub": HUB_COST, "doubt": DOUBT_COST},
        "periods": periods,
        "totals": {
            "papers": len(graph),
            "entities": graph.nodes.unnamed.count(False),
            "inScope": len(scope.papers),
        },
        "entities": _entity_rows(graph, overview, nodes, papers, of_paper),
        "papers": _paper_rows(graph, overview, nodes, papers, of_paper),
        "yieldedKeys": yielded_keys(graph.snapshot, [graph.papers.id[n] for n in papers.tolist()]),
        "aliases": _alias_rows(graph, places),
        "hierarchy": hierarchy_rows(graph, places),
        "likeness": likeness_of(graph, nodes),
    }


def _alias_rows(graph: GraphArrays, places: dict[int, int]) -> list[list[Any]]:
    """Returns an entity's place, another name of it, and how many papers mean it by that name.

    As in `kg.graph.lookup`, one paper's stray alias must not get the weight of a hub.
    """
    by_id = {graph.nodes.id[node]: place for node, place in places.items()}
    papers: dict[tuple[int, str], set[str]] = defaultdict(set)
    spellings, key_of = {}, reusing(graph.memo, name_key)
    for reason in graph.snapshot.reasons():
        if reason.node in by_id:
            alias = by_id[reason.node], key_of(reason.spelling)
            papers[alias].update(reason.papers)
            spellings[alias] = reason.spelling
    return [[alias[0], spellings[alias], len(found)] for alias, found in papers.items() if found]


def _periods(graph: GraphArrays) -> tuple[dict[str, Any], Ints]:
    """Returns the periods of `kg trends`, and each paper's place among their starts, or -1.

    A paper that no share counts still has a date, so its start comes after those with a label.
    """
    read, unread = graph.was_read, ~graph.was_read
    counted = Timeline.of(graph.dates.of(read))
    others = Timeline.of(graph.dates.of(unread), counted.unit if len(counted) else None)
    of_paper = np.empty(len(graph), dtype=np.int64)
    of_paper[read] = counted.of_paper
    of_paper[unread] = np.where(others.of_paper >= 0, others.of_paper + len(counted), -1)
    starts = period_starts(np.append(counted.times, others.times), others.unit)
    return {
        "unit": others.unit,
        "labels": counted.labels,
        "papers": counted.totals.tolist(),
        "thin": counted.thin.tolist(),
        "starts": starts.round(3).tolist(),  # in years
    }, of_paper


def _places(held: Ints, size: int) -> Ints:
    """Returns each number's place among those held, or -1. The number -1 also gives -1."""
    places = np.full(size + 1, -1)
    places[held] = np.arange(len(held))
    return places


def _entity_rows(
    graph: GraphArrays, overview: Overview, nodes: Ints, papers: Ints, of_paper: Ints
) -> list[list[Any]]:
    columns, spellings = graph.nodes, graph.snapshot.other_spellings()
    node_places = _places(nodes, len(columns.id)).tolist()
    paper_places = _places(papers, len(graph)).tolist()
    return [
        [
            _short_id(columns.id[node], columns.label[node]),
            columns.label[node],
            ENTITY_TYPES.index(columns.type[node]),
            spellings.get(columns.id[node], ()),
            node_places[columns.variant_of[node]],
            paper_places[columns.introduced_by[node]],
            overview.themes.of_node[node],
            alone,
            *([folded] if folded != alone else []),
        ]
        for node, alone, folded in zip(
            nodes.tolist(),
            _elsewhere(graph.named(), papers, nodes, of_paper),
            _elsewhere(graph.named(families=True), papers, nodes, of_paper),
            strict=True,
        )
    ]


def _short_id(node_id: str, label: str) -> str:
    """Returns the id, or nothing where the page can make it from the label."""
    made = "entity/" + label.lower().replace(" ", "-")
    return "" if node_id == made and _PLAIN_LABEL.fullmatch(label) else node_id


def _elsewhere(naming: csr_array, held: Ints, nodes: Ints, of_paper: Ints) -> list[list[int]]:
    """Returns each node's papers that the page lacks, as period, count, period, count..."""
    others = np.setdiff1d(np.arange(len(of_paper)), held, assume_unique=True)
    cells = (others, of_paper[others] + 1)
    shape = (len(of_paper), int(of_paper.max(initial=-1)) + 2)
    counts = csr_array(naming.T @ csr_array((np.ones(len(others)), cells), shape))[nodes]
    counts.sort_indices()
    flat = np.column_stack([counts.indices - 1, counts.data]).astype(int).ravel().tolist()
    return [flat[start:end] for start, end in pairwise((2 * counts.indptr).tolist())]


def _paper_rows(
    graph: GraphArrays, overview: Overview, nodes: Ints, papers: Ints, of_paper: Ints
) -> list[list[Any]]:
    columns, roles, relations = graph.papers, graph.roles, graph.relations
    places = _places(nodes, len(graph.nodes.id))
    role_fields = [places[np.asarray(roles.node)], roles.role, _percent(roles.confidence)]
    relation_fields = [
        _slots(graph, relations.head),
        np.asarray(relations.type) + len(ROLES),
        _slots(graph, relations.tail),
        _percent(relations.confidence),
    ]
    return [
        [
            columns.id[paper],
            columns.label[paper],
            columns.year[paper],
            int(of_paper[paper]),
            columns.venue[paper],
            overview.themes.of_paper[paper],
            *facts,
        ]
        for paper, *facts in zip(
            papers.tolist(),
            _by_paper(roles.paper, role_fields, papers),
            _by_paper(relations.paper, relation_fields, papers),
            strict=True,
        )
    ]


def _slots(graph: GraphArrays, ends: "array[int]") -> Ints:
    """Returns where each relation's end stands among its paper's entities."""
    size, roles = len(graph.nodes.id), graph.roles
    stating = np.asarray(graph.relations.paper, dtype=np.int64)
    keys = np.asarray(roles.paper, dtype=np.int64) * size + roles.node
    order = np.argsort(keys)
    rows = order[np.searchsorted(keys, stating * size + ends, sorter=order)]
    return np.asarray(rows - np.searchsorted(roles.paper, stating))


def _by_paper(owners: "array[int]", fields: list[Any], papers: Ints) -> list[list[int]]:
    """Returns the fields of each paper's rows, as one flat list."""
    table = np.column_stack(fields)
    starts, ends = (np.searchsorted(owners, papers + step).tolist() for step in (0, 1))
    return [table[start:end].ravel().tolist() for start, end in zip(starts, ends, strict=True)]


def _percent(confidences: "array[float]") -> Ints:
    return np.asarray(np.round(np.asarray(confidences) * 100), dtype=np.intp)
