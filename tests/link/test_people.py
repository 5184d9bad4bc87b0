import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.library.duplicates.merging import merge
from kg.read.records import Record
from kg.records import Authorship, Organization, Paper
from tests.link.papers import linked, paper

ONE, OTHER = "https://orcid.org/0000-0002-1825-0097", "https://orcid.org/0000-0001-5109-3700"
ROR, OPENALEX = "https://ror.org/0abcdef12", "https://openalex.org/I1234"


def by(id, *authors, **fields):
    """An author is a name, or a name with ids and institutions."""
    known = tuple(Authorship(*a) if type(a) is tuple else Authorship(a) for a in authors)
    return paper(id, authors=tuple(a.name for a in known), authorships=known, **fields)


def graph_of(*bylines):
    return linked([by(f"p{number}", *names) for number, names in enumerate(bylines)])


def papers_by(graph, last_name):
    return sorted(author.papers for author in graph.authors if author.label.endswith(last_name))


def test_a_coauthor_joins_an_initial_to_the_full_name():
    graph = graph_of(["Ona Vale", "Ming-Wei Rusk"], ["M.-W. Rusk", "O. Vale", "I. Penn"])
    assert {(a.label, a.spellings) for a in graph.authors if len(a.papers) == 2} == {
        ("Ona Vale", ("O. Vale",)),
        ("Ming-Wei Rusk", ("M.-W. Rusk",)),
    }


def test_a_name_alone_joins_nobody():
    graph = graph_of(["Wei Wang", "Ona Vale"], ["Wei Wang", "Tam Rusk"], ["Wei Wang", "Ona Vale"])
    assert papers_by(graph, "Wang") == [(0, 2), (1,)]


def test_an_identifier_joins_any_names_and_two_part_one_name():
    graph = graph_of(
        [("Ona Vale", (ONE,)), "Tam Rusk"],
        [("Ona Penn-Vale", (ONE,))],
        [("Ona Vale", (OTHER,)), "Tam Rusk"],
    )
    assert papers_by(graph, "Vale") == [(0, 1), (2,)]
    assert "author/orcid-0000-0002-1825-0097" in graph.papers[1].authors


def test_an_initial_that_fits_two_people_stays_apart():
    graph = graph_of(["Ona Vale", "Tam Rusk"], ["Otto Vale", "Tam Rusk"], ["O. Vale", "Tam Rusk"])
    assert papers_by(graph, "Vale") == [(0,), (1,), (2,)]


def test_two_of_one_name_on_one_paper_are_two():
    graph = graph_of(["Wei Wang", "Wei Wang", "Ona Vale"], ["Wei Wang", "Ona Vale"])
    assert papers_by(graph, "Wang") == [(0,), (0,), (1,)]


def test_common_names_that_meet_twice_show_nothing():
    crowd = [
        [f"{first} {last}", f"Ona Vale{letter}{last}", f"Tam Rusk{letter}{last}"]
        for letter in "abcdefghijklmnopqrst"
        for first in ("Y.", "Z.", "X.")
        for last in ("Wang", "Li")
    ]
    graph = graph_of(["Y. Wang", "X. Li"], ["Y. Wang", "X. Li"], *crowd)
    assert set(graph.papers[0].authors).isdisjoint(graph.papers[1].authors)


@pytest.mark.parametrize(("name", "people"), [("Ona Vale", 1), ("O. Vale", 2), ("Wei Wang", 2)])
def test_an_institution_joins_only_an_uncommon_name_in_full(name, people):
    author = (name, (), (Organization("Fen University"),))
    assert len(graph_of([author], [author]).authors) == people


def test_a_team_is_one_author_and_anonymous_is_none():
    [team] = graph_of(["The Fern Consortium", "Anonymous"], ["The Fern Consortium"]).authors
    assert (team.is_group, team.papers) == (True, (0, 1))


def test_an_institution_is_one_by_its_ids_or_its_name():
    places = [
        Organization("University of Ely", (ROR, OPENALEX)),
        Organization("Ely U", (OPENALEX,)),
        Organization("UNIV ELY"),
    ]
    [one] = graph_of(*([("Ona Vale", (), (place,))] for place in places)).institutions
    assert (one.id, one.label) == ("organization/ror-0abcdef12", "University of Ely")
    assert one.iris == (OPENALEX, ROR)


def test_an_id_stays_as_newer_papers_arrive_and_the_name_is_spelt_out():
    before = linked([by("b", "O. Vale", "T. Rusk", year=2020)])
    after = linked([by(id, "Ona Vale", "Tam Rusk", year=y) for id, y in (("a", 2024), ("b", 2020))])
    assert [a.id for a in before.authors] == [a.id for a in after.authors]


NAMES = ["Ona Vale", "O. Vale", "Otto Vale", "Tam Rusk", "T. Rusk", ("Ona Vale", (ONE,)),
         ("O. Vale", (OTHER,)), "Wei Wang"]  # fmt: skip


@settings(max_examples=40, deadline=None)
@given(st.lists(st.lists(st.sampled_from(NAMES), max_size=4), max_size=6))
def test_order_changes_nothing_and_nobody_has_two_orcids_or_signs_twice(bylines):
    papers = [by(f"p{number}", *names) for number, names in enumerate(bylines)]
    graph = linked(papers)
    assert linked(random.Random(0).sample(papers, len(papers))).authors == graph.authors
    assert all(len(author.iris) < 2 for author in graph.authors)
    assert all(len(set(each.authors)) == len(each.authors) for each in graph.papers)


@pytest.mark.parametrize(
    ("reference", "is_cited"),
    [
        ("https://doi.org/10.5555/fern.1", True),
        ("https://openalex.org/W1001", True),
        ("Vale, O., Rusk, T., Sparse attention for field notes (2020) J. Fens, 4", True),
        ("Vale, O., Sparse attention for field notes and maps (2020) J. Fens, 4", False),
        ("Penn, I., Sparse attention for field notes (2020) J. Fens, 4", False),
        ("Vale, O., Sparse attention for field notes (2009) J. Fens, 4", False),
    ],
)
def test_a_reference_finds_its_paper(reference, is_cited):
    about = {"doi": "10.5555/Fern.1", "outside_ids": ("https://openalex.org/W1001",), "year": 2020}
    cited = by("a", "Ona Vale", title="Sparse Attention for Field Notes", **about)
    graph = linked([cited, by("b", references=(reference,))])
    assert graph.papers[1].cites == ("paper/a",) * is_cited


def test_a_merged_paper_keeps_what_any_record_knows():
    same = {"title": "Sparse attention for field notes", "doi": "10.5555/fern.1"}
    at = (Organization("Fen University"),)
    records = [
        Paper("a", authors=("O. Vale", "T. Rusk"), keywords=("bog",), citation_count=9,
              authorships=(Authorship("O. Vale", (ONE,)), Authorship("T. Rusk")), **same),
        Paper("b", authors=("Ona Vale", "Tam Rusk"), keywords=("Bog", "lichen"), citation_count=7,
              authorships=(Authorship("Ona Vale", (), at), Authorship("Tam Rusk")),
              references=("https://openalex.org/W1001",), **same),
    ]  # fmt: skip
    [merged] = (each.paper for each in merge(map(Record, records)))
    assert merged.authorships[0] == Authorship("Ona Vale", (ONE,), at)
    assert (len(merged.keywords), len(merged.references), merged.citation_count) == (2, 1, 9)
    assert merge(map(Record, reversed(records)))[0].paper == merged
