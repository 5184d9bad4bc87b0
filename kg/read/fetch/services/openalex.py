"""OpenAlex's works, paged by cursor."""

import re
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote

from kg.read.fetch.client import ServiceError
from kg.read.fetch.ids import PaperId
from kg.read.fetch.query import Query
from kg.read.fetch.services.base import Hit, Page, Service
from kg.read.identifiers import find_doi

_FIELDS = (
    "id,doi,ids,title,display_name,publication_year,publication_date,type,language,"
    "abstract_inverted_index,authorships,primary_location,primary_topic,keywords,"
    "referenced_works,cited_by_count,is_retracted"
)
_FILTER_BYTES = 3400  # of the 4,094 that an address may have
_FILTER = re.compile(r"[a-z][a-z_.]+:[^\s:]")
_SYNTAX = re.compile(r"[,|:!?*]")  # of filters


class OpenAlex(Service):
    name, title = "openalex", "OpenAlex"
    variable, default_address, endpoints = "KG_OPENALEX_URL", "https://api.openalex.org", "/works"
    key_variables = ("OPENALEX_API_KEY",)
    interval, page_size = 0.1, 100
    kinds = ("doi", "openalex", "arxiv")

    def page(self, query: Query, cursor: str, size: int) -> Page:
        # The parameter `search` would match a passing word in the full text too.
        words = f"title_and_abstract.search:{_plain(query.text)}"
        filters = [query.text if _FILTER.match(query.text) else words]
        filters += [f"from_publication_date:{query.first_day}"] * bool(query.start)
        filters += [f"to_publication_date:{query.last_day}"] * bool(query.end)
        reply = self._works(
            ",".join(filters), size, cursor=cursor or "*", sort="publication_date:desc"
        )
        meta = reply["meta"]
        return Page(
            int(meta["count"]),
            list(map(self._hit, reply["results"])),
            meta.get("next_cursor") or "",
        )

    def batches(self, ids: Sequence[PaperId]) -> Iterator[Sequence[PaperId]]:
        batch: list[PaperId] = []
        for each in ids:
            if each.kind == "openalex" or re.search(r"[,|+]", each.value):
                yield [each]  # a merged work redirects, and a filter would split such a DOI
                continue
            longer = quote("|".join(map(_doi, [*batch, each])), safe="")
            if batch and (len(batch) == self.batch_size or len(longer) > _FILTER_BYTES):
                yield batch
                batch = []
            batch.append(each)
        if batch:
            yield batch

    def look_up(self, ids: Sequence[PaperId]) -> dict[PaperId, Hit]:
        if ids[0].kind == "openalex" or re.search(r"[,|+]", ids[0].value):
            return self._one(ids[0])
        wanted = {_doi(each): each for each in ids}
        reply = self._works("doi:" + "|".join(wanted), self.page_size)
        # Of two works with one DOI, that with an abstract comes last, and stays.
        works = sorted(reply["results"], key=lambda work: bool(work.get("abstract_inverted_index")))
        by_doi = {find_doi(work.get("doi") or "").lower(): work for work in works}
        return {each: self._hit(by_doi[doi]) for doi, each in wanted.items() if doi in by_doi}

    def titled(self, title: str) -> list[Hit]:
        """Returns the works whose titles are most like this one."""
        words = " ".join(re.findall(r"\w+", title.lower())[:30])
        return list(map(self._hit, self._works(f"title.search:{words}", 10)["results"]))

    def _one(self, wanted: PaperId) -> dict[PaperId, Hit]:
        name = wanted.value if wanted.kind == "openalex" else f"doi:{quote(wanted.value, safe='')}"
        try:
            return {wanted: self._hit(self.json(f"/works/{name}", {"select": _FIELDS}, has="id"))}
        except ServiceError as error:
            if error.status != 404:
                raise
            return {}

    def _works(self, filters: str, size: int, **paging: str) -> Any:
        params = {"filter": filters, "select": _FIELDS, "per_page": size, **paging}
        return self.json("/works", params, has="results")

    def _hit(self, work: Any) -> Hit:
        return self.json_hit(work, work["id"].rpartition("/")[2], work.get("publication_date"))


def _plain(words: str) -> str:
    return " ".join(_SYNTAX.sub(" ", words).split())


def _doi(wanted: PaperId) -> str:
    return f"10.48550/arxiv.{wanted}" if wanted.kind == "arxiv" else wanted.value
