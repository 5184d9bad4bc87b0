"""`kg review` lists doubtful merges of papers, and corrections part and join them."""

import json

from tests.library.socks import ARTICLE, BEES, SOCKS, held, without

RETITLED = without(ARTICLE, "doi") | {"title": "Laundry by machine", "year": 2023}
OTHER = {"title": "Counting bees", "abstract": BEES, "key": "bees"}


def doubts(project):
    return json.loads(project.kg("review", "--format", "json").stdout)["doubtful_papers"]["items"]


def correct(project, rules):
    project.folder.corrections.write_text(rules, encoding="utf-8")
    return project.kg("build").stderr


def test_a_doubtful_merge_is_listed_and_its_rule_parts_the_papers(project):
    project.build([ARTICLE, ARTICLE | {"venue": "Laundry"}, RETITLED, OTHER, OTHER])
    [doubt] = doubts(project)
    assert "their titles differ" in doubt["why"]
    assert {each["title"] for each in doubt["records"]} == {ARTICLE["title"], RETITLED["title"]}
    assert "warning" not in correct(project, project.kg("review").stdout)
    assert [each["title"] for each in held()] == [e["title"] for e in (OTHER, ARTICLE, RETITLED)]
    assert doubts(project) == []


def test_a_mend_that_was_another_paper_is_parted_too(project):
    project.build([first := {"title": "Socks", "abstract": SOCKS, "key": "k"}])
    project.build([first | {"abstract": BEES}])
    [doubt] = doubts(project)
    correct(project, doubt["rule"])
    assert {each["abstract"] for each in held()} == {SOCKS, BEES}


def test_papers_are_parted_and_joined_by_any_of_their_names(project):
    project.build([ARTICLE, RETITLED, OTHER])
    correct(project, '[[part_papers]]\npapers = ["10.1000/sock.1", "Laundry by machine"]')
    assert len(held()) == 3
    correct(project, '[[join_papers]]\npapers = ["bees", "doi:10.1000/sock.1"]')
    assert held() == [ARTICLE]
    assert "Removed 1 paper (3 records)" in project.kg("remove", "bees").stdout


def test_a_join_settles_a_doubt(project):
    project.build([ARTICLE, RETITLED])
    correct(project, '[[join_papers]]\npapers = ["Laundry by machine"]')
    assert doubts(project) == []


def test_a_rule_that_cannot_apply_is_a_warning_with_its_line(project):
    project.build([ARTICLE, OTHER, OTHER | {"abstract": "Bees were counted by hand, twice."}])
    errors = correct(
        project,
        '[[part_papers]]\npapers = ["10.1000/sock.1", "Sorting socks with graphs", "x"]\n'
        '[[join_papers]]\npapers = ["Counting bees", "y"]',
    )
    assert "line 1: [[part_papers]] finds only records that its other names fit too" in errors
    assert 'finds no record for "x"' in errors
    assert 'line 3: [[join_papers]] finds 2 papers named "Counting bees"' in errors
    assert 'finds no paper "y"' in errors
    assert len(held()) == 3
