"""The test for trend, against exact distributions and in simulations."""

from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.special import expit, logit, ndtr
from scipy.stats import binom

from kg.trends.statistics.period_effects import fit_slopes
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
    assert np.isfinite([forward.z, forward.q, forward.dispersion]).all()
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


def test_what_arrives_is_found_though_periods_scatter_and_the_last_are_huge():
    random, totals = np.random.default_rng(0), [[30, 50, 90, 80, 200, 370, 170, 260, 2400, 1800]]
    shares = expit(logit(0.02) + random.normal(0, 0.55, (500, 1, 10)))
    shares[:20, :, :8] = 0
    verdict = judge(cells_of(random.binomial(totals, shares), totals), 5)
    assert verdict.period_variance > 0.15
    assert (verdict.q[:20] <= 0.05).sum() >= 14
    assert (verdict.q[20:] <= 0.05).sum() <= 2


@pytest.mark.parametrize("variance", [0.01, 0.4])
def test_the_fit_with_period_effects_is_that_of_a_general_optimiser(variance):
    counts, totals = np.array([0, 0, 3, 1, 40, 25]), np.array([40, 90, 200, 150, 900, 300])
    time = np.arange(6) - np.average(np.arange(6), weights=totals)

    def cost(values, free):
        level, slope, *effects = values
        share = expit(level + free * slope * time + np.sqrt(variance) * np.array(effects))
        penalty = (np.square(effects).sum() + 0.1 * slope**2) / 2
        return penalty - binom.logpmf(counts, totals, share).sum()

    flat, free = (minimize(cost, [-3] + [0] * 7, args=(n,)) for n in (0, 1))
    ours = fit_slopes(fit_trends(cells_of([[counts]], [totals])), variance)
    assert [*ours.slope, *ours.gain] == pytest.approx([free.x[1], flat.fun - free.fun], rel=1e-3)
