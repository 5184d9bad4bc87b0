import json
import re
from hashlib import sha256
from html import unescape
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import kg
from kg.digest.markdown import digest_markdown
from kg.digest.page import digest_html
from kg.records import Entity, Extraction, Mention, Paper, Relation, Sentence, replace
from kg.words import one_line

CLAIM = "On every test that we ran, the error of the system falls by a third."


def made(id, date, title, *names, code=(), beats=False, **fields):
    """Returns a paper with a sentence for each name, given with its type and role."""
    abstract, sentences, entities = "", [], []
    for name, type, role in names:
        text, start = f"In the study that is called {id}, this work {role} {name}.", len(abstract)
        abstract += f"{text} "
        sentences.append(Sentence(start, start + len(text), "contribution"))
        at = abstract.rindex(name)
        entities.append(Entity((name,), type, role, (Mention("abstract", at, at + len(name)),)))
    for text, kind in [
        (CLAIM, "result"),
        *((f"Code is at {url}.", "availability") for url in code),
    ]:
        sentences.append(Sentence(len(abstract), len(abstract) + len(text), kind))
        abstract += f"{text} "
    relations = (Relation(0, "outperforms", 1, 0.9, 1),) * beats
    year = int(date[:4]) if date else None
    paper = Paper(id, title, abstract.strip(), year=year, date=date * (len(date) > 4), **fields)
    return paper, Extraction(tuple(sentences), tuple(entities), relations)


@pytest.fixture(scope="module")
def graph(graph_of):
    old, sock = ("KnitNet", "Method", "comparesWith"), "https://github.com/lab/socks"
    papers = [
        made("old", "2023-02-01", "Wool on the Heel Bench", old, code=[sock]),
        made("vague", "2024", "Yarn through the year", old),
        made("undated", "", "Needles of no age"),
        made(
            "new",
            "2024-06-10",
            "Pairing socks by their stripes",
            ("StripeNet", "Method", "introduces"),
            old,
            ("SockSet", "Dataset", "introduces"),
            ("Heel Bench", "Dataset", "introduces"),
            code=[sock, "https://github.com/lab/stripes"],
            beats=True,
            authors=("Ada Byron", "Alan Turing"),
            url="https://example.org/new",
            venue="ICML",
        ),
        made("newer", "2024-06-20", "Folding towels", ("SockSet", "Dataset", "introduces")),
    ]
    return kg.open(graph_of(papers).path)


def labels(roles):
    return [role["entity"]["label"] for role in roles]


def test_each_paper_has_what_it_introduces_its_claim_its_authors_and_its_link(graph):
    digest = graph.digest(since="2024-06")
    papers = {paper["id"]: paper for paper in digest["papers"]}
    assert set(papers) == {"new", "newer"}
    assert sorted(iri for topic in digest["topics"] for iri in topic["papers"]["items"]) == sorted(
        paper["iri"] for paper in papers.values()
    )
    assert papers["new"]["claim"]["sentence"] == CLAIM
    assert all(r["entity"]["label"] in r["sentence"] for r in papers["new"]["introduces"])
    markdown = digest_markdown(digest)
    assert "by their stripes](https://example.org/new)** — Ada Byron, Alan Turing" in markdown
    assert "StripeNet over KnitNet" in markdown
    assert "Left out: 2 papers undated, or dated too coarsely" in markdown
    assert "Some may be new: `--since 20" in markdown


def test_nothing_is_new_whose_words_stand_in_an_earlier_paper(graph):
    digest = graph.digest(since="2024-06")
    papers = {paper["id"]: paper for paper in digest["papers"]}
    assert labels(papers["new"]["introduces"]) == ["StripeNet", "SockSet"]
    assert not papers["newer"]["introduces"]
    assert "SockSet" in papers["newer"]["contribution"]["sentence"]
    assert labels(digest["datasets"]["items"]) == ["SockSet"]
    [code] = digest["code"]["items"]
    assert code["sentence"] == "Code is at https://github.com/lab/stripes."


def test_topics_and_filters_narrow_it(graph):
    for digest in (graph.digest("StripeNet", since=2023), graph.digest(since=2023, venue="icml")):
        assert [paper["id"] for paper in digest["papers"]] == ["new"]
    assert graph.digest("StripeNet", since=2025)["title"] == "Nothing is new on StripeNet"
    both = graph.digest("StripeNet", "towels", since=2023)["topics"]
    assert [(t["label"], t["papers"]["total"]) for t in both] == [("StripeNet", 1), ("towels", 1)]
    assert "zebrafish" in graph.digest("zebrafish")["notes"][-1]


def test_a_cut_list_says_of_how_many(graph):
    digest = graph.digest(limit=1)
    assert digest["total"] == 5 > len(digest["papers"])
    assert "## New code (1 of 2 links)" in digest_markdown(graph.digest(limit=1, since=2023))
    assert re.search(r"\(1 of \d papers\)", digest_markdown(digest))


@given(st.lists(st.sampled_from([*"<>&*_`[]()!#\\|~\n \"'a", "<img src=x>", "&lt;", "](x)"])))
def test_a_papers_text_stays_text(graph, signs):
    def pages(text, url):
        digest = graph.digest("StripeNet", since="2024-06")
        [paper] = digest["papers"]
        paper.update(title=text, authors=[text], url=url, code=["javascript:alert(1)"])
        paper["claim"]["sentence"] = digest["topics"][0]["label"] = text
        return MarkdownIt().render(digest_markdown(digest)), digest_html(digest)

    text = f"a{''.join(signs)}z"
    plain = pages("az", "https://example.org/")
    for page, like in zip(pages(text, f"https://example.org/{text}"), plain, strict=True):
        assert re.findall(r"</?\w+", page) == re.findall(r"</?\w+", like)
        assert one_line(unescape(re.sub(r"<[^>]*>", "", page))).count(one_line(text)) >= 4
        assert 'href="javascript' not in page


@pytest.mark.parametrize(("name", "start"), [("a.md", "#"), ("a.html", "<"), ("a.json", "{")])
def test_its_file_replaces_only_a_digest_and_is_never_read_as_papers(graph, project, name, start):
    for _ in range(2):
        project.kg("digest", "--dir", graph.dir, "-o", name)
    assert Path(name).read_text(encoding="utf-8").startswith(start)
    assert "never read as papers" in project.kg("build", name, status=1).stderr
    Path(name).write_text("# What is new\n\nMy own notes.\n")
    assert "left as it is" in project.kg("digest", "--dir", graph.dir, "-o", name, status=1).stderr


def test_the_command_gives_the_records_and_refuses_wrong_options(graph, run_kg):
    ran = run_kg("digest", "--dir", graph.dir, "--since", "2024", "--format", "json")
    assert json.loads(ran.stdout) == graph.digest(since=2024)
    for options, cause in {
        "--since Monday": "not a date",
        "--added-since Monday": "not a date",
        "--since 2024 --added-since 2024": "not both",
        "--watch x --since 2024": "only topics",
    }.items():
        assert cause in run_kg("digest", "--dir", graph.dir, *options.split(), status=2).stderr


def test_a_title_that_spells_out_a_name_introduces_one_thing(graph_of):
    paper, found = made("p", "2024", "SoSo: Sock Sorting", ("SoSo", "Method", "introduces"))
    spelt = Entity(("Sock Sorting",), "Method", "introduces", (Mention("title", 6, 18),))
    folder = graph_of([(paper, replace(found, entities=(*found.entities, spelt)))])
    [entry] = kg.open(folder.path).digest()["papers"]
    assert labels(entry["introduces"]) == ["SoSo"]


def test_an_unsure_claim_to_outperform_is_only_quoted(graph_of):
    names = ("StripeNet", "Method", "introduces"), ("KnitNet", "Method", "comparesWith")
    paper, found = made("beat", "2024", "Stripes", *names)
    found = replace(found, relations=(Relation(0, "outperforms", 1, 0.6, 1),))
    digest = kg.open(graph_of([(paper, found)]).path).digest()
    [win] = digest["outperforms"]["items"]
    assert "KnitNet" in win["sentence"] and not win["relations"]
    assert "over KnitNet" not in digest_markdown(digest)


def test_trends_html_opens_with_the_digest_of_the_latest_week(graph_of, graph):
    def study(n, date, name):
        title = sha256(bytes(n)).hexdigest()
        return made(title, date, title, (name, "Method", "uses"))

    old = [study(n, f"2024-0{n % 5 + 1}-1{n % 7}", "KnitNet") for n in range(40)]
    folder = graph_of([*old, *(study(n, "2024-06-12", "WoolNet") for n in range(40, 52))])
    digest = kg.open(folder.path).digest(since="2024-06-10")
    [rise] = digest["picking_up"]["items"]
    assert (rise["entity"]["label"], rise["papers"]["total"], rise["before"]) == ("WoolNet", 12, 0)
    assert all("WoolNet" in role["sentence"] for role in rise["papers"]["items"])

    page = folder.trends.read_text(encoding="utf-8")
    section = unescape(page.partition("<main>")[2].partition("</section>")[0])
    assert digest["summary"] in section and "kg digest --since 2024-06-10" in section
    assert all(paper["title"] in section for paper in digest["papers"])
    assert "in 12 of 12 recent papers, and none of the 40 before them" in section
    # Five papers have no latest ones.
    assert 'id="lately"' not in (graph.dir / "trends.html").read_text(encoding="utf-8")
