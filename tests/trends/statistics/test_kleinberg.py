from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from kg.trends.statistics.kleinberg import find_burst_runs


@given(st.lists(st.integers(0, 40), min_size=2, max_size=7).filter(any))
def test_the_spells_are_the_cheapest_of_all_sequences_of_states(counts):
    periods, base = len(counts), np.mean(counts) / 100
    fit = -binom.logpmf(np.array(counts)[:, None], 100, [base, 2 * base / (1 + base)])

    def cost(states):
        entries = sum(after > before for before, after in pairwise([0, *states]))
        return fit[range(periods), list(states)].sum() + entries * np.log(periods)

    bursting = find_burst_runs(
        np.array([counts]), np.full((1, periods), base * 100), np.full(periods, 100)
    )
    states = np.zeros(periods, dtype=int)
    for first, last in zip(bursting.first, bursting.last, strict=True):
        states[first : last + 1] = 1
    assert cost(states) == pytest.approx(min(map(cost, product((0, 1), repeat=periods))))
