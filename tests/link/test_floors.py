from hypothesis import given
from hypothesis import strategies as st

from kg.link.floors import sure_facts
from kg.records import RELATION_TYPES, RESULT_PARTS, Extraction, Relation, Result

CHANCES = st.integers(1, 100).map(lambda percent: percent / 100)


def result(value_confidence, **confidences):
    parts = [(part, RESULT_PARTS.index(part), sure) for part, sure in confidences.items()]
    return Result("3", 0, 1, "change", value_confidence=value_confidence).with_parts(parts)


def test_a_doubtful_part_is_emptied_and_its_number_stays_the_surer_for_it():
    found = result(0.95, system=0.9, metric=0.4)
    (kept,) = sure_facts(Extraction(results=(found,)), None)[0].results
    assert (kept.value, kept.system, kept.metric, kept.metric_confidence) == ("3", 0, None, None)
    assert (found.confidence, kept.confidence) == (0.379, 0.9)


@given(
    st.lists(st.builds(Relation, st.just(0), st.sampled_from(RELATION_TYPES), st.just(1), CHANCES)),
    st.lists(st.builds(result, CHANCES, system=CHANCES, baseline=CHANCES)),
    CHANCES,
)
def test_zero_keeps_all_the_default_every_number_and_no_floor_loses_a_relation(
    relations, results, least
):
    found = Extraction(relations=tuple(relations), results=tuple(results))
    assert sure_facts(found, 0) == (found, ())
    assert len(sure_facts(found, None)[0].results) == len(results)
    sure, unsure = sure_facts(found, least)
    assert len(sure.results) == sum(result.value_confidence >= least for result in results)
    assert len(sure.relations) + len(unsure) == len(relations)
    assert all(fact.confidence >= least for fact in (*sure.relations, *sure.results))
    assert all(relation.confidence < least for relation in unsure)
