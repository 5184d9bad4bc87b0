"""From the extractions of single papers to one graph."""

from collections.abc import Iterable, Iterator, Sequence

from kg.graph.iris import paper_id
from kg.graph.records import Graph, LinkedPaper, Node, Reason
from kg.link.corrections.amend import Amender
from kg.link.corrections.rules import Corrections
from kg.link.families import link_families, with_variants
from kg.link.ids import assign_ids
from kg.link.names.context import Contexts
from kg.link.names.expansion import spell_out
from kg.link.names.lexicon import Lexicon
from kg.link.names.uses import Source, collect_uses, grouped
from kg.link.reindex import confident, merged
from kg.link.senses.initialisms import resolve_initialisms
from kg.link.senses.resolution import resolve_senses
from kg.link.synonyms.joining import join_wordings
from kg.link.things import Thing
from kg.link.titles import paper_label
from kg.records import Extraction, Paper


def link(
    papers: Iterable[tuple[str, Paper, Extraction]],
    corrections: Corrections = (),
    min_confidence: float = 0.0,
) -> Graph:
    """The graph of papers given with their identities. Their order changes nothing."""
    sources = [
        Source(paper_id(identity), paper, confident(extraction, min_confidence))
        for identity, paper, extraction in papers
    ]
    sources.sort(key=lambda source: source.id)
    lexicon = Lexicon()
    amender = Amender(corrections, sources, lexicon)
    amender.add_entities()
    things = amender.amend(_find_things(sources, lexicon))
    implied = link_families(things, lexicon)
    amender.amend_implied(implied)
    amender.part_families()
    things += with_variants(implied, things)
    assign_ids(things)
    things.sort(key=lambda thing: thing.id)
    node_of = {use: thing.id for thing in things for use in thing.uses}
    linked = []
    for source in sources:
        extraction, nodes = merged(source.extraction, [node_of.get(use) for use in source.uses])
        label = paper_label(source.paper, extraction)
        linked.append(LinkedPaper(source.id, label, source.paper, extraction, nodes))
    reasons = [reason for thing in things for reason in _reasons(thing)]
    return Graph({node.id: node for node in _nodes(things)}, linked, reasons, amender.warnings)


def _find_things(sources: Sequence[Source], lexicon: Lexicon) -> list[Thing]:
    uses = collect_uses(sources, lexicon)
    spell_out(uses, lexicon)
    contexts = Contexts(sources)
    resolve_senses(uses, join_wordings(uses, contexts), contexts)
    resolve_initialisms(uses, contexts)
    return [Thing.of(members, lexicon) for members in grouped((u.thing, u) for u in uses).values()]


def _nodes(things: Sequence[Thing]) -> Iterator[Node]:
    linked_by = {use.name.key for thing in things for use in thing.uses}
    for thing in things:
        origin = thing.origin()
        yield Node(
            thing.id,
            thing.label,
            thing.type,
            thing.spellings(linked_by),
            thing.family.id if thing.family else None,
            origin.id if origin else None,
        )


def _reasons(thing: Thing) -> Iterator[Reason]:
    if len(thing.uses) == 1 and not (thing.uses[0].shorts or thing.uses[0].why):
        return
    found: dict[tuple[str, str, bool], tuple[str, dict[str, None], list[float]]] = {}
    for use in thing.uses:
        steps = [(short, "defined in the paper as an abbreviation", 0.0) for short in use.shorts]
        steps += [(name, "the paper gives it as another name", 0.0) for name in use.others]
        if use.why:
            steps.append((use.name, use.why, use.doubt))
        for name, why, doubt in steps:
            entry = found.setdefault((name.key, why, doubt >= 0.5), (name.text, {}, []))
            entry[1][use.source.id] = None
            entry[2].append(doubt)
    for (_, why, _), (spelling, papers, doubts) in found.items():
        yield Reason(thing.id, spelling, why, tuple(papers), round(sum(doubts) / len(doubts), 2))
