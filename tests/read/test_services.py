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
    assert [(p.venue, p.year) for p in reading.papers] == [("Submitted to ICLR", 2020)]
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
    with pytest.raises(KgError, match=r"saved error reply \(bad id\)"):
        read(f"<feed>{entry}</feed>")


@pytest.mark.parametrize(
    ("venue_id", "label", "venue"),
    [
        ("ICLR.cc/2024/Conference", "ICLR 2024 poster", "ICLR"),
        ("ICLR.cc/2024/Conference/Rejected_Submission", "Submitted to ICLR", "Rejected from ICLR"),
        ("ICLR.cc/2024/Conference/Desk_Rejected_Submission", "", "Rejected from ICLR"),
        ("ICLR.cc/2024/Conference/Withdrawn_Submission", "", "Withdrawn from ICLR"),
        ("ICLR.cc/2024/Conference/Submission", "", "Submitted to ICLR"),
        ("ICLR.cc/2024/Conference", "ICLR 2024 Submitted", "Submitted to ICLR"),
        ("NeurIPS.cc/2024/Track/Datasets_and_Benchmarks", "", "NeurIPS"),
        ("NeurIPS.cc/2024/Track/Datasets/Rejected_Submission", "", "Rejected from NeurIPS"),
        ("NeurIPS.cc/2024/Workshop/Maps", "Maps 2024 Oral", "NeurIPS Workshop Maps"),
        ("colmweb.org/COLM/2024/Conference", "COLM", "COLM"),
        ("EMNLP/2024/Conference", "EMNLP 2024 Main", "EMNLP"),
        ("TMLR", "Accepted by TMLR", "TMLR"),
        ("TMLR/Rejected", "Rejected by TMLR", "Rejected from TMLR"),
        ("TMLR/Under_Review", "Under review for TMLR", "Submitted to TMLR"),
        ("dblp.org/conf/ACL/2024", "ACL (1) 2024", "ACL"),
    ],
)  # fmt: skip
def test_only_an_accepted_paper_is_of_its_openreview_venue(read, venue_id, label, venue):
    content = {"title": "Maps", "venue": label, "venueid": venue_id}
    note = {
        "forum": "a",
        "pdate": 1714000000000,
        "content": {k: {"value": v} for k, v in content.items()},
    }
    for record in (note, content | {"date": "2024"}):
        (paper,) = read(json.dumps(record), venue="ICLR").papers
        assert (paper.venue, paper.year) == (venue, 2024)


@pytest.mark.parametrize(
    ("decision", "venue"), [("Accept (Poster)", "ICLR"), ("Reject", "Rejected from ICLR")]
)
def test_an_old_openreview_note_goes_by_its_decision(read, decision, venue):
    note = {"forum": "a", "invitation": "ICLR.cc/2020/Conference/-/Blind_Submission"}
    note["content"] = {"title": "Maps"}
    note["details"] = {"directReplies": [{"content": {}}, {"content": {"decision": decision}}]}
    assert read(json.dumps(note)).papers[0].venue == venue


@pytest.mark.parametrize("step", [1, -1])
def test_crossref_gives_the_volume_and_no_date_of_registration(read, step):
    names = ["Lecture Notes in Computer Science", "Advances in Information Retrieval"][::step]
    work = {"DOI": "10.1000/a", "title": ["Maps"], "container-title": names}
    work |= {"issued": {"date-parts": [[None]]}, "created": {"date-parts": [[2011, 8, 29]]}}
    (paper,) = read(json.dumps(work)).papers
    assert (paper.venue, paper.year) == ("Advances in Information Retrieval", None)


@pytest.mark.parametrize(
    ("reply", "called"),
    [
        ('{"error": "Too many", "code": 429}', "saved error"),
        ('{"name": "ChallengeRequiredError", "message": "Sign in", "status": 403}', "saved error"),
        ('{"title": "Not Found", "status": 404, "detail": "No such work."}', "saved error"),
        ('{"errors": [{"status": "404", "title": "The resource does not exist."}]}', "saved error"),
        ("Rate exceeded.", "saved error"),
        ("Service Unavailable. Please try again in a few minutes.", "saved error"),
        ("<html><head><title>502 Bad Gateway</title></head></html>", "saved error"),
        ("<?xml version='1.0'?><eFetchResult><ERROR>No id</ERROR></eFetchResult>", "saved error"),
        ('{"notes": [], "count": 0}', "empty"),
        ('{"total": 0, "offset": 0}', "empty"),
        ('{"hitCount": 0, "resultList": {"result": []}}', "empty"),
        ("[]", "empty"),
        ("<feed><title>arXiv Query</title></feed>", "empty"),
    ],
)
def test_a_reply_without_papers_is_called_what_it_is(read, reply, called):
    with pytest.raises(KgError, match=f"export: it is an? {called} reply"):
        read(reply)


def test_a_reply_from_datacite(read):
    work = {
        "doi": "10.5555/maps.1",
        "titles": [{"title": "Maps"}, {"title": "Karten", "titleType": "TranslatedTitle"}],
        "creators": [{"name": "Vale, Ona", "givenName": "Ona", "familyName": "Vale"}],
        "descriptions": [
            {"description": "9 pages", "descriptionType": "Other"},
            {"description": "We draw maps.", "descriptionType": "Abstract"},
        ],
        "publicationYear": 2022,
    }
    (paper,) = read(json.dumps({"data": [{"type": "dois", "attributes": work}]})).papers
    assert (paper.title, paper.abstract, paper.year) == ("Maps", "We draw maps.", 2022)
    assert (paper.authors, paper.doi) == (("Ona Vale",), "10.5555/maps.1")
