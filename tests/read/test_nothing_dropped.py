"""Every record, and every field that kg keeps, is read or else reported."""

import json
import re
import shlex
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.errors import KgError
from tests.read.exports import PAPERS, TEXT_WRITERS, essentials

JOINABLE = ["BibTeX", "RIS", "PubMed", "Web of Science", "EndNote"]
PROSE = PAPERS[0].abstract


@pytest.mark.parametrize(("first", "second"), list(permutations([*JOINABLE, "CSV"], 2)))
def test_two_formats_in_one_file_are_both_read(read, first, second):
    reading = read(TEXT_WRITERS[first](PAPERS[:2]) + "\n" + TEXT_WRITERS[second](PAPERS[2:]))
    whole = PAPERS[:2] if second == "CSV" else PAPERS
    assert list(map(essentials, reading.papers)) == list(map(essentials, whole))
    assert len(reading.broken) == len(PAPERS) - len(whole)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        pair
        for pair in permutations(["BibTeX", "RIS", "JSON Lines", "ACL Anthology", "CSV", "text"], 2)
        if pair != ("text", "ACL Anthology")  # mostly markup, so refused whole
    ],
)
def test_what_is_not_read_of_a_joined_file_is_reported(read, first, second):
    reading = read(TEXT_WRITERS[first](PAPERS[:2]) + "\n" + TEXT_WRITERS[second](PAPERS[2:]))
    titles = [paper.title for paper in PAPERS]
    assert set(reading.titles) <= set(titles)
    assert reading.titles == titles or reading.broken


def test_joined_tables_keep_their_own_columns(read):
    papers = read("title,year\nMaps,2020\nYear,Abstract,Title\n2021,We count.,Birds\n").papers
    assert [(p.title, p.year) for p in papers] == [("Maps", 2020), ("Birds", 2021)]


def test_bibtex_quoted_in_a_cell_or_a_note_is_no_record(read):
    entry = "Cite as\n@article{k,\n title={Other}}"
    assert read(f'title,year,cite\nMaps,2020,"{entry}"\n').titles == ["Maps"]
    assert read(f"TY  - JOUR\nTI  - Maps\nN1  - {entry}\nER  - \n").titles == ["Maps"]


@settings(max_examples=40)
@given(order=st.permutations(range(5)), between=st.sampled_from(["", "\n", "NL  - x\n\n2.\n"]))
def test_the_order_of_ris_tags_changes_nothing(read, order, between):
    def record(n):
        tags = ["TY  - JOUR", f"TI  - T{n}", f"AU  - A{n}", f"PY  - 200{n}", f"AB  - B{n}"]
        return "\n".join([*(tags[place] for place in order), "ER  - \n"])

    reading = read("".join(record(n) + between for n in range(3)))
    assert [(p.title, p.authors, p.year, p.abstract) for p in reading.papers] == [
        (f"T{n}", (f"A{n}",), 2000 + n, f"B{n}") for n in range(3)
    ]
    assert not reading.broken


def test_a_tag_after_the_end_stays_with_its_record(read):
    text = "TY  - JOUR\nTI  - A\nER  -\nDO  - 10.1000/a\nTY  - JOUR\nTI  - B\nER  -\n"
    assert [(p.title, p.doi) for p in read(text).papers] == [("A", "10.1000/a"), ("B", "")]


def test_ris_authors_under_two_tags_and_a_doi_under_l3(read):
    names = "A1  - Vale, Ona\nAU  - Vale, O.\nAU  - Rusk, Tam\nAU  - Rusk, Tim\nA1  - Penn, Ivo"
    (paper,) = read(f"TY  - JOUR\nTI  - A\n{names}\nL3  - 10.1000/a\nER  - ").papers
    assert paper.authors == ("Ona Vale", "Tam Rusk", "Tim Rusk", "Ivo Penn")
    assert paper.doi == "10.1000/a"


def test_a_group_among_pubmeds_authors(read):
    names = "FAU - Vale, Ona\nAU  - Vale O\nCN  - Maps, Birds and Bees Group\nFAU - Rusk, Tam"
    (paper,) = read(f"PMID- 1\nTI  - A\n{names}\nBTI - Handbook\n").papers
    assert paper.authors == ("Ona Vale", "Maps, Birds and Bees Group", "Tam Rusk")
    assert paper.venue == "Handbook"


def test_a_chapter_in_pubmed_has_its_own_authors(read):
    names = '<AuthorList Type="{}"><Author><LastName>{}</LastName></Author></AuthorList>'
    book = f"<Book><BookTitle>Handbook</BookTitle>{names.format('editors', 'Ed')}</Book>"
    chapter = f"{book}<ArticleTitle>Maps</ArticleTitle>{names.format('authors', 'Vale')}"
    text = "".join(f"<PubmedBookArticle>{each}</PubmedBookArticle>" for each in (chapter, book))
    assert [(p.title, p.venue, p.authors) for p in read(text).papers] == [
        ("Maps", "Handbook", ("Vale",)),
        ("Handbook", "", ()),
    ]


def test_an_entry_inherits_from_its_crossref_wherever_that_stands(read):
    volume = "@proceedings{V, title={Maps 20}, year=2020, doi={10.1000/v}, abstract={All.}}\n"
    entries = "@inproceedings{a, title={A}, crossref={v}}\n@misc{b, title={B}, crossref={gone}}\n"
    for text in (volume + entries, entries + volume):
        papers = [p for p in read(text).papers if p.key != "V"]
        assert [(p.title, p.venue, p.year, p.doi, p.abstract) for p in papers] == [
            ("A", "Maps 20", 2020, "", ""),
            ("B", "", None, "", ""),
        ]


def test_extended_names_of_biblatex(read):
    name = "given=Ona, family=Vale, prefix=van der, useprefix=true, suffix={Jr.}"
    assert read(f"@misc{{k, title={{T}}, author={{{name}}}}}").papers[0].authors == (
        "Ona van der Vale Jr.",
    )


def test_springers_names_without_a_separator(read):
    (paper,) = read("Item Title,Item DOI,Authors\nA,,Ona McValeT. J. RuskÉva LeBlanc Penn\n").papers
    assert paper.authors == ("Ona McVale", "T. J. Rusk", "Éva LeBlanc Penn")


_UNKNOWN_NAMES = {
    "Otsikko": "Sorting socks with graphs",
    "abstract": PROSE,
    "Tekijät": "Vale, Ona; Rusk, Tam",
    "Vuosi": "2023",
    "Lehden nimi": "Journal of Maps",
    "Tunnus": "10.1000/a",
}


@pytest.mark.parametrize(
    "text",
    [
        "\t".join(_UNKNOWN_NAMES) + "\n" + "\t".join(_UNKNOWN_NAMES.values()),
        json.dumps([_UNKNOWN_NAMES]),
        json.dumps({"abstract": PROSE, "about": _UNKNOWN_NAMES}),
    ],
    ids=["table", "JSON", "nested JSON"],
)
def test_the_options_in_the_warnings_read_the_fields_that_were_missed(read, caplog, text):
    read(text)
    options = [shlex.split(each)[0] for each in re.findall(r"--column (.*)\.", caplog.text)]
    caplog.clear()
    (paper,) = read(text, columns=dict(option.split("=") for option in options)).papers
    assert (paper.title, paper.authors) == ("Sorting socks with graphs", ("Ona Vale", "Tam Rusk"))
    assert (paper.year, paper.venue, paper.doi) == (2023, "Journal of Maps", "10.1000/a")
    assert not caplog.text


def test_columns_about_something_else_bring_no_warning(read, caplog):
    read(f'title,abstract,Date Added,Author Keywords,Cited by\nA,"{PROSE}",2024-01-02,maps,2011\n')
    assert not caplog.text


@pytest.mark.parametrize(
    ("source", "venue", "year"),
    [
        ("Maps (2023) 4:2 (10-19). Date of Publication: 1 Mar 2023", "Maps", 2023),
        ("J Maps. 2021 Mar;4(2):2010-2019.", "J Maps", 2021),
        ("Maps. Vol.4(2), Mar 2022, pp. 2001-2009.", "Maps", 2022),
        ("NeurIPS 2023", "NeurIPS 2023", 2023),
        ("PubMed", "", None),
    ],
)
def test_a_source_may_be_a_citation_or_a_database(read, source, venue, year):
    (paper,) = read(json.dumps({"title": "A", "source": source})).papers
    assert (paper.venue, paper.year) == (venue, year)


def test_each_case_is_read_rightly_or_refused_by_name(shared, read):
    folder = shared / "cases/reading"
    for name, known in json.loads((folder / "expected.json").read_text("utf-8")).items():
        try:
            reading = read((folder / name).read_bytes())
        except KgError as error:
            assert known["why"].startswith("refused") and "no record" not in str(error), name
            continue
        first = reading.papers[0]
        assert (len(reading.papers), reading.broken) == (known["records"], []), name
        assert sum(bool(paper.abstract) for paper in reading.papers) == known["with_abstract"], name
        assert (first.title, first.year) == (known["first_title"], known["first_year"]), name
        assert len(first.authors) == known["first_authors"], name


def test_ris_under_a_long_search_strategy(read):
    reading = read(
        "Search Strategy:\n" + "1  exp Birds/ (12)\n" * 300 + TEXT_WRITERS["RIS"](PAPERS)
    )
    assert (reading.titles, reading.broken) == ([paper.title for paper in PAPERS], [])


@pytest.mark.parametrize(
    "identifier",
    [
        {"Identifier": "doi:10.5555/maps.1"},
        {"identifier": [{"type": "eissn", "id": "1234-5678"}, {"id": "10.5555/maps.1"}]},
        {"ids": {"doi": "https://doi.org/10.5555/maps.1"}},
    ],
)
def test_a_doi_among_other_identifiers(read, identifier):
    (paper,) = read(json.dumps({"title": "Maps"} | identifier)).papers
    assert paper.doi == "10.5555/maps.1"
