"""`kg show`: all that the graph holds about an entity or a paper."""

from kg.answers.records import Reader
from kg.answers.show.entity import EntityPage, entity_page
from kg.answers.show.paper import PaperPage, paper_page
from kg.folder import Generation
from kg.graph.lookup import resolve_with_papers
from kg.graph.records import Node


def show(generation: Generation, name: str, limit: int) -> list[EntityPage | PaperPage]:
    """Returns a page for what the name means, or one for each meaning of an ambiguous name."""
    with Reader(generation) as graph:
        return [
            entity_page(graph, found, name, limit)
            if isinstance(found, Node)
            else paper_page(graph, found)
            for found in resolve_with_papers(graph, name)
        ]
