"""Semantic Scholar's bulk search, as its ranked search ends after 1,000 matches."""

from collections.abc import Sequence

from kg.read.fetch.client import ServiceError
from kg.read.fetch.ids import PaperId
from kg.read.fetch.query import Query
from kg.read.fetch.services.base import Hit, Page, Service

_FIELDS = (
    "paperId,externalIds,url,title,abstract,authors,year,publicationDate,venue,"
    "publicationVenue,journal,fieldsOfStudy,citationCount"
)
# The bulk search gives none of these.
_NESTED = ",authors.name,authors.externalIds,authors.affiliations,references.externalIds"
_PREFIXES = {"doi": "DOI:", "arxiv": "ARXIV:"}


class SemanticScholar(Service):
    name, title = "semanticscholar", "Semantic Scholar"
    variable = "KG_SEMANTIC_SCHOLAR_URL"
    default_address = "https://api.semanticscholar.org/graph/v1"
    endpoints = "/paper(?:/search(?:/bulk)?|/batch)?"
    key_variables = ("SEMANTIC_SCHOLAR_API_KEY", "S2_API_KEY")
    kinds = ("doi", "semanticscholar", "arxiv")

    def headers_for(self, key: str) -> dict[str, str]:
        return {"x-api-key": key}

    def page(self, query: Query, cursor: str, size: int) -> Page:
        params = {"query": query.text, "fields": _FIELDS, "sort": "publicationDate:desc"}
        if query.has_dates:
            params["publicationDateOrYear"] = f"{query.first_day}:{query.last_day}"
        reply = self.json("/paper/search/bulk", {**params, "token": cursor or None}, has="total")
        papers = reply.get("data") or []
        hits = [
            self.json_hit(each, each["paperId"], each.get("publicationDate")) for each in papers
        ]
        return Page(int(reply["total"]), hits, reply.get("token") or "")

    def look_up(self, ids: Sequence[PaperId], nested: str = _NESTED) -> dict[PaperId, Hit]:
        body = {"ids": [_PREFIXES.get(each.kind, "") + each.value for each in ids]}
        try:
            papers = self.json("/paper/batch", {"fields": _FIELDS + nested}, body)
        except ServiceError as error:
            if error.status == 400 and "valid paper id" in str(error):  # it knows none of them
                return {}
            if error.status == 400 and nested:  # references may take a reply past its size limit
                return self.look_up(ids, nested="")
            raise
        pairs = zip(ids, papers, strict=True)
        return {each: self.json_hit(paper, paper["paperId"]) for each, paper in pairs if paper}
