"""`kg show`: a name may be that of entities, of papers, or of both."""

from kg.answers.describe.entity import describe_entity
from kg.answers.describe.page import Page, cited
from kg.errors import KgError
from kg.graph.lookup import resolve
from kg.graph.snapshot import Snapshot

_MOST_TITLES = 5


def describe(snapshot: Snapshot, name: str, base: str, limit: int | None) -> str:
    page, nodes, papers = Page(limit), snapshot.find(name), snapshot.find_papers(name)
    if nodes:
        describe_entity(snapshot, nodes, base, page)
        for paper in page.section("Papers with this name", papers):
            page.line(cited(paper), 1)
    elif papers:
        from kg.answers.describe.paper import describe_paper  # scipy, which an entity does not need

        describe_paper(snapshot, papers, base, page)
    elif (len(name.split()) > 2 or (name.strip() and not snapshot.near(name))) and (
        titled := snapshot.search_titles(name, _MOST_TITLES)
    ):
        listed = "".join(f"\n  {cited(paper)}" for paper in titled)
        raise KgError(f'The graph has nothing named "{name}". Did you mean a paper?{listed}')
    else:
        resolve(snapshot, name)
    return str(page)
