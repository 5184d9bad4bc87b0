import pytest

from kg.records import Mention, replace
from tests.link.papers import READING, ROBOTS, SAFETY, STATISTICS, each, linked, node, paper

MEANINGS = [
    paper("safety", "Cu emergent misalignment|EM", about=SAFETY),
    paper("statistics", "Mu expectation maximisation|EM", about=STATISTICS),
    paper("reading", "Eu exact match|EM", about=READING),
]
COINERS = [
    paper("safety", "Mn SAFE", about=SAFETY, year=2023),
    paper("robots", "Mn SAFE", about=ROBOTS, year=2024),
]


def test_a_long_form_and_its_abbreviation_are_one_node():
    names = ("Mu reinforcement learning|RL", "Mu RL", "Mu Reinforcement Learning")
    graph = linked([paper(name, name, about=ROBOTS[: 60 // n]) for n, name in enumerate(names, 1)])
    [only] = graph.nodes.values()
    assert (only.label, only.spellings) == ("reinforcement learning", ("RL",))


def test_each_paper_s_own_definition_holds():
    assert len(linked(MEANINGS).nodes) == 3


@pytest.mark.parametrize(
    ("entity", "about", "meant"),
    [
        ("Cu EM", SAFETY, "safety"),
        ("Mu EM", STATISTICS, "statistics"),
        ("Eu EM", READING, "reading"),
    ],
)
def test_an_undefined_abbreviation_follows_its_context(entity, about, meant):
    graph = linked([*MEANINGS, paper("bare", entity, about=about)])
    assert node(graph, "bare") == node(graph, meant)


def test_an_abbreviation_that_fits_no_meaning_joins_none():
    assert len(linked([*MEANINGS, paper("bare", "Du EM", about=ROBOTS)]).nodes) == 4


def test_a_definition_counts_even_if_extraction_missed_the_long_form():
    missed = paper("bare", "Mu EM", about=f"{STATISTICS} We solve entity matching (EM).")
    assert node(linked([*MEANINGS, missed]), "bare").label == "entity matching"


def test_two_papers_that_coin_one_name_made_two_things():
    graph = linked(COINERS)
    assert [node(graph, id).introduced_by for id in ("safety", "robots")] == [
        "paper/safety",
        "paper/robots",
    ]


def test_a_third_paper_joins_the_coinage_of_its_own_field():
    graph = linked([*COINERS, paper("user", "Mb SAFE", about=ROBOTS[:40])])
    assert node(graph, "user") == node(graph, "robots")


def test_a_third_paper_of_another_field_joins_neither():
    assert len(linked([*COINERS, paper("user", "Mb SAFE", about=READING)]).nodes) == 3


def test_a_paper_cannot_use_what_was_coined_years_later():
    graph = linked([COINERS[1], paper("user", "Mb SAFE", about=ROBOTS, year=2015)])
    assert len(graph.nodes) == 2


def test_the_same_authors_introduce_a_name_once():
    authors = ("A. One", "B. Two", "C. Three")
    papers = [
        paper("first", "Mn SAFE", about=SAFETY, year=2023, authors=authors),
        paper("second", "Mn SAFE", about=ROBOTS, year=2024, authors=authors[:2]),
    ]
    [only] = linked(papers).nodes.values()
    assert only.introduced_by == "paper/first"


def test_a_coined_name_does_not_capture_an_ordinary_word():
    papers = [paper("a", "Mn DRIFT", about=ROBOTS), paper("b", "Cu drift", about=ROBOTS)]
    assert len(linked(papers).nodes) == 2


def test_a_late_coinage_does_not_capture_a_known_name():
    users = [paper(f"u{n}", "Ou CLIP", about=READING, year=2021 + n) for n in range(5)]
    graph = linked([*users, paper("late", "Mn CLIP", about=ROBOTS)])
    assert len({node(graph, f"u{n}") for n in range(5)}) == 1
    assert node(graph, "u4").introduced_by is None
    assert node(graph, "late").introduced_by == "paper/late"


def test_the_users_of_a_known_name_join_the_paper_that_introduced_it():
    first = paper("first", "Mn Low-Rank Adaptation|LoRA", about=SAFETY, year=2021)
    users = [paper(f"u{n}", "Mu LoRA", about=a) for n, a in enumerate((SAFETY, READING, ROBOTS))]
    [only] = linked([first, *users]).nodes.values()
    assert (only.label, only.introduced_by) == ("LoRA", "paper/first")


def test_a_short_name_that_nobody_defines_is_parted_by_type():
    graph = linked(each("Du MATH", "Du MATH", "Tu math"))
    assert node(graph, "p0") == node(graph, "p1") != node(graph, "p2")


def test_a_benchmark_is_one_node_with_its_users_in_whatever_field():
    first = paper("first", "Dn GLUE", about=READING, year=2019)
    users = [paper(f"u{n}", "Du GLUE", about=a) for n, a in enumerate((SAFETY, STATISTICS, ROBOTS))]
    [only] = linked([first, *users]).nodes.values()
    assert only.introduced_by == "paper/first"


def test_a_doubtful_claim_to_a_name_that_others_use_makes_no_new_thing():
    p, found = paper("late", "Ou DenseNet", about=ROBOTS)
    claim = replace(found.entities[0], role="introduces", role_confidence=0.4)
    user = paper("user", "Du DenseNet", about=READING)
    [only] = linked([(p, replace(found, entities=(claim,))), user]).nodes.values()
    assert only.introduced_by is None


def test_a_task_s_last_word_stands_for_the_task_in_its_own_paper():
    own = paper("own", "Tu texture deblurring", "Tu deblurring")
    graph = linked([own, paper("other", "Tu deblurring")])
    assert [len(each.nodes) for each in graph.papers] == [1, 1]
    assert node(graph, "own") != node(graph, "other")


def test_a_dataset_named_after_its_task_is_not_that_task():
    task = "Tu chart question answering"
    graph = linked(each(task, task, "Du chart question answering|ChartQA"))
    assert node(graph, "p0") != node(graph, "p2")


def test_words_in_capitals_define_their_initials():
    own = paper("bare", "Mu EM", about=f"{STATISTICS} It is a kind of Entity Matching.")
    assert node(linked([*MEANINGS, own]), "bare").label == "Entity Matching"


@pytest.mark.parametrize(("in_title", "nodes"), [(True, 1), (False, 2)])
def test_a_task_is_shorthand_for_a_narrower_one_that_title_and_abstract_gave_first(in_title, nodes):
    narrow = "few-shot entity recognition"
    written, found = paper("p", f"Tu {narrow}", "Tu entity recognition", title=narrow)
    first, second = found.entities
    titled = (Mention("title", 0, len(narrow)),) * in_title
    entities = (replace(first, mentions=titled + first.mentions), second)
    assert len(linked([(written, replace(found, entities=entities))]).nodes) == nodes


def test_an_abbreviation_of_a_name_s_last_word_is_that_paper_s_own_definition():
    graph = linked(each("Dn spatial aptitude test|SAT", "Tu Boolean satisfiability|SAT", "Du SAT"))
    assert node(graph, "p1").label == "Boolean satisfiability"


@pytest.mark.parametrize(("confidence", "origin"), [(0.7, None), (0.9, "paper/maker")])
def test_a_phrase_that_others_use_needs_a_surer_introduction(confidence, origin):
    written, found = paper("maker", "Mu Ridge Regression")
    claimed = replace(found.entities[0], role="introduces", role_confidence=confidence)
    graph = linked([(written, replace(found, entities=(claimed,))), *each("Mu ridge regression")])
    assert node(graph, "p0").introduced_by == origin
