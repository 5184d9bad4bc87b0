"""What a report is made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from kg.trends.findings.shares import Trend
from kg.trends.series import Group
from kg.trends.tables import Findings, Line


@dataclass(frozen=True, eq=False)
class Chart:
    kind: Literal["shares", "bars", "spans", "stack"]
    groups: Sequence[Group]
    spans: Sequence[tuple[int, int]] = ()  # the first and last period, for each group
    tone: str = ""  # rising or fading, for the colour of a single line


@dataclass(frozen=True, eq=False)
class Headline:
    kind: str
    title: str
    text: str
    groups: Sequence[Group]
    tone: str = ""
    charted: bool = True

    @property
    def chart(self) -> Chart:
        return Chart("shares", self.groups, tone=self.tone)


@dataclass(frozen=True, eq=False)
class Panel:
    table: Findings | None
    chart: Chart | None = None
    titled: bool = True
    rows: int = 10  # shown before a reader asks for more


@dataclass(frozen=True, eq=False)
class Section:
    id: str
    title: str
    about: str
    command: str  # that gives all of it
    panels: Sequence[Panel]


@dataclass(frozen=True, eq=False)
class Contents:
    title: str
    lead: str
    headlines: Sequence[Headline]
    sections: Sequence[Section]
    trends: Sequence[Trend] = ()  # of entities
    others: Sequence[Line] = ()  # what else a reader can look up


@dataclass(frozen=True)
class Opening:
    """The section that comes first, ready-made."""

    html: str
    styles: str
