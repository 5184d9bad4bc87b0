"""How well authors are told apart and joined, and how long that takes.

    python -m benchmarks.authors orcids ../shared/formats ../shared/services/replies
    python -m benchmarks.authors initials ../shared/corpus/arxiv/2026-0[12]*
    python -m benchmarks.authors speed ../shared/corpus

`orcids` hides every identifier of the authors, and judges each pair of signatures that both have an
ORCID. `initials` cuts all given names to initials, and counts the joined pairs whose full names
cannot be one person's. The peer is what most tools do: one name, one person.
"""

import argparse
import logging
import time
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations

from kg.graph.iris import paper_id
from kg.graph.records import LinkedPaper
from kg.library.duplicates.merging import merge
from kg.link.people.authors import link_authors, person_name
from kg.link.people.institutions import Institutions
from kg.read.details.iris import ORCID
from kg.read.inputs import read_inputs
from kg.read.person_names import Name, can_be_one, parse_name
from kg.read.records import Record
from kg.records import Extraction, Paper
from kg.workers.machine import less_garbage_collection


def papers_in(inputs: list[str], merged: bool) -> dict[str, Paper]:
    records = (each for each in read_inputs(inputs) if isinstance(each, Record))
    if merged:  # or two copies of a paper would count as a success
        return {each.identity: each.paper for each in merge(records)}
    return {each.paper.id: replace(each.paper, abstract="") for each in records}


def nodes_of(papers: dict[str, Paper]) -> list[str]:
    """Returns the author's node for each signature, in the order of the papers."""
    linked = [LinkedPaper(paper_id(id), "", p, Extraction(), ()) for id, p in papers.items()]
    _, bylines = link_authors(linked, Institutions(papers.values()))
    return [node for byline in bylines for node in byline]


def pairs(labels: list[object]) -> int:
    return sum(n * (n - 1) // 2 for n in Counter(labels).values())


def orcids(papers: dict[str, Paper]) -> None:
    hidden = {
        id: replace(p, authorships=tuple(replace(each, ids=()) for each in p.authorships))
        for id, p in papers.items()
    }
    signatures = [
        (parse_name(name), [i for a in p.authorships[n : n + 1] for i in a.ids if ORCID in i])
        for p in papers.values()
        for n, name in enumerate(p.authors)
        if person_name(name)
    ]
    judged = [n for n, (_, ids) in enumerate(signatures) if len(ids) == 1]
    truth: list[object] = [signatures[n][1][0] for n in judged]
    initials: list[object] = [(name.first[:1], name.last) for name, _ in signatures]
    near = [initials[n] for n in judged]
    namesakes = pairs(near) - pairs(list(zip(near, truth, strict=True)))
    with_authors = sum(bool(paper.authors) for paper in papers.values())
    print(f"{with_authors:,} papers with authors, {len(judged):,} signatures with an ORCID")
    print(f"{pairs(truth)} pairs are one person; {namesakes} are two of one initial and last name")
    for method, nodes in (
        ("kg", nodes_of(hidden)),
        ("same name", [name for name, _ in signatures]),
        ("same initial and last name", initials),
    ):
        found: list[object] = [nodes[n] for n in judged]
        right = pairs(list(zip(found, truth, strict=True)))
        print(f"{method}: joins {pairs(found)} pairs, {right} rightly")


def initials(papers: dict[str, Paper]) -> None:
    full = [name for p in papers.values() for name in map(person_name, p.authors) if name]

    def shortened(paper: Paper) -> Paper:
        names = filter(None, map(person_name, paper.authors))
        return replace(paper, authors=tuple(f"{n.first[:1]}. {n.last}".title() for n in names))

    for method, nodes in (
        ("kg", nodes_of({id: shortened(p) for id, p in papers.items()})),
        ("same name", [f"{name.first[:1]} {name.last}" for name in full]),
    ):
        members: dict[str, Counter[Name]] = defaultdict(Counter)
        for node, name in zip(nodes, full, strict=True):
            members[node][name._replace(middle=())] += 1
        wrong = sum(
            names[a] * names[b]
            for names in members.values()
            for a, b in combinations(names, 2)
            if not can_be_one(a, b)
        )
        joined = pairs(list(nodes))
        print(f"{method}: joins {joined:,} pairs, {wrong / joined:.1%} with other given names")
    print(f"{len(papers):,} papers")


def speed(papers: dict[str, Paper]) -> None:
    for share in (4, 1):
        some = dict(list(papers.items())[::share])
        start = time.process_time()
        nodes = nodes_of(some)
        seconds = time.process_time() - start
        print(f"{len(some):,} papers, {len(nodes):,} signatures: {seconds:.1f} s of CPU")
    names = [name for p in papers.values() for name in p.authors]
    print(f"{len(set(nodes)):,} authors of {len(set(names)):,} names")


if __name__ == "__main__":
    measures = {"orcids": orcids, "initials": initials, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("inputs", nargs="+")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    with less_garbage_collection():  # as in a build
        measures[options.measure](papers_in(options.inputs, merged=options.measure == "orcids"))
