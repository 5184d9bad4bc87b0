"""arXiv's API, which answers in Atom and pages by offset."""

import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from kg.read.fetch.client import ServiceError
from kg.read.fetch.ids import PaperId
from kg.read.fetch.query import Query
from kg.read.fetch.services.base import TRIES, Hit, Page, Service
from kg.read.formats import xml_records
from kg.read.identifiers import find_arxiv, without_version
from kg.read.inputs import reread
from kg.read.pieces import Piece
from kg.read.stream import TextStream

_FIELD = re.compile(r"\b(?:ti|au|abs|co|jr|cat|rn|id|all|submittedDate|lastUpdatedDate):\S")
_CATEGORY = re.compile(r"(?:cs|stat|math|eess|econ|q-bio|q-fin|astro-ph|nlin)\.[A-Z]{2}")
_OPERATORS = {"AND": "AND", "OR": "OR", "NOT": "ANDNOT", "ANDNOT": "ANDNOT"}
_STOP_WORDS = frozenset("a an and for in of on the to with".split())


class Arxiv(Service):
    name, title = "arxiv", "arXiv"
    variable, default_address = "KG_ARXIV_URL", "https://export.arxiv.org/api/query"
    interval, page_size, reach = 3.0, 500, 30_000
    kinds = ("arxiv",)
    gives_false_blanks = True

    def page(self, query: Query, cursor: str, size: int) -> Page:
        text, start = search_query(query.text), int(cursor or 0)
        if query.has_dates:
            days = f"{query.first_day:%Y%m%d}0000 TO {query.last_day:%Y%m%d}2359"
            text = f"({text}) AND submittedDate:[{days}]"
        order = {"sortBy": "submittedDate", "sortOrder": "descending"}
        total, hits = self._feed(
            {"search_query": text, **order, "start": start, "max_results": size}
        )
        return Page(total, hits, str(start + len(hits)))

    def look_up(self, ids: Sequence[PaperId]) -> dict[PaperId, Hit]:
        try:
            _, hits = self._feed({"id_list": ",".join(map(str, ids)), "max_results": len(ids)})
        except ServiceError as error:  # one id that arXiv finds malformed costs the whole batch
            others = [each for each in ids if each.value not in str(error)]
            if error.status != 400 or len(others) == len(ids):
                raise
            return self.look_up(others) if others else {}
        return {found: hit for hit in hits if (found := PaperId("arxiv", hit.key)) in ids}

    def _feed(self, params: Mapping[str, Any]) -> tuple[int, list[Hit]]:
        for _ in range(TRIES):
            reply = self.client.ask(self.address, params)
            if reply.status == 200 and re.search(r"<id>[^<]*/api/errors", reply.text):
                reply = replace(reply, status=400)
            text = self.checked(reply).text
            total = re.search(r"totalResults[^>]*>\s*(\d{1,12})", text)
            if total and text.rstrip().endswith("feed>"):
                return int(total[1]), _hits(text) if "<entry" in text else []
        raise self.malformed()


def search_query(text: str) -> str:
    """Returns plain words as a search for all of them. arXiv itself would take any one."""
    if _FIELD.search(text):
        return text if " " in text else text.replace("+", " ")  # as copied from an address
    parts: list[str] = []
    for token in re.findall(r'"[^"]+"|[()]|[^\s"(),:;?]+', text):
        if token in _OPERATORS:
            if token == "NOT" and parts[-1:] == ["AND"]:
                parts.pop()
            parts.append(_OPERATORS[token])
        elif token.lower() not in _STOP_WORDS:
            if parts and token != ")" and parts[-1] not in ("(", *_OPERATORS):
                parts.append("AND")
            parts.append(token if token in "()" else _term(token))
    return " ".join(parts) or _term(text)


def _term(word: str) -> str:
    if _CATEGORY.fullmatch(word):
        return f"cat:{word}"
    return f"all:{word}" if word.isalnum() or word[0] == '"' else f'all:"{word}"'


def _hits(feed: str) -> list[Hit]:
    hits = []
    for piece in xml_records.split(TextStream(io.BytesIO(feed.encode()).read, "utf-8"), {}):
        if isinstance(piece, Piece) and (address := re.search(r"<id>([^<]+)", piece.raw)):
            date = re.search(r"<published>([^<]*)", piece.raw)
            key = without_version(find_arxiv(address[1])) or address[1]
            hits.append(Hit(key, reread(piece.format, piece.raw, ""), date[1] if date else ""))
    return hits
