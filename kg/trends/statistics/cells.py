"""Papers counted by stratum and period: all that any test needs to know of them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csc_array, csr_array, hstack

from kg.graph.arrays import Floats, Ints, Mask, indicator


@dataclass(frozen=True, eq=False)
class Cells:
    """A cell is one stratum in one period. They are in order of stratum, then of period."""

    stratum: Ints
    period: Ints  # 0, 1, 2 and so on, which is also its place on the time axis
    total: Floats  # papers in the cell
    counts: csr_array  # entities by cells: the papers that name each
    periods: int

    @classmethod
    def count(cls, named: csc_array, strata: Ints, period: Ints, periods: int) -> Self:
        """Counts the cells. `named` is papers by entities, with 1 where a paper names an entity."""
        width = max(periods, 1)
        codes, cell = np.unique(strata * width + period, return_inverse=True)
        counts = csr_array(named.T @ indicator(cell, len(codes)))
        counts.sort_indices()
        total = np.bincount(cell).astype(float)
        return cls(codes // width, codes % width, total, counts, periods)

    def __len__(self) -> int:
        return int(self.counts.shape[0])

    def of(self, entities: Ints | Mask | slice) -> Self:
        return replace(self, counts=self.counts[entities])

    def or_else(self, other: Self, chosen: Mask) -> Self:
        """Returns cells in which the chosen entities are counted by the other's strata instead."""
        parts = [self.counts.multiply(~chosen[:, None]), other.counts.multiply(chosen[:, None])]
        counts = csr_array(hstack(parts))
        counts.eliminate_zeros()
        counts.sort_indices()
        return type(self)(
            np.append(self.stratum, other.stratum + self.stratum.max() + 1),
            np.append(self.period, other.period),
            np.append(self.total, other.total),
            counts,
            self.periods,
        )

    def during(self, first: int, last: int) -> Self:
        kept = (self.period >= first) & (self.period <= last)
        counts = self.counts[:, kept]
        counts.sort_indices()
        return type(self)(
            self.stratum[kept], self.period[kept], self.total[kept], counts, self.periods
        )

    @cached_property
    def observed(self) -> Ints:
        """Returns the counts, as entities by periods."""
        by_period = self.counts @ indicator(self.period, self.periods)
        return np.asarray(by_period.toarray(), dtype=np.int64)

    @cached_property
    def expected(self) -> Floats:
        """Returns the counts, had each entity's share stayed the same within every stratum."""
        sizes = np.bincount(self.stratum, self.total)
        spread = csr_array(
            (self.total / sizes[self.stratum], (self.stratum, self.period)),
            shape=(len(sizes), self.periods),
        )
        return np.asarray((self.counts @ indicator(self.stratum, len(sizes)) @ spread).toarray())
