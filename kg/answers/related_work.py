"""`kg table`: the related-work table of a survey, with an entry for each paper on a topic."""

from kg.answers.records import Claim, Entity, Paper, Reader, Relation, Result, Role
from kg.folder import Generation
from kg.graph.evidence import result_sentence
from kg.graph.records import LinkedPaper
from kg.graph.topics.selection import Selected
from kg.graph.topics.subject import Subject
from kg.records import CLAIM_KINDS, SentenceKind

_SHORTEST_TELLING = 45  # characters: more than "We make two main contributions."


class Entry(Paper):
    key: str  # the user's citation key
    authors: list[str]
    url: str
    methods: list[Role]
    contribution: Claim | None  # stands in for a method that has no name
    builds_on: list[Relation]
    datasets: list[Role]
    baselines: list[Role]
    outperforms: list[Relation]
    claims: list[Claim]  # the sentences of `results`, or else the surest result or finding
    results: list[Result]


class RelatedWork(list[Entry]):
    topic: Entity | None = None  # what a single name was taken for
    about: str = ""  # the labels of the topics
    left_out: int = 0  # papers that name a topic only as background


def related_work(generation: Generation, subject: Subject) -> RelatedWork:
    """Returns an entry for each paper on the topics, or for every paper, the oldest first."""
    work = RelatedWork()
    with Reader(generation) as graph:
        selected = Selected(graph, subject).required()
        if len(selected.members) > graph.paper_count() / 10:
            graph.load_entities()
        if len(selected.topics) == 1 and (node := selected.topics[0].node):
            work.topic = graph.entity(node)
        work.about, work.left_out = selected.label, int(selected.background.sum())
        papers = map(graph.paper, sorted(selected.members))
        dated = [(linked.paper, _entry(graph, linked)) for linked in papers]
    dated.sort(key=lambda pair: (pair[0].year is None, pair[0].year, pair[0].date))
    work.extend(entry for _, entry in dated)
    return work


def _entry(graph: Reader, linked: LinkedPaper) -> Entry:
    paper, found = linked.paper, linked.extraction

    roles = [entity.role for entity in found.entities]

    def having(role: str, *types: str) -> list[Role]:
        indexes = [index for index, other in enumerate(roles) if other == role]
        wanted = [n for n in indexes if not types or graph.named(linked, n)["type"] in types]
        return [graph.role(linked, index) for index in wanted]

    def of_its_own(kind: str) -> list[Relation]:
        own = [r for r in found.relations if roles[r.head] == "introduces" != roles[r.tail]]
        return [graph.relation(linked, relation) for relation in own if relation.type == kind]

    def surest(kind: SentenceKind) -> Claim | None:
        confidence = {
            index: sentence.confidence
            for index, sentence in enumerate(found.sentences)
            if sentence.kind == kind and sentence.end - sentence.start >= _SHORTEST_TELLING
        }
        return (
            graph.claim(linked, max(confidence, key=confidence.__getitem__)) if confidence else None
        )

    methods = having("introduces", "Method", "Model")
    places = dict.fromkeys(result_sentence(found, result) for result in found.results)
    claims = [graph.claim(linked, place) for place in places if place is not None]
    claims = [claim for claim in claims if claim["kind"] in CLAIM_KINDS]
    return {
        **graph.cite(linked),
        "key": paper.key,
        "authors": list(paper.authors),
        "url": f"https://doi.org/{paper.doi}" if paper.doi else paper.url,
        "methods": methods,
        "contribution": None if methods else surest("contribution"),
        "builds_on": of_its_own("buildsOn"),
        "datasets": having("introduces", "Dataset") + having("uses", "Dataset"),
        "baselines": having("comparesWith"),
        "outperforms": of_its_own("outperforms"),
        "claims": claims or list(filter(None, [surest("result") or surest("finding")])),
        "results": [graph.result(linked, result) for result in found.results],
    }
