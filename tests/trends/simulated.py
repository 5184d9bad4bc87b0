"""Seeded fields of papers in which the truth is known."""

from itertools import count

import numpy as np
from scipy.sparse import csc_array

from kg.graph.records import Graph, LinkedPaper, Node
from kg.graph.snapshot import Snapshot
from kg.graph.storing.whole import write_snapshot
from kg.records import Entity, Extraction, Mention, Paper, Sentence, replace
from kg.trends.corpus import Corpus
from kg.trends.statistics.cells import Cells

YEARS = range(2012, 2020)
BACKGROUND = {f"steady {n}": 0.01 + n / 400 for n in range(25)}
_numbers = count()


def paper(*names, **fields):
    """A name is a string, or (name, role) or (name, role, type)."""
    number, text, entities = next(_numbers), "We study", []
    for given in names:
        name, *rest = (given,) if isinstance(given, str) else given
        role, kind = (*rest, *("uses", "Method")[len(rest) :])
        mention = Mention("abstract", len(text) + 1, len(text) + 1 + len(name))
        entities.append(Entity((name,), kind, role, (mention,)))
        text += f" {name},"
    text += f" as case {number}."
    record = Paper(f"p{number:06}", f"Paper {number}", text)
    sentences = (Sentence(0, len(text), "contribution"),)
    return replace(record, **fields), Extraction(sentences, tuple(entities))


def field(chances, sizes=150, *, periods=YEARS, seed=0, **fields):
    """Each chance and size is one number, or one for each period. A period is a year or a date."""
    random, names = np.random.default_rng(seed), list(chances)
    table = np.array([np.broadcast_to(chances[name], len(periods)) for name in names]).T
    papers = []
    for period, row, size in zip(periods, table, np.broadcast_to(sizes, len(periods)), strict=True):
        when = {"year": int(str(period)[:4]), "date": period if isinstance(period, str) else ""}
        for named in random.random((size, len(names))) < row:
            papers.append(paper(*(names[n] for n in np.flatnonzero(named)), **when, **fields))
    return papers


def ramp(first, last):
    return np.linspace(first, last, len(YEARS))


def snapshot_of(papers, path, families=None, arrivals=None):
    """Each name is a node of its own, so that no test here depends on the linker."""
    families = families or {}
    nodes = {name: Node(_id(name), name, "Model") for name in families.values()}
    linked = []
    for record, extraction in sorted(papers, key=lambda pair: pair[0].id):
        names = [entity.names[0] for entity in extraction.entities]
        address = f"paper/{record.id}"
        linked.append(LinkedPaper(address, record.title, record, extraction, (*map(_id, names),)))
        for name, entity in zip(names, extraction.entities, strict=True):
            if name not in nodes or entity.role == "introduces":
                origin = address if entity.role == "introduces" else None
                nodes[name] = Node(_id(name), name, entity.type, introduced_by=origin)
    for name, family in families.items():
        nodes[name] = replace(nodes[name], variant_of=_id(family), broader=(_id(family),))
    by_id = {node.id: node for node in sorted(nodes.values(), key=lambda node: node.id)}
    write_snapshot(Graph(by_id, linked), path, arrivals)
    return Snapshot(path)


def corpus_of(papers, path, **more):
    return Corpus(snapshot_of(papers, path, **more))


def cells_of(counts, totals):
    """From entities by strata by periods, and strata by periods."""
    totals = np.asarray(totals)
    stratum, period = np.nonzero(totals)
    matrix = csc_array(np.asarray(counts, dtype=float)[:, stratum, period]).tocsr()
    return Cells(stratum, period, totals[stratum, period].astype(float), matrix, totals.shape[1])


def _id(name):
    return "entity/" + name.encode().hex()
