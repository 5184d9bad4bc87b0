"""Which papers a digest has after each kind of fetch and build, and which topics come first."""

import json
import re
import shutil
from pathlib import Path

import kg
from tests.read.fetch.conftest import service  # noqa: F401
from tests.stand_in.project import paper, papers


def digest(project, *options):
    return json.loads(project.kg("digest", "--format", "json", *options).stdout)


def ids(project, *options):
    return sorted(each["id"] for each in digest(project, *options)["papers"])


def suggested(project):
    return re.search(r"`kg digest (.*?)`", digest(project)["notes"][0])[1].split()


def test_a_build_that_adds_nothing_is_no_news_but_a_correction_keeps_it(project):
    project.build(papers(2))
    assert "added at once" in digest(project)["notes"][0]
    project.build(papers(4))
    assert ids(project) == ids(project, "--since", "last-build") == ["p2", "p3"]
    for inputs in ([], ["papers.jsonl"]):
        project.folder.corrections.write_text(f"# {inputs}\n")
        project.kg("build", *inputs)
        assert ids(project) == ["p2", "p3"]
    project.kg("build")
    assert ids(project) == ["p2", "p3"]

    project.kg("build", "papers.jsonl")
    assert project.kg("digest").stdout.startswith("# Nothing is new\n")
    assert ids(project, *suggested(project)) == ["p2", "p3"]
    project.build(papers(5))
    assert ids(project) == ["p4"]
    assert ids(project, *suggested(project)) == ["p2", "p3", "p4"]
    project.build(papers(5), name="the-same-again.jsonl")
    assert ids(project) == []


def test_to_remove_the_news_does_not_bring_back_older_news(project):
    project.build(papers(2))
    project.build(papers(3))
    project.kg("remove", "p2")
    assert ids(project) == []


def test_a_resumed_fetch_is_one_week_and_an_empty_one_has_no_news(project, service):  # noqa: F811
    service.add(15)
    service.faults = {2: (401, {})}
    project.kg("fetch", "openalex", "x", status=1)
    project.kg("fetch")
    assert digest(project)["total"] == 15
    project.kg("fetch")
    assert digest(project)["total"] == 0
    project.folder.corrections.write_text("# mended\n")
    project.kg("build")
    assert digest(project)["total"] == 0
    assert len(ids(project, *suggested(project))) == 15


def test_watched_topics_come_first_move_with_the_library_and_can_be_forgotten(project):
    project.build([*papers(2), paper(2, "It needs WoolNet and SilkNet.")])
    assert "No topic is watched" in project.kg("digest", "--watch").stderr
    ran = project.kg("digest", "--watch", "WoolNet", "SilkNet", "zebrafish")
    assert 'No paper is on "zebrafish" yet' in ran.stderr
    assert kg.open().watch("woolnet") == ["WoolNet", "SilkNet", "zebrafish"]

    Path("moved").mkdir()
    shutil.copy(project.folder.library, "moved")
    project.kg("build", "--dir", "moved")
    topics = digest(project, "--dir", "moved")["topics"]
    assert [(each["label"], each["papers"]["total"]) for each in topics[:3]] == [
        ("WoolNet", 1),
        ("SilkNet", 1),
        ("zebrafish", 0),
    ]
    assert sum(each["papers"]["total"] for each in topics if not each["watched"]) == 2
    assert "— under Watched: WoolNet" in project.kg("digest").stdout

    assert "WoolNet; Silk" in project.kg("digest", "--forget", "SilkNet", "x", status=1).stderr
    assert project.kg("digest", "--forget", "woolnet", "zebrafish").stdout == "SilkNet\n"
