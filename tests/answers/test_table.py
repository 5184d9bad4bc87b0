import csv
import re
import shutil
import subprocess
from io import StringIO

import openpyxl
import pytest
from markdown_it import MarkdownIt

from kg.cli.render.related_work import byline
from kg.export.latex import latex_lines, latex_text
from kg.export.table import Table
from tests.rdf.field import AWKWARD

LANTERN_CLAIM = "Lantern outperforms Quill-7B on Riddles, raising accuracy by 3.2%."
NEEDS_LATEX = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdfLaTeX")


def test_a_row_for_each_paper_on_the_topic_oldest_first_with_what_it_claims(on_field):
    heading, *rows = csv.reader(StringIO(on_field("table", "QA", "-f", "csv").stdout))
    assert "Results claimed in the abstract" in heading
    assert [row[3] for row in rows] == ["2018", "2019", "2021", "2022", "2023", "2024"]
    assert [row[4:9] for row in rows[:3]] == [
        ["“We release Riddles, a benchmark for question answering.”", "", "Riddles (new)", "", ""],
        ["Quill", "attention", "Riddles", "", "“Quill reaches 81.50% accuracy on Riddles.”"],
        ["Lantern", "", "Riddles", "Quill-7B", f"“{LANTERN_CLAIM}”"],
    ]
    assert [row[-1] for row in rows[:3]] == ["", "attention 75%", "Quill-7B 75%"]
    assert rows[-1][1] == "'" + AWKWARD


@pytest.mark.parametrize(
    ("author", "name"), [("John Smith Jr.", "Smith"), ("Qwen Team", "Qwen Team")]
)
def test_a_byline_is_a_surname_or_a_whole_organisation(author, name):
    assert byline([author], None) == name


@pytest.mark.parametrize(
    ("text", "latex"),
    [("10⁶", r"10\textsuperscript{6}"), ("2½", r"2\,1/2"), ("--fast", "-{}-fast"), ("ﬁ", "fi")],
)
def test_latex_keeps_what_numbers_and_hyphens_mean(text, latex):
    assert latex_text(text) == latex


def test_a_topic_covers_its_family_and_no_topic_means_every_paper(on_field):
    assert "4 papers" in on_field("table", "Quill").stderr
    assert "Left out: 1 paper" in on_field("table", "QA").stderr
    assert "7 papers" in on_field("table").stderr


def test_markdown_keeps_text_as_text_and_cites_as_pandoc_does(on_field):
    text = on_field("table", "QA").stdout
    page = MarkdownIt("commonmark").enable("table").render(text)
    assert page.count("<td>") == 6 * 7 and "<img" not in page
    assert "van Two et al. (2019): Reading long texts [@two_2019]" in text
    assert "not comparable" in text


def test_no_cell_of_a_workbook_is_a_formula(on_field, tmp_path):
    on_field("table", "QA", "-o", tmp_path / "table.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "table.xlsx").active
    assert (sheet["B7"].value, sheet["D7"].value) == (AWKWARD, 2024)
    assert "f" not in {cell.data_type for row in sheet for cell in row}


def test_latex_cites_by_the_users_keys_where_they_are_safe(on_field):
    text = on_field("table", "QA", "--format", "tex").stdout
    assert r"van Two et al. (2019)~\cite{two_2019}" in text
    assert "bad}key" not in text and r"\input{x}" not in text


def test_latex_gives_the_most_width_to_the_column_with_the_most_text():
    text = "".join(latex_lines(Table(["a", "b"], [["word " * 50, ""]])))
    wide, narrow = map(float, re.findall(r"dimexpr([\d.]+)", text))
    assert wide + narrow == pytest.approx(1) and 0.1 < narrow < 0.2


def compile_latex(file):
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape"]
    done = subprocess.run([*command, file.name], cwd=file.parent, capture_output=True)
    assert done.returncode == 0, done.stdout.decode(errors="replace")[-1500:]
    return file.with_suffix(".aux").read_text(errors="replace")


@NEEDS_LATEX
@pytest.mark.heavy
def test_the_latex_compiles_alone_and_inside_a_document(on_field, tmp_path):
    on_field("table", "-o", tmp_path / "table.tex")
    assert r"\citation{one2018}" in compile_latex(tmp_path / "table.tex")
    (tmp_path / "survey.tex").write_text(
        r"\documentclass{article}\usepackage{longtable}\begin{document}\listoftables"
        r"\input{table}\input{table}\label{after}\end{document}"
    )
    assert r"\newlabel{after}" in compile_latex(tmp_path / "survey.tex")


@NEEDS_LATEX
@pytest.mark.heavy
def test_any_character_compiles(tmp_path):
    codes = [*range(0x600), *range(0x1E00, 0x2300), 0x4E2D, 0xD800, 0xFFFF, 0x1D400, 0x1F600]
    pieces = ["".join(map(chr, codes[start : start + 25])) for start in range(0, len(codes), 25)]
    lines = latex_lines(Table(["[a]"], [[piece] for piece in pieces], "中 & %"))
    (tmp_path / "all.tex").write_text("".join(lines), encoding="utf-8")
    assert "contentsline" in compile_latex(tmp_path / "all.tex")
