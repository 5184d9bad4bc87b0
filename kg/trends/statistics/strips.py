"""Cells laid out so that thousands of small regressions can be fitted at once."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from kg.graph.arrays import Floats, Ints, Mask
from kg.trends.statistics.cells import Cells


@dataclass(frozen=True, eq=False)
class Strips:
    """A strip is one entity's cells in one stratum. All strips lie end to end in flat arrays.

    Only strips that can show a change are here: the stratum spans two periods, and some of its
    papers name the entity and some do not.
    """

    entities: int
    entity: Ints  # of each strip
    length: Ints  # of each strip
    cell: Ints  # of each place in the flat arrays, like the rest
    period: Ints
    time: Floats  # from the mean time of the stratum's papers
    total: Floats
    count: Floats

    @classmethod
    def of(cls, cells: Cells) -> Self:
        lengths = np.bincount(cells.stratum)
        firsts = np.cumsum(lengths) - lengths
        sizes = np.bincount(cells.stratum, cells.total)
        time = cells.period.astype(float)
        time -= np.bincount(cells.stratum, cells.total * time)[cells.stratum] / sizes[cells.stratum]

        entries = cells.counts.tocoo()
        codes, strip = np.unique(
            entries.row.astype(np.int64) * len(lengths) + cells.stratum[entries.col],
            return_inverse=True,
        )
        entity, stratum = np.divmod(codes, max(len(lengths), 1))
        length = lengths[stratum]
        shift = firsts[stratum] - (np.cumsum(length) - length)
        cell = np.arange(length.sum()) + np.repeat(shift, length)
        count = np.zeros(len(cell))
        count[entries.col - shift[strip]] = entries.data
        flat = (cell, cells.period[cell], time[cell], cells.total[cell], count)
        strips = cls(len(cells), entity, length, *flat)
        return strips.only((length > 1) & (strips.sum(count) < sizes[stratum]))

    def only(self, kept: Mask) -> Self:
        places = np.repeat(kept, self.length)
        flat = ("cell", "period", "time", "total", "count")
        return replace(
            self,
            entity=self.entity[kept],
            length=self.length[kept],
            **{name: getattr(self, name)[places] for name in flat},
        )

    @cached_property
    def start(self) -> Ints:
        return np.cumsum(self.length) - self.length

    def spread(self, by_strip: Floats) -> Floats:
        return np.repeat(by_strip, self.length)

    def sum(self, flat: Floats) -> Floats:
        """Returns the sum for each strip."""
        return np.add.reduceat(flat, self.start)

    def by_entity(self, by_strip: Floats) -> Floats:
        return np.bincount(self.entity, by_strip, self.entities).astype(float)

    def by_period(self, flat: Floats, periods: int) -> Floats:
        """Returns the sums, as entities by periods."""
        codes = np.repeat(self.entity, self.length) * periods + self.period
        sums = np.bincount(codes, flat, self.entities * periods).astype(float)
        return sums.reshape(self.entities, periods)
