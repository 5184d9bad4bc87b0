"""From the extractions of single papers to one graph.

A node is worked out from its papers only if a change touches it. Any other comes with the traits
that the last build noted. The same steps place them all, so the graph is that of a first build.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from operator import attrgetter

from kg.graph.iris import paper_id
from kg.graph.records import Graph, LinkedPaper, Node, OwnTopic, Reason
from kg.graph.thesaurus.concepts import NO_THESAURUS, Thesaurus
from kg.link.corrections.concepts import corrected_thesaurus
from kg.link.corrections.corrector import Corrector
from kg.link.corrections.rules import Corrections
from kg.link.drafts import DraftNode
from kg.link.floors import sure_entities, sure_facts
from kg.link.grouping import Grouping
from kg.link.hierarchy.broader import link_broader
from kg.link.hierarchy.families import link_families, with_variants
from kg.link.ids import assign_ids
from kg.link.margins import with_own_baselines
from kg.link.names.documents import Document, Extracted
from kg.link.names.generic import without_generic
from kg.link.names.known import KnownNames, known_names
from kg.link.names.lexicon import Lexicon
from kg.link.people import with_people_and_citations
from kg.link.reindex import merged
from kg.link.titles import paper_label
from kg.records import Extraction, Paper
from kg.reuse import Deferred, Memo, Memos, digest


def link(
    papers: Iterable[tuple[str, Paper, Extraction]],
    corrections: Corrections = (),
    min_confidence: float | None = None,
    thesaurus: Thesaurus = NO_THESAURUS,
) -> Graph:
    """Returns the whole graph of papers given with their identities, in memory."""
    # Nothing is kept for a later build, so any digest that differs between papers will do.
    extracted = [Deferred.of(paper_id(id), digest(id), (p, found)) for id, p, found in papers]
    graph, linked = link_entities(extracted, corrections, min_confidence, thesaurus, Memos())
    return with_people_and_citations(replace(graph, papers=[each.load() for each in linked]))


def prepare_to_link(thesaurus: Thesaurus, memos: Memos) -> None:
    """Does beforehand what needs no paper. It only saves `link_entities` time."""
    _ = known_names(thesaurus).digest
    memos.read_ahead("notes", "names", "nodes")


def link_entities(
    papers: Iterable[Extracted],
    corrections: Corrections,
    min_confidence: float | None,
    thesaurus: Thesaurus,
    memos: Memos,
) -> tuple[Graph, list[Deferred[LinkedPaper]]]:
    """Returns the graph without people, and apart from it the papers. Order changes nothing."""
    thesaurus, warnings = corrected_thesaurus(thesaurus, corrections)
    with memos.using("notes") as notes, memos.using("names") as names, memos.using("nodes") as memo:
        lexicon, known = Lexicon(names), known_names(thesaurus)
        documents = _documents(papers, min_confidence, known, lexicon, notes)
        corrector = Corrector(corrections, documents, lexicon)
        corrector.add_entities()
        grouping = Grouping(documents, lexicon, known, notes)
        for each in (notes, names, memo) if grouping.is_as_before else ():
            each.keep()
        drafts = [DraftNode.of_group(*group, lexicon, memo) for group in grouping]
        nodes = _placed(corrector.correct(drafts), corrector, lexicon, known, memo)
        finished = {node.id: node for node in _finished(nodes, lexicon)}
    named = _named(documents, grouping, drafts, corrector)
    linked = [_deferred(*pair, min_confidence) for pair in zip(documents, named, strict=True)]
    reasons = [Reason(node.id, *step) for node in nodes for step in node.traits.reasons]
    topics = [OwnTopic(r.label, r.name, r.words) for r in corrections if r.kind == "topic"]
    return Graph(finished, (), reasons, warnings + corrector.warnings, thesaurus, topics), linked


def _documents(
    papers: Iterable[Extracted],
    least: float | None,
    known: KnownNames,
    lexicon: Lexicon,
    notes: Memo,
) -> list[Document]:
    """Returns the papers in order of id, without unsure entities and generic words."""

    def load(source: Extracted) -> tuple[Paper, Extraction]:
        paper, extraction = source.load()
        return paper, without_generic(sure_entities(extraction, least), known, lexicon)

    sieve = digest(least, sorted(known.generic), sorted(known.symbols))
    return [
        Document(Deferred(each.id, digest(each.id, each.digest, sieve), partial(load, each)), notes)
        for each in sorted(papers, key=lambda each: each.id)
    ]


def _placed(
    nodes: list[DraftNode], corrector: Corrector, lexicon: Lexicon, known: KnownNames, memo: Memo
) -> list[DraftNode]:
    """Returns the nodes with the families and concepts above them, in order of id."""
    implied = link_families(nodes, known, lexicon, memo)
    corrector.correct_implied(implied)
    corrector.separate_families()
    nodes += with_variants(implied, nodes)
    nodes += link_broader(nodes, known, lexicon, corrector.successors, memo)
    corrector.identify_unnamed(nodes)
    assign_ids(nodes, known.thesaurus, memo)
    return sorted(nodes, key=attrgetter("id"))


def _finished(nodes: Sequence[DraftNode], lexicon: Lexicon) -> Iterator[Node]:
    linked_by = {key for node in nodes for key in node.traits.linked_by}
    for node in nodes:
        yield Node(
            node.id,
            node.label,
            node.type,
            node.spellings(linked_by, lexicon),
            node.family.id if node.family else None,
            node.traits.origin,
            tuple(sorted([parent.id for parent in node.broader])) if node.broader else (),
            node.same_as and tuple(dict.fromkeys(node.same_as)),
            node.unnamed,
        )


def _named(
    documents: Sequence[Document],
    grouping: Grouping,
    drafts: Sequence[DraftNode],
    corrector: Corrector,
) -> list[list[str | None]]:
    """Returns for each entity of each paper the id of its node, or None if a rule dropped it."""
    ids = grouping.spread([None if node in corrector.touched else node.id for node in drafts])
    named = {d: ids[a:b] for d, (a, b) in zip(documents, pairwise(grouping.starts), strict=True)}
    for node in corrector.touched:
        for occurrence in node.occurrences:
            named[occurrence.document][occurrence.place] = node.id
    return list(named.values())


def _deferred(
    document: Document, named: list[str | None], least: float | None
) -> Deferred[LinkedPaper]:
    def load() -> LinkedPaper:
        extraction, ids = merged(document.as_revised(), named)
        label = paper_label(document.paper, extraction)
        sure, unsure = sure_facts(with_own_baselines(extraction, document.paper.abstract), least)
        return LinkedPaper(document.id, label, document.paper, sure, ids, unsure)

    made_from = digest(document.stamp, named, document.corrected, document.dropped)
    return Deferred(document.id, made_from, load)
