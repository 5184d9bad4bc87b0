"""The data behind the page: every group of papers that it shows, and those papers."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Sequence
from math import isnan
from typing import Any

import numpy as np

from kg.graph.arrays import Floats, Ints
from kg.trends.quotes import quote
from kg.trends.series import Group, Series
from kg.trends.sparkline import spark_path
from kg.trends.study import Study
from kg.trends.tables import Line

_MOST_QUOTED = 1000  # papers; a larger report gives titles and links only


class Catalogue:
    """Numbers the groups as the template shows them, and packs their data for the page."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._numbers: dict[Group, int] = {}
        self._tables: list[list[Any]] = []

    def number(self, group: Group) -> int:
        return self._numbers.setdefault(group, len(self._numbers))

    def rest(self, lines: Sequence[Line], headings: Iterable[str]) -> int:
        """Keeps the rows of a table that are shown only on request, and returns its number."""
        self._tables.append([self._row(line, headings) for line in lines])
        return len(self._tables) - 1

    def lists(self, lookup: Sequence[Line], headings: Iterable[str], names: list[list[str]]) -> str:
        """Returns the rest of every table, and the rows and names of the look-up."""
        rows = [self._row(line, headings) for line in lookup]
        return _packed({"tables": self._tables, "lookup": rows, "spellings": names})

    def _row(self, line: Line, headings: Iterable[str]) -> list[Any]:
        cells = [line.cells.get(heading, "") for heading in headings]
        return [self.number(line.group), line.direction, spark_path(line.group), cells]

    def groups(self) -> str:
        timeline = self._study.timeline
        periods = zip(
            timeline.periods, timeline.times.tolist(), timeline.stray.tolist(), strict=True
        )
        return _packed(
            {
                "periods": [
                    {"label": label, "time": time, "unfinished": unfinished, "stray": stray}
                    for (label, _, unfinished), time, stray in periods
                ],
                "groups": [_group(group) for group in self._numbers],
            }
        )

    def papers(self) -> str:
        """Returns the papers' data, which the page unpacks only when a reader asks for papers."""
        study, columns = self._study, self._study.corpus.papers
        members = [group.papers for group in self._numbers]
        listed = np.unique(np.concatenate([study.papers[:0], *members]))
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
        gaps = [np.diff(np.searchsorted(listed, each), prepend=0).tolist() for each in members]
        return _packed({"papers": papers, "gaps": gaps} | self._quotes(listed))

    def _quotes(self, listed: Ints) -> dict[str, list[Any]]:
        """Returns the distinct sentences, and the place of each that a group quotes."""
        if len(listed) > _MOST_QUOTED:
            return {"quotes": [], "sentences": []}
        papers = {paper: self._study.corpus.snapshot.paper(paper) for paper in listed.tolist()}
        places: dict[str, int] = {}
        quotes = [
            [places.setdefault(quote(papers[n], group), len(places)) for n in group.papers.tolist()]
            for group in self._numbers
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
            "unreliable": group.unreliable.tolist(),
            "ceiling": round(group.ceiling, 5),
        }
    return data


def _short(shares: Floats) -> list[float | None]:
    return [None if isnan(share) else share for share in shares.round(5).tolist()]


def _packed(data: object) -> str:
    """Returns the data in base64, so that no user's text can close the element that holds it."""
    text = json.dumps(data, separators=(",", ":"))
    return b64encode(zlib.compress(text.encode(), 4)).decode()
