import numpy as np
import pytest

from kg.graph.themes.names import named_theme


@pytest.mark.parametrize(
    ("papers", "heading", "rest"),
    [
        (["ab"] * 5 + ["c"], ("arms",), ("cars", "bandits")),
        (["a"] * 4 + ["ab"] * 2 + ["c"] * 4, ("arms", "cars"), ("bandits",)),
        (["a"] * 4 + ["d"] * 3 + ["b", "c"], ("arms",), ("bandits", "cars")),
    ],
    ids=["one subject", "two subjects", "a name that repeats another"],
)
def test_a_heading_has_a_second_name_only_for_a_second_subject(papers, heading, rest):
    labels = ["arms", "bandits", "cars", "dual arms"]
    named_by = np.array([[label[0] in paper for label in labels] for paper in papers])
    used = np.flatnonzero(named_by.any(axis=0))
    theme = named_theme(used, labels, named_by[:, used], np.ones(len(used)))
    assert (tuple(theme.heading), tuple(theme.rest)) == (heading, rest)
