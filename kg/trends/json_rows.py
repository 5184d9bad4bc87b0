"""The rows of an answer as JSON, each with its series spelt out.

A large graph has a third of a million points, and most differ only in their adjusted share.
The rest is encoded once and reused, which takes half the time of `json.dumps` on every point.
"""

import json
from functools import lru_cache

from kg.graph.periods import Period
from kg.trends.series import Row, point


def row_as_json(row: Row) -> str:
    members = _members(row, without="series")
    if "series" in row:
        points = ",".join([_point_as_json(*values) for values in row["series"].point_values()])
        members += f', "series": [{points}]'
    return f"{{{members}}}"


def _point_as_json(papers: int, total: int, adjusted: float | None, period: Period) -> str:
    value = "null" if adjusted is None else adjusted
    return f'{{{_unadjusted_members(papers, total, period)}, "adjusted": {value}}}'


@lru_cache(maxsize=65_536)
def _unadjusted_members(papers: int, total: int, period: Period) -> str:
    return _members(point(papers, total, None, period), without="adjusted")


def _members(row: Row, without: str) -> str:
    """Returns what stands between an object's braces."""
    kept = {name: value for name, value in row.items() if name != without}
    return json.dumps(kept, ensure_ascii=False)[1:-1]
