from datetime import date

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from kg.errors import KgError
from tests.read.exports import PAPERS, delimited, essentials, workbook

PROSE = PAPERS[2].abstract


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("above", ["", "sep=;\n", "Abstracts\nExported on 3 May, 2024\n\n,,,\n"])
def test_any_delimiter_under_any_title_rows(read, delimiter, above):
    header, *rows = delimited(PAPERS, delimiter).splitlines()
    reading = read(above + f"\n\n{delimiter * 5}\n".join([header.upper(), *rows]))
    assert list(map(essentials, reading.papers)) == list(map(essentials, PAPERS))
    assert not reading.broken


@pytest.mark.parametrize(
    "header",
    [
        "Document Title,Publication Year,Abstract Note",
        "TI,PY,AB",
        "标题,年份,摘要",
        "Title-题名,Year-年,Summary-摘要",
        " paper_title , pub year , Abstract (English) ",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
def test_columns_go_by_many_names(read, header, encoding):
    (paper,) = read(f"{header}\nMaps,2020,We draw.".encode(encoding)).papers
    assert (paper.title, paper.year, paper.abstract) == ("Maps", 2020, "We draw.")


def test_the_only_column_of_prose_is_the_abstract_and_the_user_is_told(read, caplog):
    assert read(f'no,body\n1,"{PROSE}"\n').papers[0].abstract == PROSE
    assert "'body' is read as abstracts" in caplog.text


def test_between_two_columns_of_prose_the_user_chooses(read):
    table = f'mine,theirs\n"{PAPERS[0].abstract}","{PROSE}"\n'
    with pytest.raises(KgError, match=r"--column abstract=NAME\. It has: mine, theirs"):
        read(table)
    assert read(table, columns={"abstract": "THEIRS"}).papers[0].abstract == PROSE
    with pytest.raises(KgError, match="no column 'ours'"):
        read(table, columns={"abstract": "ours"})


def test_a_table_without_a_header_is_not_taken_for_text(read):
    with pytest.raises(KgError, match="without a header"):
        read(delimited(PAPERS).partition("\n")[2])


def test_one_column(read):
    assert [p.abstract for p in read('abstract\n"One,\ntwo."\nThree.').papers] == [
        "One, two.",
        "Three.",
    ]


def test_a_markdown_table(read):
    text = (
        "# List\n\n| Title | Abstract |\n|:--|--|\n| [Maps](https://a.org) | a \\| b |\n\nThe end."
    )
    (paper,) = read(text).papers
    assert (paper.title, paper.url, paper.abstract) == ("Maps", "https://a.org", "a | b")


def test_quotes_in_a_web_of_science_table_are_text(read):
    rows = 'TI\tID\tAB\tPY\n"Odd" maps\tBIRDS\t"Unclosed\t2020\nNext\tMAPS\tFine.\t2021\n'
    first, second = read(rows).papers
    assert (first.title, first.abstract, second.title) == ('"Odd" maps', '"Unclosed', "Next")
    assert first.id != "BIRDS"


def test_every_sheet_of_papers_is_read_and_no_other(read):
    first = [["My survey"], [], [None, "Title", "Date"], [None, 1984, date(2021, 3, 25)]]
    second = [["摘要"], [PROSE]]
    reading = read(workbook([["Searched on", "Monday"], ["Hits", 2]], first, second))
    assert [(p.title, p.date, p.abstract) for p in reading.papers] == [
        ("1984", "2021-03-25", ""),
        ("", "", PROSE),
    ]
    assert reading.records[0].place == "sheet Sheet1, row 4"


def test_zotero_keeps_ids_in_its_extra_column(read):
    extra = "arXiv:2106.09685 [cs]\nCitation Key: hu2022"
    (record,) = read(f'Key,Title,Abstract Note,Extra\n4B363ES9,Maps,,"{extra}"').records
    assert (record.paper.id, record.paper.key, record.arxiv) == ("4B363ES9", "hu2022", "2106.09685")


@pytest.mark.parametrize("header", ["Name,Abstract,Date", "论文名,摘要,发表年"])
def test_the_columns_of_a_table_kept_by_hand(read, header):
    (paper,) = read(f"{header}\nMaps,We draw maps.,2023-03\n").papers
    assert (paper.title, paper.date) == ("Maps", "2023-03")


def test_a_raised_number_in_a_cell_stays_a_power(read):
    raised, bold = InlineFont(vertAlign="superscript"), InlineFont(b=True)
    title = CellRichText(TextBlock(bold, "Maps"), " of 10", TextBlock(raised, "3"), " towns")
    assert read(workbook([["Title"], [title]])).titles == ["Maps of 10³ towns"]
