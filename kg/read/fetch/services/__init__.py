"""The services, one to a module. Each knows its addresses, its paging and its limits."""

from contextlib import ExitStack, closing

from kg.read.fetch.services.arxiv import Arxiv
from kg.read.fetch.services.base import Service
from kg.read.fetch.services.crossref import Crossref
from kg.read.fetch.services.openalex import OpenAlex
from kg.read.fetch.services.openreview import OpenReview
from kg.read.fetch.services.semantic_scholar import SemanticScholar

SERVICES: dict[str, type[Service]] = {
    each.name: each for each in (Arxiv, OpenAlex, Crossref, SemanticScholar, OpenReview)
}  # in the order in which they are asked for an id


class Services(ExitStack):
    """The services of one run. Each is opened once, so that all its requests share one pace."""

    def __init__(self, timeout: float) -> None:
        super().__init__()
        self._timeout = timeout
        self._opened: dict[str, Service] = {}

    def __getitem__(self, name: str) -> Service:
        if name not in self._opened:
            self._opened[name] = self.enter_context(closing(SERVICES[name](self._timeout)))
        return self._opened[name]
