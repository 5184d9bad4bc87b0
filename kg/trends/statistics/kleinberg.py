"""Bursts by Kleinberg's two-state automaton for batched streams (2002, section 4)."""

from dataclasses import dataclass

import numpy as np
from scipy.special import xlog1py, xlogy

from kg.graph.arrays import Floats, Ints, Mask

_BURST_ODDS = 2.0  # Kleinberg's s, on the odds so that it cannot carry a share past 1


@dataclass(frozen=True, eq=False)
class BurstRuns:
    """One row for each run of periods that an entity spent in the burst state."""

    entity: Ints
    first: Ints
    last: Ints
    weight: Floats  # the log likelihood that the burst state gains over the run

    def sum(self, by_period: Floats | Ints) -> Floats:
        running = np.pad(np.cumsum(by_period, axis=1, dtype=float), ((0, 0), (1, 0)))
        return np.asarray(running[self.entity, self.last + 1] - running[self.entity, self.first])


def find_burst_runs(observed: Ints, expected: Floats, totals: Ints) -> BurstRuns:
    """Returns the runs above `expected`, so that a change in the mix of strata is no burst."""
    base = np.clip(expected / totals, 1e-12, 1 - 1e-12)
    burst = _BURST_ODDS * base / (1 + (_BURST_ODDS - 1) * base)

    def likelihood(rate: Floats) -> Floats:
        return np.asarray(xlogy(observed, rate) + xlog1py(totals - observed, -rate))

    gain = likelihood(burst) - likelihood(base)
    states = _best_states(gain, entry_cost=np.log(len(totals)))  # his gamma is 1
    edges = np.diff(np.pad(states, ((0, 0), (1, 1))).astype(np.int8), axis=1)
    entity, first = np.nonzero(edges == 1)
    last = np.nonzero(edges == -1)[1] - 1
    return BurstRuns(entity, first, last, BurstRuns(entity, first, last, np.zeros(0)).sum(gain))


def _best_states(gain: Floats, entry_cost: float) -> Mask:
    """Runs Viterbi's algorithm for all entities at once, on the burst state's lead."""
    lead = np.empty_like(gain)
    before = np.full(len(gain), -np.inf)
    for period in range(gain.shape[1]):
        before = lead[:, period] = np.clip(before, -entry_cost, 0) + gain[:, period]
    states = np.zeros(gain.shape, dtype=bool)
    after = np.zeros(len(gain), dtype=bool)
    for period in reversed(range(gain.shape[1])):
        after = states[:, period] = lead[:, period] > np.where(after, -entry_cost, 0)
    return states
