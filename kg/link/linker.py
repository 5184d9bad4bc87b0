"""From the extractions of single papers to one graph."""

from collections.abc import Iterable, Iterator, Sequence

from kg.graph.iris import paper_id
from kg.graph.records import Graph, LinkedPaper, Node, OwnTopic, Reason
from kg.graph.thesaurus.concepts import NO_THESAURUS, Thesaurus
from kg.link.corrections.concepts import corrected_thesaurus
from kg.link.corrections.corrector import Corrector
from kg.link.corrections.rules import Corrections
from kg.link.drafts import DraftNode
from kg.link.floors import sure_entities, sure_facts
from kg.link.hierarchy.broader import link_broader
from kg.link.hierarchy.families import link_families, with_variants
from kg.link.ids import assign_ids
from kg.link.names.expansion import spell_out
from kg.link.names.generic import without_generic
from kg.link.names.known import KnownNames, known_names
from kg.link.names.lexicon import Lexicon
from kg.link.names.occurrences import Document, collect_occurrences, grouped
from kg.link.names.vectors import PaperVectors
from kg.link.people import with_people_and_citations
from kg.link.reindex import merged
from kg.link.senses.resolution import resolve_senses
from kg.link.synonyms.joining import join_wordings
from kg.link.titles import paper_label
from kg.records import Extraction, Paper


def link(
    papers: Iterable[tuple[str, Paper, Extraction]],
    corrections: Corrections = (),
    min_confidence: float | None = None,
    thesaurus: Thesaurus = NO_THESAURUS,
) -> Graph:
    """Returns the graph of papers given with their identities. Their order changes nothing."""
    thesaurus, warnings = corrected_thesaurus(thesaurus, corrections)
    lexicon, known = Lexicon(), known_names(thesaurus)
    documents = [
        Document(paper_id(identity), paper, sure_entities(extraction, min_confidence))
        for identity, paper, extraction in papers
    ]
    documents.sort(key=lambda document: document.id)
    for document in documents:
        document.extraction = without_generic(document.extraction, known, lexicon)
    corrector = Corrector(corrections, documents, lexicon)
    corrector.add_entities()
    nodes = corrector.correct(_draft_nodes(documents, lexicon, known))
    implied = link_families(nodes, known, lexicon)
    corrector.correct_implied(implied)
    corrector.separate_families()
    nodes += with_variants(implied, nodes)
    nodes += link_broader(nodes, known, lexicon, corrector.successors)
    corrector.identify_unnamed(nodes)
    assign_ids(nodes, thesaurus)
    nodes.sort(key=lambda node: node.id)
    node_of = {o: node.id for node in nodes for o in node.occurrences}
    linked = []
    for document in documents:
        named = [node_of.get(o) for o in document.occurrences]
        extraction, ids = merged(document.extraction, named)
        label = paper_label(document.paper, extraction)
        sure, unsure = sure_facts(extraction, min_confidence)
        linked.append(LinkedPaper(document.id, label, document.paper, sure, ids, unsure))
    reasons = [reason for node in nodes for reason in _reasons(node)]
    finished = {node.id: node for node in _finished(nodes)}
    topics = [OwnTopic(r.label, r.name, r.words) for r in corrections if r.kind == "topic"]
    graph = Graph(finished, linked, reasons, warnings + corrector.warnings, thesaurus, topics)
    return with_people_and_citations(graph)


def _draft_nodes(
    documents: Sequence[Document], lexicon: Lexicon, known: KnownNames
) -> list[DraftNode]:
    occurrences = collect_occurrences(documents, lexicon)
    spell_out(occurrences, lexicon, known)
    vectors = PaperVectors(documents)
    resolve_senses(occurrences, join_wordings(occurrences, known, vectors), known, vectors)
    groups = grouped((o.node_key, o) for o in occurrences)
    return [DraftNode.of(members, lexicon, known.concept(key)) for key, members in groups.items()]


def _finished(nodes: Sequence[DraftNode]) -> Iterator[Node]:
    linked_by = {o.name.key for node in nodes for o in node.occurrences}
    for node in nodes:
        origin = node.origin()
        yield Node(
            node.id,
            node.label,
            node.type,
            node.spellings(linked_by),
            node.family.id if node.family else None,
            origin.id if origin else None,
            tuple(sorted(parent.id for parent in node.broader)),
            tuple(dict.fromkeys(node.same_as)),
            node.unnamed,
        )


def _reasons(node: DraftNode) -> Iterator[Reason]:
    if len(node.occurrences) == 1 and not (node.occurrences[0].shorts or node.occurrences[0].why):
        return
    found: dict[tuple[str, str, bool], tuple[str, dict[str, None], list[float]]] = {}
    for occurrence in node.occurrences:
        steps = [(s, "defined in the paper as an abbreviation", 0.0) for s in occurrence.shorts]
        steps += [(name, "the paper gives it as another name", 0.0) for name in occurrence.others]
        if occurrence.why:
            steps.append((occurrence.name, occurrence.why, occurrence.doubt))
        for name, why, doubt in steps:
            entry = found.setdefault((name.key, why, doubt >= 0.5), (name.text, {}, []))
            entry[1][occurrence.document.id] = None
            entry[2].append(doubt)
    for (_, why, _), (spelling, papers, doubts) in found.items():
        yield Reason(node.id, spelling, why, tuple(papers), round(sum(doubts) / len(doubts), 2))
