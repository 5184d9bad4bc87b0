"""`kg papers` and `kg search`: the papers on a topic, and those that answer a question."""

import logging
from typing import TypeVar

from kg.answers.citation_keys import citation_key
from kg.answers.records import Paper, Reader
from kg.errors import KgError, OptionError
from kg.folder import Generation
from kg.graph.filters import NO_FILTER, PaperFilter
from kg.graph.narrowing import narrowed
from kg.graph.ranking import Query, ranked
from kg.graph.records import LinkedPaper
from kg.graph.search_index import SearchIndex
from kg.graph.topics.selection import Selected
from kg.graph.topics.subject import Subject

log = logging.getLogger(__name__)


class Reference(Paper):
    """A paper with all that it takes to cite it."""

    key: str  # the user's citation key, or a stable one
    authors: list[str]
    venue: str
    doi: str
    url: str


class TopicPaper(Reference):
    why: str
    citation_count: int | None  # as its records give it
    cited_in_graph: int  # by how many of the graph's papers


class Hit(Reference):
    score: float  # from 0 to 1
    sentence: str


Item = TypeVar("Item", bound=Paper)


class Papers(list[Item]):
    total: int = 0  # if no limit had cut them
    about: str = ""  # the labels of the topics


def reference(graph: Reader, linked: LinkedPaper) -> Reference:
    paper = linked.paper
    return {
        **graph.cite(linked),
        "key": citation_key(graph, linked),
        "authors": list(paper.authors),
        "venue": paper.venue,
        "doi": paper.doi,
        "url": paper.url,
    }


def papers(
    generation: Generation, subject: Subject, limit: int, sort: str = "relevance"
) -> Papers[TopicPaper]:
    """Returns the papers on any of the topics, each with the reason, in the given order."""
    if sort not in ("relevance", "citations"):
        raise OptionError(f'Papers cannot be sorted by "{sort}". Give relevance or citations.')
    with Reader(generation) as graph:
        SearchIndex(graph)  # without one, the list would be silently incomplete
        selected = Selected(graph, subject)
        selected.warn()
        if not selected.members and graph.paper_count():
            log.warning("%s", selected.why_empty())
        numbers, found = list(selected.members), Papers[TopicPaper]()
        for number in (_most_cited(graph, numbers) if sort == "citations" else numbers)[
            : limit or None
        ]:
            linked = graph.paper(number)
            found.append(
                {
                    **reference(graph, linked),
                    "why": selected.members[number].why,
                    "citation_count": linked.paper.citation_count,
                    "cited_in_graph": len(graph.citing(linked.id)),
                }
            )
    found.total, found.about = len(selected.members), selected.label
    return found


def _most_cited(graph: Reader, numbers: list[int]) -> list[int]:
    """Sorts by the records' counts, and then by the citations within the graph."""
    counts, in_graph = graph.citation_counts(), graph.citations_in_graph()
    if unknown := sum(counts[number] is None for number in numbers):
        log.warning(
            "The records give no count of citations for %s of these %s papers. Those come last, "
            "by how many papers of the graph cite them.",
            *(f"{unknown:,}", f"{len(numbers):,}"),
        )
    return sorted(
        numbers, key=lambda n: (counts[n] is None, -(counts[n] or 0), -in_graph.get(n, 0))
    )


def search(generation: Generation, text: str, wanted: PaperFilter, limit: int) -> Papers[Hit]:
    """Returns the papers that match a question, the best first, each with its best sentence."""
    if not text.strip():
        raise KgError('Give some words to search for, as in: kg search "why do models forget"')
    with Reader(generation) as graph:
        index, among = SearchIndex(graph), None
        query = Query(index, text)
        if wanted != NO_FILTER:
            among, notes = narrowed(graph, graph.paper_columns(), wanted)
            for note in notes:
                log.warning("%s", note)
        matches, found = ranked(graph, index, query, among), Papers[Hit]()
        for paper, score in matches[: limit or None]:
            linked = graph.paper(paper)
            sentence = query.best_sentence(linked)
            found.append(
                {**reference(graph, linked), "score": round(score, 4), "sentence": sentence}
            )
    found.total = len(matches)
    return found
