"""The test for trend, against exact distributions and in simulations."""

from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit, logit, ndtr

from kg.trends.statistics.trend import fit_trends
from kg.trends.statistics.verdict import judge
from tests.trends.simulated import cells_of

GROWING = np.array([[300, 350, 400, 450, 550, 700, 1000, 1400]])
TIME = np.linspace(-0.5, 0.5, 8)


def exact_tail(counts, totals):
    """The chance of so late a sum of periods, were each stratum's dates shuffled."""
    distribution = np.ones(1)
    for named, sizes in zip(counts, totals, strict=True):
        papers = sum(named)
        ways = np.zeros((papers + 1, papers * len(sizes) + 1))
        ways[0, 0] = 1
        for period, size in enumerate(sizes):
            shifted = (np.roll(ways, (k, k * period), (0, 1)) for k in range(papers + 1))
            rows = np.arange(papers + 1)[:, None]
            ways = sum(comb(size, k) * 1.0 * each * (rows >= k) for k, each in enumerate(shifted))
        distribution = np.convolve(distribution, ways[papers] / ways[papers].sum())
    return distribution[(np.array(counts) @ np.arange(len(totals[0]))).sum() :].sum()


@pytest.mark.parametrize(
    ("counts", "totals"),
    [
        ([[0, 0, 0, 1, 4]], [[400, 300, 200, 100, 50]]),
        ([[0, 0, 0, 0, 6]], [[100, 100, 100, 100, 100]]),
        ([[1, 0, 2, 5, 12]], [[100, 120, 150, 200, 250]]),
        ([[0, 1, 3], [0, 0, 4]], [[50, 50, 50], [200, 90, 30]]),
        ([[2, 11]], [[150, 120]]),
        ([[1, 0, 3, 0, 9]], [[80, 0, 80, 0, 80]]),
    ],
)
def test_the_tail_is_near_the_exact_one_for_a_handful_of_papers(counts, totals):
    [z] = fit_trends(cells_of([counts], totals)).z
    assert ndtr(-z) == pytest.approx(exact_tail(counts, totals), rel=0.2)


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), min_size=2, max_size=8))
def test_reversing_time_reverses_the_verdict_and_nothing_is_ever_nan(periods):
    counts, others = np.array(periods).T
    totals = np.maximum(counts + others, 1)
    forward, backward = (judge(cells_of([[counts[::n]]], [totals[::n]]), 2) for n in (1, -1))
    assert np.isfinite([forward.z, forward.q, forward.gained, forward.dispersion]).all()
    assert forward.z == pytest.approx(-backward.z, abs=0.01)


def simulate(seed, slopes, totals=GROWING, period_variance=0.0):
    """Entities from a handful of papers to hundreds, each with its own share of each stratum."""
    random = np.random.default_rng(seed)
    shares = np.exp(random.uniform(np.log(0.001), np.log(0.1), (len(slopes), len(totals), 1)))
    noise = random.normal(0, period_variance, (len(slopes), 1, 8))
    counts = random.binomial(totals, expit(logit(shares) + slopes[:, None, None] * TIME + noise))
    return counts, judge(cells_of(counts, totals), 5)


@pytest.mark.parametrize(
    "period_variance", [0, 0.25], ids=["independent papers", "papers in clumps"]
)
def test_planted_trends_are_found_and_the_false_discovery_rate_holds(period_variance):
    slopes = np.concatenate([np.tile([2.5, -2.5], 25), np.zeros(450)])
    false_shares, found = [], []
    for seed in range(20):
        counts, verdict = simulate(seed, slopes, period_variance=period_variance)
        flagged = verdict.q <= 0.05
        right = flagged & (np.sign(verdict.z) == np.sign(slopes))
        false_shares.append((flagged & ~right).sum() / max(flagged.sum(), 1))
        found.extend(right[(slopes != 0) & (counts.sum(axis=(1, 2)) >= 100)])
    assert np.mean(false_shares) <= 0.05
    assert np.mean(found) >= 0.95


def test_a_shift_in_the_mix_of_venues_alone_flags_nothing():
    totals = np.array([np.linspace(900, 100, 8), np.linspace(100, 1500, 8)]).astype(int)
    runs = [simulate(seed, np.zeros(400), totals) for seed in range(20)]
    assert sum((verdict.q <= 0.05).any() for _, verdict in runs) <= 1

    pooled = cells_of(runs[0][0].sum(axis=1, keepdims=True), totals.sum(axis=0, keepdims=True))
    assert (judge(pooled, 5).q <= 0.05).sum() > 100


def test_steps_and_bends_are_not_taken_for_scatter():
    random, totals = np.random.default_rng(0), GROWING * 5
    steps = expit(3 * (np.arange(8) - random.uniform(2, 6, (60, 1))))
    shares = np.concatenate([steps, 1 - steps]) * random.uniform(0.02, 0.4, (120, 1)) + 0.002
    verdict = judge(cells_of(random.binomial(totals, shares[:, None]), totals), 5)
    assert (verdict.q <= 0.05).all()


def test_a_spike_that_passes_is_no_trend():
    counts = [[[10, 10, 10, 10, 10, 90, 10, 10]], [[10, 10, 10, 10, 10, 90, 90, 90]]]
    spike, step = judge(cells_of(counts, np.full((1, 8), 1000)), 5).q
    assert spike > 0.05 > 0.001 > step


def test_a_few_early_papers_do_not_set_the_change_for_thousands():
    counts, totals = [[[3, 2, 1, 1, 1, 0]]], [[15, 15, 15, 200, 3000, 3000]]
    verdict = judge(cells_of(counts, totals), 5)
    assert verdict.q[0] < 0.05
    assert -0.02 < verdict.gained[0] / np.sum(totals) < 0


def test_the_change_is_that_of_the_share_from_the_first_period_to_the_last():
    totals = np.full((1, 8), 100_000)
    shares = expit(logit(0.05) + TIME)
    verdict = judge(cells_of([(totals * shares).round()], totals), 5)
    assert verdict.gained[0] / totals.sum() == pytest.approx(shares[-1] - shares[0], rel=0.01)
