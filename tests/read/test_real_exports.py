import json

from kg.library.duplicates.merging import merge
from kg.read.inputs import read_inputs


def test_thirty_real_exports_give_their_known_counts(shared, run_kg):
    expected = json.loads((shared / "formats/expected.json").read_text(encoding="utf-8"))
    assert len(expected) == 30
    for name, known in expected.items():
        ran = run_kg("read", shared / "formats" / name)
        papers = [json.loads(line) for line in ran.stdout.splitlines()]
        abstracts = [paper["abstract"] for paper in papers if paper["abstract"]]
        assert ran.stderr == "", name
        assert (len(papers), len(abstracts)) == (known["records"], known["with_abstract"]), name
        assert papers[0]["title"] == known["first_title"], name
        assert papers[0]["year"] == known["first_year"], name
        assert abstracts[0].startswith(known["first_abstract_starts"]), name


def test_one_search_exported_twice_is_one_set_of_papers(shared):
    files = [shared / "formats" / name for name in ("bibtex_acm.bib", "chinese_headers.xlsx")]
    assert [len(paper.records) for paper in merge(read_inputs(files))] == [2] * 50


def test_pasted_abstracts_take_venue_and_year_from_their_heading(shared):
    papers = [record.paper for record in read_inputs([shared / "neurips-2026.txt"])]
    assert [(p.title, p.venue, p.year) for p in papers] == [("", "NeurIPS", 2026)] * 19
    assert not any(mark in p.abstract for p in papers for mark in ("\\", "**"))


def test_the_examples_are_whole_and_distinct(root):
    papers = [each.paper for each in merge(read_inputs([root / "examples"]))]
    assert len(papers) == 44
    assert all(p.title and p.abstract and p.authors and p.year and p.venue for p in papers)
