"""What particular services put in their JSON and XML."""

import json

import pytest

from kg.errors import KgError


def test_the_arxiv_dump_is_dated_by_the_first_version(read):
    versions = [
        {"version": "v1", "created": "Mon, 2 Apr 2007 19:18:42 GMT"},
        {"version": "v2", "created": "Tue, 24 Jul 2009 20:10:27 GMT"},
    ]
    line = {"id": "0704.0001", "title": "T", "categories": "cs.CL cs.AI", "versions": versions}
    line |= {"update_date": "2010-11-26", "authors_parsed": [["King", "M.", "Jr"]]}
    (record,) = read(json.dumps(line)).records
    assert (record.arxiv, record.paper.date) == ("0704.0001v2", "2007-04-02")
    assert (record.paper.authors, record.paper.categories) == (("M. King Jr",), ("cs.CL", "cs.AI"))


def test_an_openreview_note_has_the_year_of_its_conference(read):
    note = {"id": "a", "forum": "a", "cdate": 1569439000000, "content": {"title": "Maps"}}
    note["invitation"] = "ICLR.cc/2020/Conference/-/Blind_Submission"
    review = note | {"id": "b", "replyto": "a"}
    reading = read(json.dumps({"notes": [note, review]}))
    assert [(p.venue, p.year) for p in reading.papers] == [("ICLR 2020", 2020)]
    assert "review" in reading.broken[0].reason


@pytest.mark.parametrize(
    "value",
    [
        {"title": "My list", "year": 2020, "papers": [{"title": "A"}, {"title": "B"}]},
        [{"year": 2020, "submissions": [{"title": "A"}, {"title": "B"}]}],
        {"x1": {"Title": "A", "YEAR": "2020"}, "x2": {"Title": "B", "YEAR": 2020.0}},
        {"title": {"0": "A", "1": "B"}, "year": {"0": 2020, "1": 2020}},
        [{"abstract": "Maps.", "metadata": {"title": t, "year": 2020}} for t in "AB"],
        {"title": ["A", "B"], "year": [2020, 2020]},
        {"columns": ["title", "year"], "index": [0, 1], "data": [["A", 2020], ["B", 2020]]},
        [{"title": t, "abstract": float("nan"), "year": 2020} for t in "AB"],
        [{"title": t, "year": 2020, "references": [{"title": "C"}]} for t in "AB"],
    ],
)
def test_papers_are_found_in_any_wrapping(read, value):
    assert [(p.title, p.year) for p in read(json.dumps(value)).papers] == [("A", 2020), ("B", 2020)]


def test_a_plain_list_of_abstracts(read):
    abstracts = [" ".join([word] * 30) for word in ("maps", "birds")]
    assert [p.abstract for p in read(json.dumps(abstracts)).papers] == abstracts


def test_refworks_as_cnki_writes_it(read):
    record = "RT Journal Article\nSR 1\nA1 张三;李四;\nT1 {}\nYR 2024\nAB We draw maps.\n\n"
    papers = read(record.format("A") + record.format("B")).papers
    assert [(p.title, p.authors, p.year, p.abstract) for p in papers] == [
        (title, ("张三", "李四"), 2024, "We draw maps.") for title in "AB"
    ]


def test_a_reply_larger_than_a_record_is_read_as_a_stream(read, monkeypatch):
    monkeypatch.setattr("kg.read.limits.RECORD_CHARACTERS", 300)
    monkeypatch.setattr("kg.read.decoding.CHUNK", 1100)
    items = [{"title": f"Paper {n}"} for n in range(500)]
    reading = read(json.dumps({"year": 2020, "message": {"items": items, "query": {"start": 0}}}))
    assert [(p.title, p.year) for p in reading.papers] == [(i["title"], 2020) for i in items]
    assert not reading.broken


def test_comments_and_trailing_commas_are_forgiven(read):
    assert read('// mine\n[{"title": "A, }",}, {"title": "B"},]').titles == ["A, }", "B"]


def test_an_atom_entry(read):
    (record,) = read(
        '<feed xmlns="http://www.w3.org/2005/Atom"><title>Query</title><!-- <entry> --><entry>'
        "<id>http://arxiv.org/abs/2106.09685v2</id><published>2021-06-17T17:37:18Z</published>"
        "<title>Q&A&nbsp;maps</title><summary><![CDATA[If a<b & c, </entry> go.]]></summary>"
        "<author><name>Ada Byron</name></author><category term='cs.CL'/>"
        "<arxiv:comment>Code: https://github.com/a/b</arxiv:comment></entry></feed>"
    ).records
    paper = record.paper
    assert (paper.id, record.arxiv, paper.date) == (
        "arXiv:2106.09685",
        "2106.09685v2",
        "2021-06-17",
    )
    assert (paper.title, paper.abstract) == ("Q&A maps", "If a<b & c, </entry> go.")
    assert (paper.categories, paper.code) == (("cs.CL",), ("https://github.com/a/b",))


def test_a_pubmed_article(read):
    (paper,) = read(
        '<!DOCTYPE PubmedArticleSet PUBLIC "x" "pubmed.dtd"><PubmedArticleSet><PubmedArticle>'
        "<PMID>7</PMID><PubDate><Year>2020</Year><Month>Feb</Month></PubDate>"
        '<ArticleTitle>On <i>E. coli</i></ArticleTitle><Abstract><AbstractText Label="AIM">One.'
        "</AbstractText><AbstractText>Two.</AbstractText></Abstract></PubmedArticle>"
    ).papers
    assert (paper.id, paper.title, paper.date) == ("PMID:7", "On E. coli", "2020-02")
    assert paper.abstract == "AIM: One. Two."


def test_an_error_from_arxiv_is_passed_on(read):
    entry = "<entry><id>http://arxiv.org/api/errors#id</id><summary>bad id</summary></entry>"
    with pytest.raises(KgError, match="arXiv answered with an error: bad id"):
        read(f"<feed>{entry}</feed>")
