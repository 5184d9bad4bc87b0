"""An export with labels or tags of its own is read rightly or refused, and invents no paper."""

import textwrap
from dataclasses import replace

import pytest

from kg.errors import KgError
from kg.read.inputs import reread
from tests.read.exports import PAPERS, workbook

LAYOUTS = {
    "Ovid's fields": "<{n}>\nAccession Number\n  9{n}\nTitle\n  {t}\nSource\n"
    "  Maps. 4(2):10-19, {y} Mar.\nAuthors\n  Vale O\n  Rusk T\nMeSH Subject Headings\n"
    "    Birds\n    *Maps\nAbstract\n  {a}\n\n"
    "Link to the Ovid Full Text or citation: https://example.org\n",
    "Ovid's tags": "<{n}. >\nVN  - Ovid Technologies\nID  - birds\nAU  - Vale, O. [Author]\n"
    "AU  - Rusk, T.\nTI  - {t}\nSO  - Maps. 201(2-3):2019-2024, November 15, {y}.\n"
    "PT  - Article\nAB  - {a}\nYR  - {y}\n",
    "Ovid's Embase": "<{n}>\nTitle\n  {t}\nAuthor\n  Vale O.  Rusk T.\nSource\n"
    "  Maps. 12(3) (pp 4-9), {y}. Date of Publication: 01 Mar {y}.\nPublisher\n  Press\n"
    "Abstract\n  {a}\n",
    "Cochrane": "Record #{n} of 3\nID: CN-0{n}\nAU: Vale O\nAU: Rusk T\nTI: {t}\nSO: Maps\n"
    "YR: {y}\nAB: {a}\nUS: https://example.org/{n}\n",
    "ERIC": "OWN - ERIC\nTI  - {t}\nAU  - Vale, Ona\nAU  - Rusk, Tam\nJT  - Maps\nDP  - {y}\n"
    "AB  - {a}\n",
    "EBSCO": "Record: {n}\nTI- {t}\nAU- Vale, Ona\nAU- Rusk, Tam\nJN- Maps\nYR- {y}\nAB- {a}\n",
    "EBSCO's citations": "Record: {n}\nTitle:\n{t}\nAuthors:\nVale, Ona\nRusk, Tam\nSource:\n"
    "Maps. Mar{y}, Vol. 4 Issue 2, p10-19.\nDocument Type:\nArticle\nAbstract:\n{a}\nISSN:\n"
    "1234-5678\nDatabase:\nInvented\n",
    "RIS without types": "AU  - Vale, Ona\nAU  - Rusk, Tam\nT1  - {t}\nJO  - Maps\nPY  - {y}\n"
    "N2  - {a}\nER  - \n",
    "Web of Science without types": "AU Vale, O\n   Rusk, T\nTI {t}\nSO Maps\nAB {a}\nPY {y}\nER\n",
    "refer": "%A Ona Vale\n%A Tam Rusk\n%T {t}\n%J Maps\n%D {y}\n%X {a}\n",
    "ProQuest": "____________________________________________________________\n\n{t}\n\n"
    "Author: Vale, Ona; Rusk, Tam\n\nPublication info: Maps 4.2 (Mar {y}): 10.\n\n"
    "https://example.org/{n}\n\nAbstract: {a}\n\nFull text: Not available.\n\nSubject: Birds\n\n"
    "Title: {t}\n\nPublication title: Maps\n\nPublication year: {y}\n\nSource type: Journal\n",
    "Engineering Village": "<RECORD {n}>\nAccession number:{n}\nTitle:{t}\n"
    "Authors:Vale, Ona (1); Rusk, Tam (2)\nSource title:Maps\nPublication year:{y}\nISSN:1\n"
    "Abstract:{a}\nNumber of references:12\n",
    "Embase": "RECORD {n}\n\nTITLE\n  {t}\nAUTHOR NAMES\n  Vale O.,  Rusk T.\nSOURCE\n"
    "  Maps ({y}) 4:2 (10-19).\nABSTRACT\n  {a}\n",
    "CNKI": "SrcDatabase-来源库: 期刊\nTitle-题名: {t}\nAuthor-作者: 张三;李四;\n"
    "Source-文献来源: Maps\nSummary-摘要: {a}\nPubTime-发表时间: {y}-03-01\n",
    "NoteExpress": "{{Reference Type}}: Journal Article\n{{Title}}: {t}\n{{Author}}: 张三;李四\n"
    "{{Journal}}: Maps\n{{Year}}: {y}\n{{Abstract}}: {a}\n{{ISBN/ISSN}}: 1\n",
    "Wanfang": "【篇名】{t}\n【作者】张三;李四\n【刊名】Maps\n【年份】{y}\n【页码】1-9\n"
    "【分类号】TP3\n【摘要】{a}\n",
    "a rating typed by hand": "Title: {t}\nRating: 8\nAuthors: Ona Vale, Tam Rusk\nVenue: Maps\n"
    "Year: {y}\nAbstract: {a}\n",
    "titles without a label": "{t}\nAuthors: Ona Vale, Tam Rusk\nJournal: Maps\nYear: {y}\n"
    "Abstract: {a}\nImpact factor: 3\nTimes cited: 2\nOpen access: yes\n",
    "Markdown": "## {t}\n\n**Authors**: Ona Vale, Tam Rusk\n**Venue**: Maps\n**Year**: {y}\n"
    "**Rating**: 8\n\n**Abstract**: {a}\n",
}


def written(layout, papers=PAPERS, width=10_000):
    indent = "  " if "\n  {a}" in layout else ""
    return "\n".join(
        layout.format(
            n=n,
            t=p.title,
            y=p.year,
            a=textwrap.fill(p.abstract, width, subsequent_indent=indent),
        )
        for n, p in enumerate(papers, 1)
    )


@pytest.mark.parametrize("width", [70, 10_000])
@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("name", LAYOUTS)
def test_each_record_is_one_whole_paper(read, caplog, name, count, width):
    reading = read(written(LAYOUTS[name], PAPERS[:count], width))
    assert [(p.title, p.abstract, p.year, p.venue, len(p.authors)) for p in reading.papers] == [
        (p.title, p.abstract, p.year, "Maps", 2) for p in PAPERS[:count]
    ]
    assert len({paper.id for paper in reading.papers}) == count
    assert (reading.broken, caplog.text) == ([], "")
    assert [reread(r.format, r.raw, r.context).paper for r in reading.records] == reading.papers


def test_a_search_strategy_above_the_records_is_no_paper(read):
    top = "Database: Ovid MEDLINE(R) <1946 to 2024>\nSearch Strategy:\n" + "-" * 80 + "\n"
    top += "1     exp Birds/ (1200)\n2     maps.ti,ab. (300)\n\n" + "*" * 27 + "\n"
    reading = read(top + written(LAYOUTS["Ovid's fields"]))
    assert (reading.titles, reading.broken) == ([p.title for p in PAPERS], [])


def test_the_sections_of_an_abstract_are_no_fields(read):
    sections = "Background: Maps fade.\n\nDesign: A trial.\nMain results: They fade less."
    (paper,) = read(f"ID: 1\nTI: Maps\nAB: {sections}\nYR: 2020\nPG: 1-9\n").papers
    assert (paper.abstract, paper.year) == (" ".join(sections.split()), 2020)


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize(
    "layout",
    [
        "Otsikko: {t}\nTekijä: Vale O\nVuosi: {y}\nLehti: Maps\nTiivistelmä: {a}\n",
        "Otsikko\n  {t}\nTekijä\n  Vale O\nVuosi\n  {y}\nLehti\n  Maps\nTiivistelmä\n  {a}\n",
    ],
)
def test_labels_of_an_unknown_language_are_refused_until_they_are_named(read, layout, count):
    text = written(layout, PAPERS[:count])
    with pytest.raises(KgError, match=r"labelled export.*Otsikko, Tekijä.*--column title="):
        read(text)
    papers = read(text, columns={"title": "Otsikko", "abstract": "Tiivistelmä"}).papers
    assert [(p.title, p.abstract) for p in papers] == [
        (p.title, p.abstract) for p in PAPERS[:count]
    ]


def test_a_mail_from_arxiv(read):
    rule = "-" * 78 + "\n"
    top = f"From: no-reply@example.org\nSubject: cs daily\n\n{rule}Submissions to:\nMaps\n{rule}"
    entry = "\\\\\narXiv:2303.0000{n}\nDate: Fri, 3 Mar {y} 10:00:00 GMT   (120kb)\n\nTitle: {t}\n"
    entry += "Authors: Ona Vale, Tam\n  Rusk and Ivo Penn\nCategories: cs.CL\n\\\\\n  {a}\n"
    entry += "\\\\ ( https://arxiv.org/abs/2303.0000{n} ,  120kb)\n" + rule.strip()
    reading = read(top + written(entry, width=78))
    assert [(p.id, p.title, p.abstract, p.year, p.authors) for p in reading.papers] == [
        (f"arXiv:2303.0000{n}", p.title, p.abstract, p.year, ("Ona Vale", "Tam Rusk", "Ivo Penn"))
        for n, p in enumerate(PAPERS, 1)
    ]
    assert not reading.broken


def test_a_table_with_a_field_in_each_row(read):
    rows = [
        row
        for p in PAPERS
        for row in (["TITLE", p.title], ["AUTHOR NAMES", "Vale O.", "Rusk T."], ["ABSTRACT", "We."])
    ]
    text = "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in rows)
    for content in (text, workbook(rows)):
        papers = read(content).papers
        assert [(p.title, len(p.authors)) for p in papers] == [(p.title, 2) for p in PAPERS]


def test_a_table_with_a_paper_in_each_column_is_refused(read):
    with pytest.raises(KgError, match="Transpose"):
        read("title,Maps,Birds\nyear,2020,2021\nabstract,We draw.,We count.\n")


@pytest.mark.parametrize(
    "section", ["{}: {}", "**{}:** {}", "{}\n{}", "### {}\n\n{}", "{}:\n{}"], ids=repr
)
@pytest.mark.parametrize("count", [1, 2])
def test_a_title_above_a_structured_abstract(read, section, count):
    names = ("Background", "Objective", "Methods", "Conclusions")
    body = "\n\n".join(section.format(name, PAPERS[1].abstract) for name in names)
    titles = ["Sorting socks with graphs", "Counting bees from afar"][:count]
    mark = "## " * section.startswith("#")
    papers = read("\n\n".join(f"{mark}{title}\n\n{body}" for title in titles)).papers
    abstract = " ".join(f"{name}: {PAPERS[1].abstract}" for name in names)
    assert [(p.title, p.abstract) for p in papers] == [(title, abstract) for title in titles]


def test_a_colon_in_a_wrapped_abstract_cuts_nothing(read):
    abstract = (
        "We test the maps that were drawn by night on three of the usual\n"
        "networks: PointNet, DGCNN and ViT. We then sort all of them into two\n"
        "categories: Land, Sea.\nFirst, they are critical: all fail."
    )
    (paper,) = read(f"Title: Maps\nRating: 3\nTrack: Main\nAbstract: {abstract}\nPages: 3").papers
    assert paper.abstract == " ".join(abstract.split())


@pytest.mark.parametrize("layout", ["{t}\n{a}\n", "Title: {t}\nAbstract: {a}\n"])
def test_titles_that_look_like_labels_or_cells_stay_whole(read, layout):
    titles = [f"Position: Maps Need Fast, Light {name}" for name in ("Birds", "Bees", "Ants")]
    papers = [
        replace(p, title=t, abstract="We do. " * 60) for p, t in zip(PAPERS, titles, strict=True)
    ]
    assert read(written(layout, papers)).titles == titles


def test_a_record_without_a_title_is_not_fused_with_its_neighbours(read):
    text = written(LAYOUTS["CNKI"]).replace(f"Title-题名: {PAPERS[1].title}\n", "")
    assert [paper.abstract for paper in read(text).papers] == [paper.abstract for paper in PAPERS]


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize(
    ("layout", "called"),
    [
        ("[TI] {}\n[AU] Vale, O\n[PY] 2022\n[AB] {}", "tagged"),
        ("TI={}\nAU=Vale, O\nPY=2022\nAB={}", "tagged"),
        ("=100  1$aVale, Ona\n=245  10$a{}\n=260  $c2022\n=520  $a{}", "tagged"),
        ("#*{}\n#@Ona Vale\n#t2022\n#!{}", "tagged"),
        ("Title\n{}\nAuthors\nOna Vale\nSource\nJ. Maps\nAbstract\n{}", "no colon"),
        ("Title - {}\nAuthor - Vale, O\nYear - 2022\nAbstract - {}", "no colon"),
        ("TITLE     {}\nAUTHORS   Vale, O\nABSTRACT  {}", "no colon"),
        ("- title: {}\n  abstract: >\n    {}", "YAML"),
    ],
)
def test_an_export_of_an_unknown_layout_is_refused(read, layout, called, count):
    with pytest.raises(KgError, match=called):
        read("\n\n".join(layout.format(paper.title, paper.abstract) for paper in PAPERS[:count]))


def test_authors_under_a_heading_of_their_own(read):
    layout = "{0.title}\nAuthors\nOna Vale, Tam Rusk\nAbstract\n{0.abstract}"
    reading = read("\n\n".join(map(layout.format, PAPERS)))
    assert reading.titles == [paper.title for paper in PAPERS]
    assert {paper.authors for paper in reading.papers} == {("Ona Vale", "Tam Rusk")}


def test_short_labels_and_headings_that_a_person_typed_are_no_export(read):
    layout = "Title: {0.title}\nID: 1\nDOI: -\nURL: -\nPDF: -\n"
    layout += "Authors: Ona Vale\nAbstract: {0.abstract}"
    reading = read("\n\n".join(["Journal", *map(layout.format, PAPERS)]))
    assert [p.title for p in reading.papers if p.abstract] == [paper.title for paper in PAPERS]
