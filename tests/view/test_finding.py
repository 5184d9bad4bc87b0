"""The explorer's lists, search and outline. They must give the answers that the commands give."""

import csv
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from kg.answers.outline import outline_of
from kg.answers.outline.tree import all_papers, paper_count, subtopics
from kg.answers.paper_files import paper_lines
from kg.answers.papers import reference
from kg.answers.records import Reader
from kg.graph.similar import papers_like
from kg.graph.storing.whole import write_snapshot
from kg.graph.thesaurus.concepts import Concept, Thesaurus
from kg.graph.topics.selection import Selected
from kg.graph.topics.subject import Subject
from kg.link.corrections.rules import parse_corrections
from kg.link.linker import link
from kg.settings import Settings
from kg.view.page import explorer_html
from tests.browser import browser, watched  # noqa: F401
from tests.view.fields import HOSTILE, hostile_paper, small_field, written
from tests.view.visitor import Visitor

pytestmark = pytest.mark.heavy

BASE = "https://example.org/paper/graph#"
KITE = "Kite: planning with rewards"
SUBJECTS = ("image segmentation", "speech recognition", "protein folding")
AUTHORS = ("Łukasz Müller-Ørsted", "Ada Vole", "Anonymous", "R&D and Co")
THESAURUS = Thesaurus(
    [
        Concept("entity/perception", "perception", "Task", ("machine sensing",)),
        Concept("entity/image-segmentation", SUBJECTS[0], "Task", broader=("entity/perception",)),
        Concept("entity/speech-recognition", SUBJECTS[1], "Task", broader=("entity/perception",)),
    ]
)


def study(number):
    subject, own = SUBJECTS[number % 3], f"Zo{chr(97 + number)}X"
    # One paper calls a hub by the name that two others give to something else.
    names = [f"{subject}|PF" if number == 2 else subject]
    names += ["particle filters|PF"] * (number < 2)
    spelt = [name.replace("|", " (") + ")" * ("|" in name) for name in names]
    return written(
        f"10.1000/s_{number}#é",
        f"{own}: 100% {subject} at 10⁶ -- {{fast}}",
        [("contribution", f"We propose {own} for {' with '.join(spelt)}.")],
        [(own, "Method", "introduces"), *((name, "Task", "uses") for name in names)],
        year=2024 + number % 2,
        venue=("Proceedings of A&B", "Journal_X", "")[number // 8],
        authors=AUTHORS[: number % 5],
        key="twice" if number < 2 else "",
        url=f"https://example.org/{number} {{a}}",
    )


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    papers = [*small_field(), hostile_paper(), *map(study, range(24))]
    papers[0] = replace(papers[0][0], authors=()), papers[0][1]
    own = parse_corrections('[[topic]]\nlabel = "my birds"\nwords = ["Heron"]')
    path = tmp_path_factory.mktemp("finding") / "linked.db"
    write_snapshot(link(((p.id, p, found) for p, found in papers), own, 0, THESAURUS), path)
    with Reader(SimpleNamespace(snapshot=path, settings=Settings(BASE))) as reader:
        yield reader


@pytest.fixture(scope="module")
def open_page(browser, tmp_path_factory):  # noqa: F811
    with ExitStack() as pages:

        def opened(html, view="", width=1280):
            (path := tmp_path_factory.mktemp("page") / "graph.html").write_bytes(html.encode())
            screen = {"viewport": {"width": width, "height": 760}, "reduced_motion": "reduce"}
            return Visitor(pages.enter_context(watched(browser, **screen))).go(path.as_uri() + view)

        yield opened


@pytest.fixture(scope="module")
def shared_user(open_page, graph):
    return open_page(explorer_html(graph, base=BASE))


@pytest.fixture
def user(shared_user):
    go_to(shared_user, "")
    shared_user.results_for("")
    return shared_user


def go_to(user, view):
    user.page.evaluate("view => { location.hash = view; }", view)
    user.page.evaluate("() => new Promise(requestAnimationFrame)")


def saved(user, format, within=None):
    with user.page.expect_download() as download:
        (within or user.panel).locator(".saving button", has_text=format).first.click()
    return Path(download.value.path()).read_text(encoding="utf-8-sig")


def rows(text):
    return list(csv.DictReader(text.splitlines()))


def kicker(user):
    return user.panel.locator(".kicker").inner_text()


def test_the_outline_is_that_of_the_command_and_saves_its_files(user, graph):
    tree = outline_of(graph, Selected(graph, Subject()))
    user.press("Outline")
    assert user.heading() == "All papers"
    listed = [" ".join(text.split()) for text in user.panel.locator(".branch").all_inner_texts()]
    assert listed == [f"{each['label']} {paper_count(each)}" for each in subtopics(tree)]
    assert len(listed) >= 3
    first = subtopics(tree)[0]
    user.panel.locator(".branch").first.press("Enter")
    assert user.heading() == first["label"]
    user.panel.get_by_role("button", name="All papers").press("Enter")

    by_iri = {BASE + each.id: reference(graph, each) for each in graph.papers()}
    table = rows(saved(user, "CSV"))
    papers = [by_iri[row["iri"]] | {"why": "is under “All papers”"} for row in table]
    assert len(table) == len(by_iri) == len({row["key"] for row in table})
    assert table == rows("".join(paper_lines(papers, "csv", ["why"])))
    assert saved(user, "BibTeX") == "".join(paper_lines(papers, "bib", []))
    assert f"'=SUM(1) {HOSTILE}" in [row["title"] for row in table]

    user.panel.locator(".branch").first.click()
    assert first["label"].lower() in user.section("Entities").inner_text()
    assert {row["iri"] for row in rows(saved(user, "CSV"))} == {p["iri"] for p in all_papers(first)}


def test_a_theme_narrowed_to_a_year_saves_the_papers_that_it_lists(user):
    go_to(user, "theme=0")
    whole = rows(saved(user, "CSV"))
    go_to(user, "theme=0&from=2025")
    wanted = [row for row in whole if row["year"] == "2025"]
    assert 0 < len(wanted) < len(whole)
    assert rows(saved(user, "CSV")) == user.save_table("CSV of papers") == wanted
    assert kicker(user) == f"Theme · {len(wanted)} papers"
    assert f"The filters hide {len(whole) - len(wanted)} more papers" in user.panel.inner_text()


def test_an_entity_and_an_edge_save_their_papers_and_obey_the_filters(user):
    go_to(user, "node=entity/mazebench")
    assert [row["id"] for row in rows(saved(user, "CSV"))] == ["wren", "kite", "heron"]
    go_to(user, "node=entity/mazebench&venue=ICML&off=evaluatedOn")
    assert [row["id"] for row in rows(saved(user, "CSV"))] == ["wren", "kite"]
    bars = user.panel.locator(".chart rect title").all_text_contents()
    assert bars == ["2024: 1 of 1 paper (100%)", "2025: 1 of 1 paper (100%)"]
    go_to(user, "node=entity/mazebench&off=evaluatedOn")
    assert "The filters hide 1 of its relations" in user.panel.inner_text()
    go_to(user, "edge=entity/kite+outperforms+entity/heron")
    assert saved(user, "BibTeX").startswith("@article{kite,\n")
    go_to(user, "edge=entity/kite+outperforms+entity/heron&confidence=70")
    assert "The filters hide 1 paper." in user.panel.inner_text()


def test_search_says_when_a_filter_hides_what_it_found(user):
    go_to(user, "to=2023")
    assert "Wren" not in user.results_for("Wren")
    assert "The filters hide “Wren” and 1 more" in user.page.inner_text("#results")
    user.page.keyboard.press("Enter")
    assert user.page.locator("#results .name").first.inner_text() == "Wren"


def test_search_gives_a_total_and_lists_all_results(user):
    assert len(user.results_for("zo")) == 30
    assert user.page.inner_text("#results .total").startswith("48 results")
    user.page.keyboard.press("ArrowUp")
    user.page.keyboard.press("Enter")
    assert kicker(user) == "Search · 48 results"
    assert len(rows(saved(user, "CSV"))) == 24


def test_search_finds_an_author_in_any_order_and_without_accents(user):
    for query in ("lukasz muller-orsted", "Muller Orsted, Lukasz", "orsted l", "MÜLLERØRSTED"):
        assert user.results_for(query)[0] == AUTHORS[0]
    user.search("Vole Ada")
    assert user.heading() == "Ada Vole"
    table = rows(saved(user, "CSV"))
    assert len(table) == 14
    assert all("Ada Vole" in row["authors"] for row in table)
    assert "Anonymous" not in user.section("Co-authors").inner_text()


def test_search_finds_themes_and_topics_and_a_topic_says_what_it_lists(user, graph):
    theme = graph.themes().themes[0].label
    assert theme in user.results_for(theme)
    user.search("machine sensing")
    assert (user.heading(), kicker(user)) == ("perception", "Topic · 16 papers use it or a part")
    assert 'For that list, run kg papers "perception".' in user.panel.inner_text()
    assert set(user.section("Under it").locator(".name").all_inner_texts()) == set(SUBJECTS[:2])

    user.search("my birds")
    wanted = [graph.paper(n).paper.id for n in Selected(graph, Subject(["my birds"])).members]
    assert [row["id"] for row in rows(saved(user, "CSV"))] == wanted == ["heron", "kite"]


def test_a_name_means_first_what_most_papers_mean_by_it(user):
    assert user.results_for("PF")[:2] == ["particle filters", SUBJECTS[2]]
    assert "8 papers · as “PF” in one paper" in user.page.inner_text("#results")


def test_typed_letters_span_words_only_from_the_edge_of_one(user):
    for typed in ("speechrec", "cognition", "ticlefilters"):
        assert {SUBJECTS[1], "particle filters"} & set(user.results_for(typed))
    assert user.results_for("chre") == []


def test_search_takes_an_iri_under_any_base(user, graph):
    [paper] = graph.find_papers("10.1000/s_3#é")
    author = graph.author(paper.authors[0])
    for iri, label in {
        f"<{BASE}entity/mazebench>": "MazeBench",
        "http://127.0.0.1:8000/id/entity/perception": "perception",
        "http://127.0.0.1:8000/explorer#node=entity%2Fkite&from=2020": "Kite",
        "entity:kite": "Kite",
        BASE + paper.id: paper.label,
        BASE + paper.id.replace("paper/", "claim/") + "_1": paper.label,
        BASE + author.id: author.label,
    }.items():
        assert user.results_for(iri) == [label]
    assert user.results_for("twice") == [graph.find_papers("twice")[0].label]


@pytest.mark.parametrize("name", ["wren", "10.1000/s_1#é"])
def test_a_paper_lists_the_similar_papers_of_the_command(user, graph, name):
    [paper] = graph.find_papers(name)
    user.search(BASE + paper.id)
    table = rows(saved(user, "CSV", user.section("Most like it")))
    wanted = papers_like(graph, paper, 20)
    assert [row["iri"] for row in table] == [BASE + other.id for other, _, _ in wanted]
    shares = "shares " + ", ".join(wanted[0][2])
    assert table[0]["why"].endswith(shares) and shares in user.panel.inner_text()


def test_a_page_with_part_of_the_graph_says_so_in_its_lists_and_files(open_page, cut_page):
    user = open_page(cut_page, "#theme=0")
    caveat = "This list may be incomplete: the page holds only 120 of the graph's 240 papers."
    assert caveat in user.section("Papers").locator("xpath=..").inner_text()
    assert {row["note"] for row in rows(saved(user, "CSV"))} == {caveat}
    assert saved(user, "BibTeX").startswith(f"% {caveat}\n")
    user.search("Study 5 of")
    assert (
        "by shared entities alone" in user.section("Most like it").locator("xpath=..").inner_text()
    )


def test_on_a_phone_a_topics_page_has_the_outline_and_papers_of_the_commands(open_page, graph):
    user = open_page(explorer_html(graph, ["perception"]), width=320)
    user.press("Outline")
    user.panel.locator(".branch").first.click()
    assert user.panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    user.search("perception")
    assert user.heading() == "perception"
    wanted = [graph.paper(n).paper.id for n in Selected(graph, Subject(["perception"])).members]
    assert [row["id"] for row in rows(saved(user, "CSV"))] == wanted
