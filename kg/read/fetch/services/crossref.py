"""Crossref's works. It pages by offset, as its cursor moves on even if a reply is lost."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import quote

from kg.read.fetch.client import Reply, ServiceError
from kg.read.fetch.ids import PaperId
from kg.read.fetch.query import Query
from kg.read.fetch.services.base import Hit, Page, Service


class Crossref(Service):
    name, title = "crossref", "Crossref"
    variable, default_address, endpoints = "KG_CROSSREF_URL", "https://api.crossref.org", "/works"
    page_size, batch_size, reach = 200, 40, 10_000
    kinds = ("doi",)
    order = "closest"  # any one word matches, so the newest would be about anything

    def page(self, query: Query, cursor: str, size: int) -> Page:
        filters, start = ["has-abstract:true"], int(cursor or 0)
        filters += [f"from-pub-date:{query.first_day}"] * bool(query.start)
        filters += [f"until-pub-date:{query.last_day}"] * bool(query.end)
        params = {"query.bibliographic": query.text, "filter": ",".join(filters)}
        found = self._message("/works", {**params, "rows": size, "offset": start})
        hits = list(map(self._hit, found["items"]))
        return Page(int(found["total-results"]), hits, str(start + len(hits)))

    def batches(self, ids: Sequence[PaperId]) -> Iterator[Sequence[PaperId]]:
        yield from super().batches([each for each in ids if "," not in each.value])
        yield from ([each] for each in ids if "," in each.value)  # a filter would split it

    def look_up(self, ids: Sequence[PaperId]) -> dict[PaperId, Hit]:
        if "," not in ids[0].value:
            params = {"filter": ",".join(f"doi:{each}" for each in ids), "rows": len(ids)}
            hits = map(self._hit, self._message("/works", params)["items"])
            return {found: hit for hit in hits if (found := PaperId("doi", hit.key)) in ids}
        try:
            return {ids[0]: self._hit(self._message(f"/works/{quote(ids[0].value, safe='')}", {}))}
        except ServiceError as error:
            if error.status != 404:
                raise
            return {}

    def checked(self, reply: Reply) -> Reply:
        """Returns the reply, and slows down if its headers state a lower rate."""
        stated = [reply.headers.get(f"x-rate-limit-{name}") for name in ("limit", "interval")]
        if rate := re.fullmatch(r"([1-9]\d*) (\d\d?)s", " ".join(map(str, stated))):
            self.client.interval = max(self.interval, int(rate[2]) / int(rate[1]))
        return super().checked(reply)

    def _message(self, path: str, params: Mapping[str, Any]) -> Any:
        mailto = os.environ.get("CROSSREF_MAILTO") or None
        return self.json(path, {**params, "mailto": mailto}, has="message")["message"]

    def _hit(self, work: Any) -> Hit:
        return self.json_hit(work, work["DOI"].lower())
