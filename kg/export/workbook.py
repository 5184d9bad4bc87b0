"""A table as an Excel workbook, in which text stays text."""

import re
from io import BytesIO
from typing import BinaryIO

from kg.export.table import Table
from kg.words import one_line

_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")
_LONGEST_CELL = 32_767
_WIDEST_COLUMN = 45


def write_workbook(table: Table, out: BinaryIO) -> None:
    """Writes the table to one sheet and its title to another, so that the rows can be sorted."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    papers, about = book.worksheets[0], book.create_sheet("About")
    papers.title = "Papers"
    wrapped, bold = Alignment(wrap_text=True, vertical="top"), Font(bold=True)
    for sheet, lines in ((papers, [table.columns, *table.rows]), (about, [[table.title]])):
        for number, values in enumerate(zip(*lines, strict=True), 1):
            widest = max(len(one_line(value)) for value in values)
            column = sheet.column_dimensions[get_column_letter(number)]
            column.width = min(widest + 4, _WIDEST_COLUMN)
            for row, value in enumerate(values, 1):
                cell = sheet.cell(row, number)
                cell.alignment = wrapped
                if isinstance(value, int):
                    cell.value = value
                elif text := _NOT_XML.sub("", one_line(value))[:_LONGEST_CELL]:
                    cell.value = text
                    cell.data_type = "s"  # openpyxl takes a leading = for a formula
                    cell.quotePrefix = text[0] in "=+-@"  # and so would Excel, after an edit
    for cell in papers[1]:
        cell.font = bold
    papers.freeze_panes, papers.auto_filter.ref = "A2", papers.dimensions
    book.save(packed := BytesIO())
    out.write(packed.getvalue())
