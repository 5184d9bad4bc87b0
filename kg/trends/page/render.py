"""Fills the template, with the charting library, script, styles and data inside it."""

from collections.abc import Sequence
from math import isnan
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kg.trends.page.catalogue import Catalogue
from kg.trends.page.parts import Contents
from kg.trends.series import Group, Series
from kg.trends.sparkline import heights
from kg.trends.study import Study
from kg.trends.tables import figure_columns, trend_line
from kg.view.bundle import bundle, digest

_HERE = Path(__file__).parent
_LOOKED_UP = 2000  # entities, the commonest


def render(study: Study, contents: Contents, notes: Sequence[str]) -> str:
    environment = Environment(
        loader=FileSystemLoader(_HERE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    catalogue = Catalogue(study)
    environment.filters |= {"digest": digest, "spark": _spark, "number": catalogue.number}
    environment.filters["figure_columns"] = figure_columns
    commonest = sorted(contents.trends, key=lambda trend: -len(trend.series.papers))[:_LOOKED_UP]
    return environment.get_template("report.html").render(
        contents=contents,
        notes=notes,
        catalogue=catalogue,
        lookup=[trend_line(trend) for trend in commonest],
        library=_text("vendor/chart.umd.min.js"),
        script=bundle(_HERE / "js"),
        styles=_text("report.css"),
    )


def _text(name: str) -> str:
    return (_HERE / name).read_text(encoding="utf-8")


def _spark(group: Group) -> str:
    """Returns an SVG path of bars, 100 wide and 20 high; empty for a group without periods."""
    if not isinstance(group, Series) or len(group.timeline) < 2:
        return ""
    bars = heights(group).tolist()
    width = 100 / len(bars)
    return "".join(
        f"M{n * width:.1f} 20v-{1 + 19 * height:.1f}h{0.8 * width:.1f}V20z"
        for n, height in enumerate(bars)
        if not isnan(height)
    )
