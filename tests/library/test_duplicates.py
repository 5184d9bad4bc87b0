from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.library.duplicates.merging import merge
from kg.read.records import Record
from kg.records import Paper
from tests.read.exports import PAPERS

LONG = PAPERS[0].title
ONE, TWO, THREE = (paper.abstract for paper in PAPERS)
REVISED = ONE.replace("2.1", "2.4") + " New tests agree."


def record(title="", abstract="", arxiv="", id="1", **fields):
    return Record(Paper(id, title, abstract, **fields), arxiv=arxiv)


SAME = {
    "DOI, retitled": (record("A", ONE, doi="10.1/AB"), record("B", REVISED, doi="10.1/ab")),
    "DOI, a scrap for an abstract": (
        record("A", ONE, doi="10.1/a"),
        record("A", TWO, doi="10.1/a"),
    ),
    "a retracted article": (
        record(LONG, ONE, doi="10.1/a"),
        record(f"RETRACTED: {LONG}", ONE, doi="10.1/a"),
    ),
    "a part whose title is cut": (
        record(f"{LONG}, Part II", ONE, doi="10.1/a"),
        record(LONG, doi="10.1/a"),
    ),
    "one part, written in two ways": (record("Maps, Part II", ONE), record("Maps: part 2", ONE)),
    "registered twice": tuple(record(LONG, ONE, doi=f"10.1/{n}", year=2020) for n in "ab"),
    "online first": (
        record(LONG, ONE, year=2020, venue="J. Maps", authors=("Müller, A.", "Zheng SY")),
        record(LONG, f"{ONE} More.", year=2021, venue="Maps", authors=("Siyu Zheng", "A Muller")),
    ),
    "an abstract that is cut short": (record("Maps", ONE), record("Maps", ONE[:50])),
    "arXiv versions": (record("A", ONE, "2101.00001v1"), record("B", TWO, "2101.00001v2")),
    "abstract under a new title": (record("Old", ONE), record("New", ONE.upper())),
    "abstract pasted without a title": (record("", ONE), record(LONG, ONE, doi="10.1/a")),
    "two untitled drafts": (record("", f"{ONE} {TWO}"), record("", f"{ONE} {TWO} It works.")),
    "long title": (record(LONG, year=2020), record(LONG.upper() + ".", ONE, year=2021)),
    "preprint and journal": (
        record(LONG, ONE, doi="10.1101/2020.01", authors=("Ada Byron",)),
        record(LONG, TWO, doi="10.1/a", authors=("A. Byron",)),
    ),
    "short title and a revised abstract": (record("Sparrow", ONE), record("Sparrow", REVISED)),
    "short title and an author": (
        record("Mask Nets", authors=("Byron A.",), year=2020),
        record("Mask Nets", ONE, authors=("Ada Byron",), year=2020),
    ),
    "a copy under another id": (record("Notes", id="a"), record("Notes", id="b")),
}
DIFFERENT = {
    "one DOI": (record("Maps", ONE, doi="10.1/a"), record("Birds", TWO, doi="10.1/a")),
    "one arXiv id": (record("Maps", ONE, "2401.12345"), record("Birds", TWO, "2401.12345")),
    "one DOI and one author": tuple(
        record(f"A survey of {title}", abstract, doi="10.1/a", authors=("Ada Byron",))
        for title, abstract in (("maps", ONE), ("birds", TWO))
    ),
    "one DOI and no abstracts": (record("Maps", doi="10.1/a"), record("Birds", doi="10.1/a")),
    "one DOI and title": (
        record(LONG, ONE, doi="10.1/a", authors=("Ada Byron",)),
        record(LONG, TWO, doi="10.1/a", authors=("Wei Zhang",)),
    ),
    "one title and family name": (
        record(LONG, ONE, authors=("Wei Wang", "Ann Lee")),
        record(LONG, TWO, authors=("Fang Wang", "Bo Chen")),
    ),
    "one title and author": tuple(record(LONG, n, authors=("Ada Byron",)) for n in (ONE, TWO)),
    "one title, and no abstracts": (
        record(LONG, authors=("Wei Wang",)),
        record(LONG, authors=("Fang Wang",)),
    ),
    "parts": (record("Maps, Part I", ONE), record("Maps, Part II", ONE), record("Maps III", ONE)),
    "parts under one DOI": tuple(
        record(f"Maps. {n}. Roads", ONE, doi="10.1/a") for n in ("I", "II")
    ),
    "a report and the preprint of a later one": (
        record(LONG, ONE, year=2020, venue="J"),
        record(LONG, REVISED, "2301.00001", year=2023),
    ),
    "one DOI and like titles": tuple(record(f"A survey of {n}", doi="10.1/a") for n in "xy"),
    "a sequel": (record(LONG, ONE), record(f"{LONG}: Part 2", ONE)),
    "reports of two years": (record(LONG, ONE, year=2020), record(LONG, REVISED, year=2021)),
    "reports with one abstract": tuple(record(f"Maps in {n}", ONE) for n in (2020, 2021)),
    "numbered reports": tuple(record(f"The {n} task on maps", ONE) for n in ("First", "Second")),
    "reports with one text": tuple(
        record(LONG, ONE, year=n, doi=f"10.1/{n}") for n in (2020, 2021)
    ),
    "reports of two editions": tuple(
        record(LONG, ONE, year=n, venue=f"Map {n}") for n in (2020, 2021)
    ),
    "one id": (record("Maps", ONE), record("Birds", TWO)),
    "one key": (record("Maps", ONE, key="k"), record("Birds", TWO, key="k")),
    "short title": (record("Deep Learning", ONE), record("Deep Learning", TWO)),
    "short title in two years": (record("Editorial", year=2020), record("Editorial", year=2021)),
    "one editor, two DOIs": tuple(
        record("Editorial", authors=("Ada Byron",), doi=f"10.1/{n}") for n in "ab"
    ),
    "long title, other authors": (
        record(LONG, ONE, authors=("Ada Byron",)),
        record(LONG, TWO, authors=("Wei Zhang",)),
    ),
    "long title, other arXiv ids": (
        record(LONG, ONE, "2101.00001"),
        record(LONG, TWO, "2101.00002"),
    ),
    "untitled and alike, by other authors": (
        record("", f"{ONE} {TWO}", authors=("Ada Byron",)),
        record("", f"{ONE} {TWO} It works.", authors=("Wei Zhang",)),
    ),
    "a notice for an abstract": (record("A", "Withdrawn."), record("B", "Withdrawn.")),
    "chapters with their book's blurb": tuple(record(n, ONE, doi=f"10.1/{n}") for n in "ab"),
    "papers with their volume's DOI": tuple(record(n, doi="10.1/volume") for n in "abcd"),
    "C and C++": tuple(record(f"How we teach programming in {n}") for n in ("C", "C++")),
}


@pytest.mark.parametrize("case", SAME)
def test_one_paper(case):
    (merged,) = merge(SAME[case])
    assert set(merged.records) == set(SAME[case])


@pytest.mark.parametrize("case", DIFFERENT)
def test_different_papers(case):
    assert len({each.identity for each in merge(DIFFERENT[case])}) == len(DIFFERENT[case])


@pytest.mark.parametrize("doi", ["", "10.1/a", "10.1/b"])
@pytest.mark.parametrize(
    "title",
    [
        *("Correction to: {}", "Author Correction: {}", "Erratum: {}", "ERRATUM TO {}"),
        *("Corrigendum to “{}” [J. Maps 1 (2021) 1]", "{} (Erratum)", "{} (vol 1, pg 2, 2021)"),
        *("Comment on “{}”", "Comments on {}", "{}: Comment", "Reply to “Comment on '{}'”"),
        *("Authors' reply: {}", "Response to: {}", "Retraction Note: {}", "Addendum to {}"),
    ],
)
def test_an_article_keeps_its_identity_beside_a_notice(title, doi):
    article = [record(LONG, ONE, doi="10.1/a", year=2021, venue="J"), record("", ONE)]
    notice = record(title.format(LONG), ONE, doi=doi, year=2021, venue="J")
    [alone], both = merge(article), merge([*article, notice])
    assert len(both) == 2
    assert alone in both


def test_a_templates_identifiers_are_dropped():
    [merged] = merge([record("Maps", ONE, "2401.00000", doi="10.1145/nnnnnnn.nnnnnnn")])
    assert (merged.identity[:5], merged.paper.doi) == ("maps-", "")


def test_a_title_or_abstract_that_is_cut_short_gives_way_to_the_whole():
    cut = record(LONG[:20] + "...", ONE[: len(ONE) * 3 // 4], "2101.00001", doi="10.1/a", venue="J")
    [merged] = merge([cut, record(LONG, ONE, "2101.00001")])
    assert (merged.paper.title, merged.paper.abstract) == (LONG, ONE)


def test_a_vague_record_does_not_bridge_two_papers():
    assert len(merge([*DIFFERENT["long title, other authors"], record(LONG)])) == 2


def test_each_field_comes_from_the_record_that_has_it_best():
    preprint = record(
        LONG, ONE, "2101.00001", year=2020, date="2020-12", venue="arXiv", key="ada20"
    )
    preprint = replace(preprint, paper=replace(preprint.paper, authors=("Ada Byron",), code=("c",)))
    published = record(LONG.upper(), ONE[:60] + "…", year=2021, venue="ACL", doi="10.1/a")
    (merged,) = merge(
        [preprint, replace(published, paper=replace(published.paper, authors=("A. Byron",)))]
    )
    assert merged.identity == "arxiv-2101.00001"
    assert merged.paper == replace(preprint.paper, year=2021, date="", venue="ACL", doi="10.1/a")


def test_the_last_version_gives_the_text_and_the_first_the_year():
    first = record("Old", ONE, "2012.00001v2", year=2020, venue="arXiv")
    last = record("New", TWO, "2012.00001v10", year=2021, venue="arXiv")
    paper = merge([first, last])[0].paper
    assert (paper.title, paper.abstract, paper.year) == ("New", TWO, 2020)


_RECORDS = st.lists(
    st.builds(
        record,
        title=st.sampled_from(["", "Maps", LONG, LONG.upper()]),
        abstract=st.sampled_from(["", ONE, REVISED, TWO, THREE]),
        arxiv=st.sampled_from(["", "", "2101.00001v1", "2101.00001v2", "2101.00002"]),
        doi=st.sampled_from(["", "", "10.1/a", "10.1/b"]),
        year=st.sampled_from([None, 2020, 2021]),
        authors=st.sampled_from([(), ("Ada Byron",), ("Wei Zhang",)]),
        key=st.sampled_from(["", "a", "b"]),
    ),
    max_size=8,
)


@given(_RECORDS, st.randoms())
def test_order_and_repetition_change_nothing_and_no_record_is_lost(records, random):
    merged = merge(records)
    again = merge(random.sample(records * 2, 2 * len(records)))
    assert [(m.identity, m.paper) for m in again] == [(m.identity, m.paper) for m in merged]
    assert sorted(id(r) for m in merged for r in m.records) == sorted(map(id, records))
    assert len({m.identity for m in merged}) == len(merged)


def test_a_publishers_record_is_believed_over_a_pasted_heading():
    pasted = record("", ONE, year=2026, venue="NeurIPS")
    paper = merge([pasted, record(LONG, ONE, year=2021, venue="ACL", doi="10.1/a")])[0].paper
    assert (paper.year, paper.venue) == (2021, "ACL")
