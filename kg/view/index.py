"""The explorer's index: every paper and entity that a page holds, and what is said of them.

Rows are lists rather than objects, as that halves the file; `web/js/data/model.js` reads them.
"""

import re
from array import array
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from kg.graph.paths import DOUBT_COST, HUB_COST, STEP_COSTS
from kg.records import CLAIM_KINDS, ENTITY_TYPES, RELATION_TYPES, ROLES, SENTENCE_KINDS
from kg.view.overview import Overview
from kg.view.periods import Periods, periods_of
from kg.view.scope import Scope
from kg.view.source import Numbers, Source

_PLAIN_LABEL = re.compile(r"[A-Za-z0-9 -]+")


def index_of(source: Source, scope: Scope, overview: Overview, papers: Numbers) -> dict[str, Any]:
    """`papers` are the ones that the page holds, in its order."""
    nodes = _with_families(source, np.union1d(source.naming[papers].indices, overview.nodes))
    periods = periods_of(source.papers.year, source.papers.date)
    of_paper = np.array(periods.of_paper, dtype=int)
    return {
        "types": ENTITY_TYPES,
        "roles": ROLES,
        "relations": RELATION_TYPES,
        "sentenceKinds": SENTENCE_KINDS,
        "claimKinds": sorted(CLAIM_KINDS),
        "costs": {"step": STEP_COSTS, "hub": HUB_COST, "doubt": DOUBT_COST},
        "periods": {
            "unit": periods.unit,
            "labels": periods.labels,
            "starts": periods.starts,
            "papers": np.bincount(of_paper[of_paper >= 0]).tolist(),
        },
        "totals": {
            "papers": len(source.papers.id),
            "entities": len(source.nodes.id),
            "inScope": len(scope.papers),
        },
        "entities": _entity_rows(source, overview, nodes, papers, periods),
        "papers": _paper_rows(source, overview, nodes, papers, periods),
    }


def _with_families(source: Source, nodes: Numbers) -> Numbers:
    held, new = set[int](), set(nodes.tolist())
    while new:
        held |= new
        new = {source.nodes.variant_of[node] for node in new} - held - {-1}
    return np.array(sorted(held), dtype=np.intp)


def _places(held: Numbers, size: int) -> Numbers:
    """Each number's place among those held, or -1. The number -1, for none, also gives -1."""
    places = np.full(size + 1, -1)
    places[held] = np.arange(len(held))
    return places


def _entity_rows(
    source: Source, overview: Overview, nodes: Numbers, papers: Numbers, periods: Periods
) -> list[list[Any]]:
    columns = source.nodes
    node_places = _places(nodes, len(columns.id)).tolist()
    paper_places = _places(papers, len(source.papers.id)).tolist()
    return [
        [
            _short_id(columns.id[node], columns.label[node]),
            columns.label[node],
            ENTITY_TYPES.index(columns.type[node]),
            source.snapshot.node(columns.id[node]).spellings,
            node_places[columns.variant_of[node]],
            paper_places[columns.introduced_by[node]],
            overview.theme_of_node[node],
            alone,
            *([folded] if folded != alone and columns.variant_of[node] < 0 else []),
        ]
        for node, alone, folded in zip(
            nodes.tolist(),
            _elsewhere(source.naming, papers, nodes, periods),
            _elsewhere(source.naming_families, papers, nodes, periods),
            strict=True,
        )
    ]


def _short_id(node_id: str, label: str) -> str:
    """Empty where the page can make the id from the label."""
    made = "entity/" + label.lower().replace(" ", "-")
    return "" if node_id == made and _PLAIN_LABEL.fullmatch(label) else node_id


def _elsewhere(
    naming: csr_array, held: Numbers, nodes: Numbers, periods: Periods
) -> list[list[int]]:
    """Each node's papers that the page lacks, as period, count, period, count..."""
    others = np.setdiff1d(np.arange(len(periods.of_paper)), held)
    cells = (others, np.array(periods.of_paper, dtype=int)[others] + 1)
    shape = (len(periods.of_paper), len(periods.labels) + 1)
    counts = csr_array(naming.T @ csr_array((np.ones(len(others)), cells), shape))[nodes]
    counts.sort_indices()
    flat = np.column_stack([counts.indices - 1, counts.data]).astype(int).ravel().tolist()
    return [flat[start:end] for start, end in pairwise((2 * counts.indptr).tolist())]


def _paper_rows(
    source: Source, overview: Overview, nodes: Numbers, papers: Numbers, periods: Periods
) -> list[list[Any]]:
    columns, roles, relations = source.papers, source.roles, source.relations
    places = _places(nodes, len(source.nodes.id))
    role_fields = [places[np.asarray(roles.node)], roles.role, _percent(roles.confidence)]
    relation_fields = [
        _slots(source, relations.head),
        np.asarray(relations.type) + len(ROLES),
        _slots(source, relations.tail),
        _percent(relations.confidence),
    ]
    return [
        [
            columns.id[paper],
            columns.label[paper],
            columns.year[paper],
            periods.of_paper[paper],
            columns.venue[paper],
            overview.theme_of_paper[paper],
            *facts,
        ]
        for paper, *facts in zip(
            papers.tolist(),
            _by_paper(roles.paper, role_fields, papers),
            _by_paper(relations.paper, relation_fields, papers),
            strict=True,
        )
    ]


def _slots(source: Source, ends: "array[int]") -> Numbers:
    """Where each relation's end stands among its paper's entities."""
    size, roles = len(source.nodes.id), source.roles
    stating = np.asarray(source.relations.paper, dtype=np.int64)
    keys = np.asarray(roles.paper, dtype=np.int64) * size + roles.node
    order = np.argsort(keys)
    rows = order[np.searchsorted(keys, stating * size + ends, sorter=order)]
    return np.asarray(rows - np.searchsorted(roles.paper, stating))


def _by_paper(owners: "array[int]", fields: list[Any], papers: Numbers) -> list[list[int]]:
    """The fields of each paper's rows, as one flat list."""
    table = np.column_stack(fields)
    starts, ends = (np.searchsorted(owners, papers + step).tolist() for step in (0, 1))
    return [table[start:end].ravel().tolist() for start, end in zip(starts, ends, strict=True)]


def _percent(confidences: "array[float]") -> Numbers:
    return np.asarray(np.round(np.asarray(confidences) * 100), dtype=np.intp)
