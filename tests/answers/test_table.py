import csv
import json
import re
import shutil
import subprocess
from io import StringIO

import openpyxl
import pytest
from markdown_it import MarkdownIt

import kg
from kg.cli.render.related_work import byline
from kg.export.latex import latex_lines, latex_text
from kg.export.table import Table
from kg.read.formats import own_output
from kg.records import Mention, replace
from tests.rdf.field import AWKWARD, linked, publish, told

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
    assert [row[heading.index("Confidence")] for row in rows[:3]] == [
        "",
        "attention 75%",
        "Quill-7B 75%",
    ]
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
    assert page.count("<td>") == (6 + page.count("<strong>")) * 8 and "<img" not in page
    assert "van Two et al. (2019): Reading long texts [@two_2019]" in text
    assert "not comparable" in text


def test_no_cell_of_a_workbook_is_a_formula(on_field, tmp_path):
    on_field("table", "QA", "-o", tmp_path / "table.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "table.xlsx").active
    assert (AWKWARD, 2024) in [(row[1], row[3]) for row in sheet.values]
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
    assert subprocess.run(["bibtex", "table"], cwd=tmp_path, capture_output=True).returncode == 0
    assert compile_latex(tmp_path / "table.tex").count(r"\bibcite{") == 7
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


def test_columns_are_chosen_and_the_table_stays_kgs_own(on_field, tmp_path):
    for name, heading in [
        ("t.md", "| Paper | Datasets | Builds on |"),
        ("t.csv", "Key,Paper,Authors,Year,Datasets,Builds on,Link,Subtopic"),
    ]:
        for _ in range(2):
            on_field("table", "--columns", "dataset, Builds on", "-o", tmp_path / name)
        text = (tmp_path / name).read_text(encoding="utf-8")
        assert text.splitlines()[0] == heading and own_output.is_text(text)
    assert "'venue' is not one of" in on_field("table", "--columns", "venue", status=2).stderr


def test_every_cited_key_is_in_the_bib_and_the_users_own_bib_stays(on_field, tmp_path):
    (tmp_path / "my-work.bib").write_text("@misc{mine}")
    for _ in range(2):
        on_field("table", "-o", tmp_path / "my work.tex")
    latex, bib = (
        (tmp_path / name).read_text("utf-8") for name in ("my work.tex", "my-work-kg.bib")
    )
    cited = re.findall(r"\\cite\{(.*?)\}", latex)
    assert sorted(cited) == sorted(re.findall(r"^@\w+\{(.*),", bib, re.MULTILINE))
    assert len(set(cited)) == 7 and r"\kgreferences{my-work-kg}" in latex
    assert (tmp_path / "my-work.bib").read_text() == "@misc{mine}"
    assert set(cited) == set(re.findall(r"@\w+\{(.*),", on_field("papers", "-f", "bib").stdout))


def entries(papers, path):
    return kg.open(publish(linked(papers), path).path).table()


def test_a_key_that_two_papers_share_stays_with_one(tmp_path):
    papers = [told(id, id, [("method", "We count.")], [], key="Lee2020") for id in "ab"]
    assert [entry["key"] for entry in entries(papers, tmp_path)] == ["Lee2020", "b"]


def labels(facts, part):
    return [fact[part]["label"] for fact in facts]


def test_a_method_builds_on_what_it_extends_and_not_on_its_victims_or_its_parts(tmp_path):
    bases = [("Quill", "Model", "uses"), ("Owl-2", "Model", "uses")]
    bases += [("large language models", "Model", "uses"), ("Wedge", "Method", "introduces")]
    text = "We propose Crowbar, based on Quill. Its Wedge breaks large language models like Owl-2."
    paper = told(
        "attack", "Breaking in", [("contribution", text)],
        [("Crowbar", "Method", "introduces"), *bases],
        [("Crowbar", "buildsOn", name) for name, *_ in bases],
    )  # fmt: skip
    [entry] = entries([paper], tmp_path)
    assert labels(entry["methods"], "entity") == ["Crowbar"]
    assert labels(entry["builds_on"], "tail") == ["Quill"]
    assert labels(entry["models"], "entity") == ["Owl-2"]


def test_a_title_that_spells_out_a_name_gives_one_method(tmp_path):
    paper, found = told(
        "crowbar", "Crowbar: Leveraged Door Opening", [("contribution", "We propose Crowbar.")],
        [("Crowbar", "Method", "introduces"), ("Leveraged Door Opening", "Method", "introduces")],
    )  # fmt: skip
    titled = tuple(
        replace(entity, mentions=(Mention("title", *span), *entity.mentions))
        for entity, span in zip(found.entities, [(0, 7), (9, 31)], strict=True)
    )
    [entry] = entries([(paper, replace(found, entities=titled))], tmp_path)
    assert labels(entry["methods"], "entity") == ["Crowbar"]


def test_a_term_that_most_rows_would_hold_is_left_out_and_named(tmp_path):
    papers = [
        told(
            f"p{n}", f"Paper {n}", [("contribution", f"We propose Tool{n}, based on Quill.")],
            [(f"Tool{n}", "Method", "introduces"), ("Quill", "Model", "uses")],
            [(f"Tool{n}", "buildsOn", "Quill")],
        )
        for n in range(10)
    ]  # fmt: skip
    work = entries(papers, tmp_path)
    assert work.common == ["Quill"] and not any(e["builds_on"] or e["models"] for e in work)


def test_a_document_has_the_outlines_groups_in_its_order(run_kg, tmp_path):
    subjects = ["machine translation", "object detection", "speech recognition"]
    papers = [
        told(f"p{n}", f"On {task}", [("method", f"We do {task}.")], [(task, "Task", "uses")])
        for n, task in enumerate(subjects * 4)
    ]
    folder = publish(linked(papers), tmp_path).path
    outline = json.loads(run_kg("outline", "-f", "json", "--dir", folder).stdout)
    _, *parts = re.split(r"\| \*\*(.*)\*\*", run_kg("table", "--dir", folder).stdout)
    assert parts[::2] == [child["label"] for child in outline["children"]]
    assert [
        rows.count(f"On {name.lower()}") for name, rows in zip(parts[::2], parts[1::2], strict=True)
    ] == [4, 4, 4]
