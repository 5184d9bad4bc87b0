"""The JSON object that `kg extract` prints for a paper."""

from typing import Any

from kg.record_json import as_json
from kg.records import Extraction, Paper


def printed(paper: Paper, extraction: Extraction) -> dict[str, Any]:
    head = {name: getattr(paper, name) for name in ("id", "url", "year", "title", "abstract")}
    return head | dict(as_json(extraction))
