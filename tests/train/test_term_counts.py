from kg.evaluate.labels import read_labels
from kg.extract.terms import NO_NAME, PART_OF_NAME, TermTable
from kg.records import ENTITY_TYPES
from kg.train.term_counts import count_terms
from tests.evaluate.labelled import labelled, write

DATASET, CONCEPT = ENTITY_TYPES.index("Dataset"), ENTITY_TYPES.index("Concept")


def counted(tmp_path, papers, earlier=None):
    count_terms(read_labels([write(tmp_path / "l.jsonl", papers)]), earlier).save(
        tmp_path / "t.npz"
    )
    return TermTable.load(tmp_path / "t.npz")


def test_papers_are_counted_by_how_they_take_a_phrase(tmp_path):
    table = counted(tmp_path, [labelled(f"Net{n}") for n in range(3)])
    assert table.of(["HumanEval"])[DATASET] == 3
    assert table.of(["a method"])[NO_NAME] == 3
    assert table.of(["Generations"])[PART_OF_NAME] == 3
    assert not any(table.of(["Zorblax"]))


def test_new_labels_overrule_earlier_counts_and_keep_the_rest(tmp_path):
    earlier = counted(tmp_path, [labelled(), labelled(dataset="MBPP")])
    table = counted(tmp_path, [labelled(dataset_type="Concept")], earlier)
    assert (table.of(["HumanEval"])[DATASET], table.of(["HumanEval"])[CONCEPT]) == (0, 1)
    assert table.of(["MBPP"])[DATASET] == 1
