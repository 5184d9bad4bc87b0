"""From what records say of authors, institutions and references to nodes and their edges."""

from dataclasses import replace

from kg.graph.records import Graph
from kg.link.people.authors import link_authors
from kg.link.people.citations import cited_papers
from kg.link.people.institutions import Institutions


def with_people_and_citations(graph: Graph) -> Graph:
    """Returns the graph with its authors and institutions, and with the papers that each cites."""
    institutions = Institutions(linked.paper for linked in graph.papers)
    authors, bylines = link_authors(graph.papers, institutions)
    papers = [
        replace(
            p,
            authors=byline,
            institutions=institutions.of_paper(p.paper),
            cites=cited,
        )
        for p, byline, cited in zip(graph.papers, bylines, cited_papers(graph.papers), strict=True)
    ]
    return replace(graph, papers=papers, authors=authors, institutions=institutions.nodes)
