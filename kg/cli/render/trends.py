"""What `kg trends` and `kg compare` found, in each of their formats."""

import logging
from collections.abc import Iterator

from kg.cli.filters import TABLE_ROWS
from kg.cli.options import Format
from kg.cli.render.table import table_text
from kg.cli.terminal import warn_if_cut
from kg.export.table import Table, csv_lines
from kg.trends.answers import Answer
from kg.trends.json_rows import row_as_json
from kg.trends.tables import period_table

log = logging.getLogger(__name__)

_MOST_TABLES = 6


def print_findings(answer: Answer, format: Format, limit: int | None) -> None:
    log.info("%s", answer.summary)
    for note in answer.notes:
        log.warning("%s", note)
    if format == Format.table and (answer.tables or answer.detail or not answer.rows):
        text = "\n\n".join(_blocks(answer, limit))
        return print(text) if text else log.info("Nothing found.")
    rows = answer.rows[: limit or None]
    warn_if_cut(len(rows), len(answer.rows))
    if format == Format.json:
        return print("[" + ",\n ".join(map(row_as_json, rows)) + "]")
    if format == Format.csv:
        cells = ([_plain(row[name]) for name in answer.columns] for row in rows)
        return print("".join(csv_lines([answer.columns, *cells])), end="")
    shown = [name for name in answer.columns if name != "paper"]
    return print(table_text(Table.of([{name: row[name] for name in shown} for row in rows])))


def _plain(value: object) -> object:
    return "; ".join(value) if isinstance(value, list) else value


def _blocks(answer: Answer, limit: int | None) -> Iterator[str]:
    most = TABLE_ROWS if limit is None else limit or None
    found = [each for each in answer.tables if each.findings]
    shown, series = found[: _MOST_TABLES if limit is None else None], answer.detail[:most]
    for each in shown:
        table = each.table(most)
        cut = f" ({len(table.rows)} of {len(each.findings):,}; --limit 0 shows all)"
        title = table.title + cut * (len(table.rows) < len(each.findings))
        yield table_text(table._replace(title=title))
    yield from (table_text(period_table(each)) for each in series)
    if more := len(found) - len(shown) + len(answer.detail) - len(series):
        yield f"… and {more:,} more tables; --limit 0 shows all"
