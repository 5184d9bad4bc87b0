"""OpenReview's accepted papers of one venue. It answers only those who are signed in."""

import json
import logging
import os
import re
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import unquote

from kg.read.fetch.client import ServiceError, host_of
from kg.read.fetch.ids import PaperId
from kg.read.fetch.query import Query
from kg.read.fetch.services.base import Hit, Page, Service

_OLDER_API = "https://api.openreview.net"

log = logging.getLogger(__name__)


class OpenReview(Service):
    name, title = "openreview", "OpenReview"
    variable, default_address = "KG_OPENREVIEW_URL", "https://api2.openreview.net"
    endpoints = "/notes"
    key_variables = ("OPENREVIEW_TOKEN",)
    kinds = ("openreview",)
    order = "first"  # by id, which is random

    def page(self, query: Query, cursor: str, size: int) -> Page:
        if query.has_dates:
            raise ServiceError("OpenReview gives a whole venue. Leave out --from and --to.")
        params = {"content.venueid": venue_id(query.text), "limit": size, "sort": "id"}
        reply = self._notes("/notes", {**params, "count": "true", "after": cursor or None})
        hits = [self.json_hit(note, note["id"]) for note in reply["notes"]]
        return Page(int(reply.get("count", len(hits))), hits, hits[-1].key if hits else "")

    def look_up(self, ids: Sequence[PaperId]) -> dict[PaperId, Hit]:
        notes = self._notes("/notes/search", {}, {"ids": list(map(str, ids))})["notes"]
        if missing := sorted(set(map(str, ids)) - {note["id"] for note in notes}):
            notes += self._older_notes("/notes/search", {}, {"ids": missing})["notes"]
        found = {PaperId("openreview", note["id"]): note for note in notes}
        return {each: self.json_hit(found[each], each) for each in ids if each in found}

    def advice_on_access(self) -> str:
        return (
            "It needs a login: set OPENREVIEW_USERNAME and OPENREVIEW_PASSWORD, "
            "or a current OPENREVIEW_TOKEN"
        )

    def _notes(self, path: str, params: Mapping[str, Any], body: Any = None) -> Any:
        self._sign_in()
        reply = self.json(path, params, body, has="notes")
        return reply if reply["notes"] or body else self._older_notes(path, params)

    def _older_notes(self, path: str, params: Mapping[str, Any], body: Any = None) -> Any:
        """Returns the reply of the first API, which alone has the older venues."""
        own = self.address
        older = self.address_in("KG_OPENREVIEW_V1_URL")
        if not older and own != self.default_address:  # a stand-in's token is for it alone
            return {"notes": []}
        self.address = older or _OLDER_API
        log.info("Asking OpenReview's older API (%s) too.", host_of(self.address))
        try:
            return self.json(path, params, body, has="notes")
        finally:
            self.address = own

    def _sign_in(self) -> None:
        user, password = os.environ.get("OPENREVIEW_USERNAME"), self.secret("OPENREVIEW_PASSWORD")
        if self.client.keys or not (user and password):
            return
        login = {"id": user, "password": os.environ["OPENREVIEW_PASSWORD"]}
        # A redirect would carry the password on to wherever it leads.
        reply = self.client.ask(f"{self.address}/login", {}, login, redirects=False)
        if reply.status != 200:
            raise self.client.error(
                f"refused the login (HTTP {reply.status}). "
                "Check OPENREVIEW_USERNAME and OPENREVIEW_PASSWORD"
            )
        if not (token := json.loads(reply.text).get("token")):
            raise self.client.error(
                "wants a second factor for this account. Sign in with openreview-py, "
                "and put its client's token in OPENREVIEW_TOKEN"
            )
        self.client.secrets.add(token)
        self.client.keys = self.headers_for(token)


def venue_id(text: str) -> str:
    """Returns the id of a venue that is given by its id, its page, or as "ICLR 2024"."""
    if named := re.fullmatch(r"(ICLR|ICML|NeurIPS) ?(\d{4})", text, re.IGNORECASE):
        name = "NeurIPS" if len(named[1]) > 4 else named[1].upper()
        return f"{name}.cc/{named[2]}/Conference"
    if page := re.search(r"[?&]id=([^&#]+)", text):
        return unquote(page[1])
    return text
