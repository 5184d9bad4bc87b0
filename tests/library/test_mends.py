"""A library only adds: mended values win, and whatever a newer record lacks is kept."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from kg.library.database import create_library, open_library
from kg.library.intake import Intake
from kg.library.options import Inputs
from kg.library.papers import merge_library
from kg.progress import Progress
from tests.library.socks import ARTICLE, BEES, REPORT, SOCKS, TIDES, held, without


def add(folder, records, name="a.jsonl", **options):
    """Does what a build does up to merging, and returns the papers and the stored records."""
    if not (path := folder / "library.db").exists():
        create_library(path)
    (folder / name).write_text("".join(json.dumps(each) + "\n" for each in records))
    with open_library(path) as library:
        with library.transaction():
            Intake(library, Inputs((str(folder / name),), **options), ()).run(Progress())
        rows = library.sql.execute("SELECT id, source, arrived, format, context, raw FROM records")
        stored = set(rows)
        return [each.paper for each in merge_library(library).papers], stored


def after(folder, *records, **options):
    for record in records:
        papers, _ = add(folder, [record], **options)
    values = ({name: getattr(paper, name) for name in ARTICLE} for paper in papers)
    found = [{k: list(v) if k == "authors" else v for k, v in p.items() if v} for p in values]
    return sorted(found, key=str)


MISTAKES = {
    "year": {"year": 2012},
    "DOI and year": {"doi": "10.1000/sock.11", "year": 2024},
    "title": {"title": "Sortng socks with graphss"},
    "wholly other title": {"title": "Untitled draft"},
    "word and year": {"abstract": SOCKS.replace("ResNet", "ResNeXXXt"), "year": 2014},
    "number": {"abstract": SOCKS.replace("1K", "7K")},
    "author": {"authors": ["Annn Lee", "Bo Chen"]},
    "all authors": {"authors": ["Cy Diaz"]},
    "venue": {"venue": "J. Laundry Science"},
    "venue, year and DOI": {"venue": "Socks", "year": 2019, "doi": "10.1000/x.1", "key": "lee"},
}


@pytest.mark.parametrize("base", [ARTICLE, without(ARTICLE, "doi")], ids=["DOI", "no DOI"])
@pytest.mark.parametrize("case", MISTAKES)
def test_a_mended_value_wins_and_so_does_going_back(tmp_path, case, base):
    wrong = base | {k: v for k, v in MISTAKES[case].items() if k in base or k == "key"}
    right = base | {k: v for k, v in wrong.items() if k == "key"}
    assert after(tmp_path, wrong, right) == [base]
    assert after(tmp_path, wrong) == [without(wrong, "key")]
    assert after(tmp_path, right) == [base]


@pytest.mark.parametrize("builds_between", [True, False])
@pytest.mark.parametrize("case", ["year", "DOI and year", "word and year", "author"])
def test_a_mend_wins_after_the_file_is_renamed(tmp_path, case, builds_between):
    wrong = ARTICLE | MISTAKES[case]
    after(tmp_path, wrong)
    (tmp_path / "a.jsonl").unlink()
    assert after(tmp_path, *[wrong] * builds_between, ARTICLE, name="b.jsonl") == [ARTICLE]
    (tmp_path / "b.jsonl").unlink()
    assert after(tmp_path, ARTICLE, wrong, name="c.jsonl") == [wrong]


def test_an_old_copy_of_the_file_does_not_undo_a_mend(tmp_path):
    wrong = ARTICLE | MISTAKES["year"]
    after(tmp_path, wrong, ARTICLE)
    assert after(tmp_path, wrong, name="backup.jsonl") == [ARTICLE]


POORER = {
    "cut": {"title": ARTICLE["title"], "abstract": SOCKS[:61]},
    "cut at a sentence": without(ARTICLE, "doi") | {"abstract": SOCKS.partition(" SockNet o")[0]},
    "cut near the end": ARTICLE | {"abstract": SOCKS[:-9]},
    "snippet": ARTICLE | {"abstract": f"… {SOCKS[20:120]} …"},
    "cut with a note": ARTICLE | {"abstract": f"{SOCKS[:110]} (ABSTRACT TRUNCATED AT 250 WORDS)"},
    "cut with a link": ARTICLE | {"abstract": f"{SOCKS[:110]}... Show more"},
    "cut title and abstract": without(ARTICLE, "doi")
    | {"title": "Sorting socks…", "abstract": f"{SOCKS[:110]} [truncated]"},
    "summary": ARTICLE | {"abstract": "A network puts laundry in order."},
    "anonymous": ARTICLE | {"authors": ["Anonymous authors"]},
    "lower case": ARTICLE | {"title": ARTICLE["title"].lower()},
    "title alone": {"title": ARTICLE["title"]},
    "abstract alone": {"abstract": SOCKS},
    "cut title": ARTICLE | {"title": "Sorting socks wi..."},
    "capitals": ARTICLE | {"title": ARTICLE["title"].upper()},
    "first author": ARTICLE | {"authors": ["Ann Lee et al."]},
    "initials": ARTICLE | {"authors": ["Lee, A.", "Chen, B."]},
    "preprint": without(ARTICLE, "doi") | {"venue": "arXiv", "year": 2021},
}


@pytest.mark.parametrize("name", ["a.jsonl", "b.jsonl"])
@pytest.mark.parametrize("case", POORER)
def test_a_poorer_export_takes_nothing_away(tmp_path, case, name):
    after(tmp_path, ARTICLE)
    assert after(tmp_path, POORER[case], name=name) == [ARTICLE]


FIRST = without(ARTICLE, "doi") | {"abstract": REPORT.format("SockNet", 71.0)}
OTHERS = {
    "same title": (
        without(ARTICLE, "doi"),
        without(ARTICLE, "doi") | {"abstract": BEES, "authors": ["Fang Lee"], "year": 2023},
    ),
    "same DOI": (ARTICLE, ARTICLE | {"title": "Counting bees", "abstract": BEES}),
    "correction": (ARTICLE, ARTICLE | {"title": f"Correction to: {ARTICLE['title']}"}),
    "supplement": (FIRST, FIRST | {"title": f"Supplementary material for {FIRST['title']}"}),
    "data": (FIRST, FIRST | {"title": f"Data from: {FIRST['title']}"}),
    "same DOI, no abstracts": tuple(
        without(ARTICLE, "abstract") | {"title": title} for title in ("Sock sorting", "Bee counts")
    ),
    "next part": tuple(ARTICLE | {"title": f"Socks, Part {n}"} for n in ("I", "II")),
    "next report": (FIRST, FIRST | {"abstract": REPORT.format("PairFormer", 93.5), "year": 2023}),
    "next report, same winner": (
        FIRST,
        FIRST | {"abstract": REPORT.format("SockNet", 93.5), "year": 2023},
    ),
    "next editorial": tuple({"title": "Editorial", "year": n} for n in (2020, 2021)),
}


@pytest.mark.parametrize("id", [{}, {"id": "1"}])
@pytest.mark.parametrize("case", OTHERS)
def test_another_paper_at_the_same_place_replaces_nothing(tmp_path, case, id):
    assert after(tmp_path, *(each | id for each in OTHERS[case])) == sorted(OTHERS[case], key=str)


def test_a_bare_title_does_not_lead_from_one_paper_to_another(tmp_path):
    one, other = OTHERS["same title"]
    assert after(tmp_path, one, {"title": one["title"]}, other) == sorted([one, other], key=str)


def test_a_year_and_venue_from_options_stay_through_a_mend(project):
    project.build(["Sorting socks", "", SOCKS], "--year", "2024", "--venue", "ICML", name="a.txt")
    project.kg("build", "a.txt", "--year", "2025")
    project.build(["Sorting socks", "", mended := SOCKS.replace("half", "double")], name="a.txt")
    assert held() == [{"title": "Sorting socks", "abstract": mended, "year": 2025, "venue": "ICML"}]


def test_a_file_read_with_other_options_replaces_its_earlier_reading(project):
    project.build(["title,abstract,name,notes", f'x1,"{BEES}",Socks,"{SOCKS}"'], name="a.csv")
    project.kg("build", "a.csv", "--column", "title=name", "--column", "abstract=notes")
    assert held() == [{"title": "Socks", "abstract": SOCKS}]


def test_papers_with_a_templates_doi_stay_apart_when_it_is_deleted(tmp_path):
    both = [without(each, "doi") for each in OTHERS["same DOI"]]
    add(tmp_path, [each | {"doi": "10.1145/nnnnnnn.nnnnnnn"} for each in both])
    assert [paper.doi for paper in add(tmp_path, both)[0]] == ["", ""]


WORKS = [ARTICLE, ARTICLE | {"title": "Counting bees", "abstract": BEES, "doi": "10.1000/bee"}]
# Two works under one title: a record without an abstract may pass from one to the other.
SHARED_TITLE = "Findings of the shared task"
WORKS += [
    {"title": SHARED_TITLE, "abstract": abstract, "authors": [author], "year": year}
    for abstract, author, year in ((FIRST["abstract"], "Cy Diaz", 2015), (TIDES, "Di Fox", 2016))
]


@st.composite
def exported(draw):
    """Draws a work as an export gives it: some fields missing, cut short or mistyped."""
    work = draw(st.sampled_from(WORKS))
    changes = {
        "abstract": st.integers(60, 200).map(lambda end: work["abstract"][:end]),
        "authors": st.just(work["authors"][:1]),
        "year": st.integers(work["year"] - 1, work["year"] + 1),
    }
    lacking = draw(st.sets(st.sampled_from(["abstract", "authors", "year", "venue", "doi"])))
    return without(work | draw(st.fixed_dictionaries({}, optional=changes)), *lacking)


BUILDS = st.tuples(
    st.lists(exported(), min_size=1, max_size=3),
    st.sampled_from(["a.jsonl", "a.jsonl", "b.jsonl"]),
    st.sampled_from([{}, {}, {"year": 2022}, {"venue": "ICML"}]),
    st.booleans(),
)


@settings(max_examples=150, phases=[Phase.generate])  # shrinking would take minutes
@given(st.lists(BUILDS, min_size=2, max_size=5))
def test_no_sequence_of_builds_lowers_what_the_library_holds(builds):
    def holds_all_of(new, old):
        return new.abstract.startswith(old.abstract) and (
            old.title == SHARED_TITLE
            or (
                new.authors[: len(old.authors)] == old.authors
                and (new.title, new.doi) == (old.title, old.doi or new.doi)
                and all(getattr(new, name) for name in ("year", "venue") if getattr(old, name))
            )
        )

    with TemporaryDirectory() as folder:
        papers, stored = [], set()
        for records, name, options, is_deleted in builds:
            later_papers, later_stored = add(Path(folder), records, name, **options)
            assert stored <= later_stored
            for paper in papers:
                assert not paper.abstract or any(holds_all_of(new, paper) for new in later_papers)
            assert {p.title for p in papers} <= {p.title for p in later_papers}
            papers, stored = later_papers, later_stored
            if is_deleted:
                Path(folder, name).unlink()


@pytest.mark.parametrize(
    "change", [{"doi": "10.1000/sock.2", "year": 2023}, {"title": "Socks in 2023"}]
)
def test_a_mend_that_may_be_the_next_report_is_listed_for_review(project, change):
    first = ARTICLE | {"title": "Socks in 2022"}
    project.build([first])
    project.build([first | change])
    assert "[[part_papers]]" in project.kg("review").stdout


def test_an_abstract_that_ends_within_a_word_is_cut_though_neither_has_a_stop(tmp_path):
    whole = {"title": "Sorting socks", "abstract": "We sort socks with graphs", "doi": "10.1000/s"}
    add(tmp_path, [whole], "a.jsonl")
    (paper,), _ = add(tmp_path, [whole | {"abstract": whole["abstract"][:-1]}], "a.jsonl")
    assert paper.abstract == whole["abstract"]
