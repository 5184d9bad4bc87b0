"""The data behind the page: every group of papers that it shows, and those papers."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from math import isnan
from typing import Any

import numpy as np
from msgspec import Raw
from msgspec.json import encode
from zlib_ng import zlib_ng

from kg.graph.arrays import Floats, Ints, column
from kg.trends.page.lookup import UNTESTED, Lookup
from kg.trends.quotes import quote
from kg.trends.series import Group, Series
from kg.trends.sparkline import spark_path
from kg.trends.study import Study
from kg.trends.tables import Line

_MOST_QUOTED = 1000  # papers; a larger report gives titles and links only


class Catalogue:
    """Numbers the groups as the template shows them, and packs their data for the page."""

    def __init__(self, study: Study, lookup: Lookup) -> None:
        self._study, self._lookup = study, lookup
        self._untested = study.named[:, lookup.untested]
        self._numbers: dict[Group, int] = {}
        self._tables: list[list[Any]] = []

    def number(self, group: Group) -> int:
        return self._numbers.setdefault(group, len(self._numbers))

    def rest(self, lines: Sequence[Line], headings: Iterable[str]) -> int:
        """Keeps the rows of a table that are shown only on request, and returns its number."""
        self._tables.append([self._row(line, headings) for line in lines])
        return len(self._tables) - 1

    def lists(self, headings: Sequence[str]) -> str:
        """Returns the rest of every table, and the rows and names of the look-up."""
        rows = [self._row(line, headings) for line in self._lookup.lines]
        cells = [UNTESTED.get(heading, "") for heading in headings]
        lookup = {"lines": rows, "untestedCells": cells, "spellings": self._lookup.names}
        return _packed({"tables": self._tables, "lookup": lookup})

    def _row(self, line: Line, headings: Iterable[str]) -> list[Any]:
        cells = [line.cells.get(heading, "") for heading in headings]
        return [self.number(line.group), line.direction, spark_path(line.group), cells]

    def groups(self) -> str:
        """Returns the numbered groups. The untested entities take the numbers after them."""
        timeline, nodes = self._study.timeline, self._study.corpus.nodes
        untested = self._lookup.untested.tolist()
        periods = zip(
            timeline.periods, timeline.times.tolist(), timeline.stray.tolist(), strict=True
        )
        return _packed(
            {
                "periods": [
                    {"label": label, "time": time, "unfinished": unfinished, "stray": stray}
                    for (label, _, unfinished), time, stray in periods
                ],
                # One at a time, as all their numbers would fill the memory.
                "groups": [Raw(_json(_group(group))) for group in self._numbers],
                "untested": {
                    "labels": [nodes.label[node] for node in untested],
                    "types": [nodes.type[node] for node in untested],
                    "sizes": np.diff(self._untested.indptr).tolist(),
                },
            }
        )

    def papers(self) -> str:
        """Returns the papers' data, which the page unpacks only when a reader asks for papers.

        The groups' lists lie end to end, and their sizes tell where each begins.
        """
        study, columns = self._study, self._study.corpus.papers
        members = [group.papers for group in self._numbers]
        sizes = np.append(list(map(len, members)), np.diff(self._untested.indptr)).astype(np.intp)
        end_to_end = np.concatenate([*members, study.papers[self._untested.indices]])
        is_listed = np.bincount(end_to_end) > 0
        listed, places = np.flatnonzero(is_listed), (np.cumsum(is_listed) - 1)[end_to_end]
        period = np.full(len(study.corpus), -1)
        period[study.papers] = study.period
        papers = {
            name: [values[paper] for paper in listed.tolist()]
            for name, values in (
                ("title", columns.label),
                ("venue", columns.venue),
                ("year", columns.year),
                ("date", columns.date),
                ("url", columns.url),
                ("period", period.tolist()),
            )
        }
        # Gaps between numbers are small, and pack far better than the numbers.
        gaps, starts = np.diff(places, prepend=0), (np.cumsum(sizes) - sizes)[sizes > 0]
        gaps[starts] = places[starts]
        return _packed({"papers": papers, "gaps": gaps.tolist()} | self._quotes(listed))

    def _quotes(self, listed: Ints) -> dict[str, list[Any]]:
        """Returns the distinct sentences, and the place of each that a group quotes."""
        if len(listed) > _MOST_QUOTED:
            return {"quotes": [], "sentences": []}
        study, places = self._study, dict[str, int]()
        papers = {paper: study.corpus.snapshot.paper(paper) for paper in listed.tolist()}
        untested = (
            Group(*study.corpus.describe(node), study.papers[column(self._untested, n)])
            for n, node in enumerate(self._lookup.untested.tolist())
        )
        quotes = [
            places.setdefault(quote(papers[paper], group), len(places))
            for group in (*self._numbers, *untested)
            for paper in group.papers.tolist()
        ]
        return {"quotes": quotes, "sentences": list(places)}


def _group(group: Group) -> dict[str, Any]:
    data: dict[str, Any] = {"label": group.label, "type": group.type, "size": len(group.papers)}
    if isinstance(group, Series):
        low, high = group.interval
        data["series"] = {
            "counts": group.counts.tolist(),
            "totals": group.totals.tolist(),
            "low": _short(low),
            "high": _short(high),
            "adjusted": _short(group.adjusted) if group.mix_matters else None,
            "unreliable": group.courses.unreliable.tolist(),
            "ceiling": round(group.ceiling, 5),
        }
    return data


def _short(shares: Floats) -> list[float | None]:
    return [None if isnan(share) else share for share in shares.round(5).tolist()]


def _packed(data: object) -> str:
    """Returns the data in base64, so that no user's text can close the element that holds it."""
    return b64encode(zlib_ng.compress(_json(data), 3)).decode()


def _json(data: object) -> bytes:
    return encode(data, enc_hook=lambda value: value.item())  # for the numbers of numpy
