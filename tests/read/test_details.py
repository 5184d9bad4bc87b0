import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.read.details.addresses import organizations_in
from kg.read.inputs import read_inputs
from kg.read.person_names import can_be_one, parse_name
from kg.record_json import as_json

ORCID = "0000-0002-1825-0097"
TITLE = "Sparse attention for field notes"
ADDRESS = "Dept of Botany, Fen University, Ely, UK"
EXPORTS = {
    "openalex.json": json.dumps({
        "id": "https://openalex.org/W1001", "title": TITLE, "publication_year": 2023,
        "authorships": [
            {"author": {"id": "https://openalex.org/A9999999999", "display_name": "Tam Rusk"}},
            {"author": {"display_name": "Ona Vale", "orcid": f"https://orcid.org/{ORCID}"},
             "institutions": [{"display_name": "Fen University", "ror": "ror.org/0abcdef12"}]},
        ],
        "keywords": [{"display_name": "lichen"}, {"display_name": "bog"}], "cited_by_count": 7,
        "referenced_works": ["https://doi.org/10.5555/Moss.2"],
    }),
    "crossref.json": json.dumps({
        "DOI": "10.5555/fern.1", "title": [TITLE], "is-referenced-by-count": 7,
        "author": [{"given": "Tam", "family": "Rusk"}, {"given": "Ona", "family": "Vale",
                   "ORCID": f"http://orcid.org/{ORCID}", "affiliation": [{"name": ADDRESS}]}],
        "keyword": "lichen, bog",
        "reference": [{"key": "1", "DOI": "10.5555/moss.2"}, {"key": "2"}],
    }),
    "wos.txt": f"FN Clarivate\nPT J\nAF Rusk, Tam\n   Vale, Ona\nTI {TITLE}\n"
    "DE lichen\nID BOG; LICHEN\n"
    f"C1 [Vale, Ona] {ADDRESS}.\nOI Vale,\n   O./{ORCID}\nCR Penn I, 2001, BOGS\n"
    "   Quill B, 2020, J FENS, V2, DOI 10.5555/moss.2\nTC 5\nZ9 7\nPY 2023\nER\n",
    "wos.bib": f"@article{{k, Author={{Rusk, Tam and Vale, Ona}}, Title={{{TITLE}}},\n"
    f"Affiliation={{Vale, Ona, {ADDRESS}.}}, ORCID-Numbers={{Vale, Ona/{ORCID}}},"
    f"Times-Cited={{7}},\n"
    "Keywords={lichen;\n  bog}, Cited-References={Quill B, 2020, J FENS, DOI 10.5555/moss.2.}}",
    "table.csv": "Title,Abstract,Authors,ORCIDs,Authors with affiliations,"
    "Author Keywords,Cited by,References\n"
    f'{TITLE},We read.,"Rusk T., Vale O.","Vale, Ona/{ORCID}","Vale, O., {ADDRESS}",'
    'lichen; bog,7,"Quill, B., Bogs (2020) https://doi.org/10.5555/moss.2"\n',
    "pubmed.nbib": f"PMID- 1\nTI  - {TITLE}\nFAU - Rusk, Tam\nAU  - Rusk T\n"
    "FAU - Vale, Ona\nAU  - Vale O\n"
    f"AUID- ORCID: {ORCID}\nAD  - {ADDRESS}. ona@example.org.\nOT  - lichen\nMH  - *Bog/growth\n",
    "pubmed.xml": f"<PubmedArticleSet><PubmedArticle><ArticleTitle>{TITLE}</ArticleTitle>"
    "<AuthorList>"
    "<Author><LastName>Rusk</LastName><ForeName>Tam</ForeName></Author>"
    "<Author><LastName>Vale</LastName><ForeName>Ona</ForeName>"
    f'<Identifier Source="ORCID">{ORCID.replace("-", "")}</Identifier>'
    f"<AffiliationInfo><Affiliation>{ADDRESS}</Affiliation></AffiliationInfo></Author></AuthorList>"
    "<KeywordList><Keyword>lichen</Keyword><Keyword>bog</Keyword></KeywordList><Reference>"
    '<ArticleIdList><ArticleId IdType="doi">10.5555/moss.2</ArticleId></ArticleIdList></Reference>'
    "</PubmedArticle></PubmedArticleSet>",
}  # fmt: skip


def read_one(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    [record] = read_inputs([tmp_path / name])
    return record.paper


@pytest.mark.parametrize("name", EXPORTS)
def test_each_format_gives_the_same_details(tmp_path, name):
    paper = read_one(tmp_path, name, EXPORTS[name])
    rusk, vale = paper.authorships
    assert (rusk.ids, rusk.organizations) == ((), ())
    assert vale.ids == (f"https://orcid.org/{ORCID}",)
    assert [each.name for each in vale.organizations] == ["Fen University"]
    assert [word.lower() for word in paper.keywords] == ["lichen", "bog"]
    assert paper.references == ("https://doi.org/10.5555/moss.2",) * (name != "pubmed.nbib")
    assert paper.citation_count == (None if name.startswith("pubmed") else 7)
    assert read_one(tmp_path, "again.jsonl", json.dumps(as_json(paper))) == paper


def test_ris_gives_keywords_addresses_and_a_count_in_its_notes(tmp_path):
    lines = f"TY  - JOUR\nTI  - {TITLE}\nKW  - Bogs, raised\nKW  - lichen\nAD  - {ADDRESS}\n"
    paper = read_one(tmp_path, "a.ris", lines + "N1  - Cited By :0\nER  - \n")
    assert (paper.keywords, paper.citation_count) == (("Bogs, raised", "lichen"), 0)
    assert [each.name for each in paper.organizations] == ["Fen University"]


def test_an_orcid_that_fits_two_authors_goes_to_neither(tmp_path):
    text = f"PT J\nAF Wang, Wei\n   Wang, Wen\nTI {TITLE}\nOI Wang, W./{ORCID}\nER\n"
    assert read_one(tmp_path, "wos.txt", text).authorships == ()


@pytest.mark.parametrize(
    ("address", "names"),
    [
        ("Univ Fen, Dept Engn, 12 University Road, Ely, England", ["Univ Fen"]),
        ("Moss Lab, Institute of Bogs, Fen Academy of Sciences, Ely", ["Fen Academy of Sciences"]),
        ("Department of Surgery, Ely Hospital, Ely, UK", ["Ely Hospital"]),
        ("Peat Co., Ltd., Ely", ["Peat Co., Ltd"]),
        (
            "Dept of Fens, and Bogs Fen University Ely",
            ["Dept of Fens, and Bogs Fen University Ely"],
        ),
        ("Fernworks, Ely, UK", ["Fernworks"]),
        ("Department of Botany, Ely, UK", []),
    ],
)
def test_an_address_gives_its_institution(address, names):
    assert [each.name for each in organizations_in(address)] == names


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("J. Devlin", "Jacob Devlin", True),
        ("José Muñoz", "JOSE MUNOZ", True),
        ("Łukasz Møller", "Lukasz Moller", True),
        ("M.-W. Chang", "Ming-Wei Chang", True),
        ("MW Chang", "Mingwei Chang", True),
        ("Ming Wei Chang", "Mingwei Chang", True),
        ("Ming W. Chang", "Ming-Wei Chang", True),
        ("Ming Chang", "Ming-Wei Chang", False),
        ("Ona B. Vale", "Ona C. Vale", False),
        ("John Devlin", "Jacob Devlin", False),
    ],
)
def test_names_that_can_be_one(one, other, expected):
    a, b = parse_name(one), parse_name(other)
    assert can_be_one(a, b) == can_be_one(b, a) == expected


VALUES = st.recursive(
    st.none() | st.integers() | st.text("aV O.,;[]/~1-", max_size=20),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["id", "name", "author", "affiliation", "DOI"]), inner)
    ),
    max_leaves=6,
)
KEYS = "authors authorships keywords references citations orcid affiliations C1 ids OI".split()


@given(st.dictionaries(st.sampled_from(KEYS), VALUES))
def test_details_of_any_shape_never_cost_the_paper(tmp_path_factory, details):
    text = json.dumps({"title": TITLE, "abstract": "We read."} | details)
    paper = read_one(tmp_path_factory.getbasetemp(), "any.jsonl", text)
    assert len(paper.authorships) in (0, len(paper.authors))
