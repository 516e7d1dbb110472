"""The patchy model's priors and likelihood, for batches of sample sets of one size."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from mpstore.analysis._grid import Nodes, relative
from mpstore.analysis.types import Floats, Ints

LOG_RATE_SD = 3.0
LOG_SIZE_MEAN = math.log(2)
LOG_SIZE_SD = 1.25
PRIOR_PARTICLES = 3

_SETS_AT_ONCE = 2**8
_SAMPLES_AT_ONCE = 2**14
_TERMS_AT_ONCE = 2**16
_MOST_TERMS = 2**27
_MOST_CELLS = 2**20


@dataclass(frozen=True)
class SampleBatch:
    """Sample sets, one to a row. Samples alike in exposure are also kept merged.

    `members` is each set's place in the caller's list, `counts` is sets × samples, and the rest
    are sets × kinds of sample.
    """

    members: Ints
    counts: Floats
    totals: Floats
    repeats: Floats
    exposures: Floats

    def __getitem__(self, rows: Ints) -> SampleBatch:
        return SampleBatch(*(column[rows] for column in vars(self).values()))

    @property
    def found(self) -> Floats:
        """Each set's total count, and a half so that it has a logarithm."""
        return np.asarray(self.totals.sum(axis=1) + 0.5)

    @property
    def searched(self) -> Floats:
        return np.asarray((self.exposures * self.repeats).sum(axis=1))

    @property
    def log_centres(self) -> Floats:
        largest = self.exposures.max(axis=1)
        return np.asarray(np.log(prior_centres(self.totals.sum(axis=1), self.searched, largest)))

    @property
    def most_cells(self) -> int:
        """The largest grid that is worth its time and memory."""
        return min(_MOST_CELLS, _MOST_TERMS // self.totals.shape[1])

    def log_likelihood(self, log_sizes: Floats, rates: Floats) -> Floats:
        """Sets × sizes × rates, with the prior of the size k included, up to a constant."""
        # Far above the total count, k changes nothing but the rounding error.
        largest = 1e4 + 100 * self.found[:, None]
        sizes = np.exp(np.minimum(log_sizes, np.log(largest)))[:, :, None]
        of_size = special.gammaln(self.counts[:, None, :] + sizes).sum(axis=2, keepdims=True)
        of_size -= self.counts.shape[1] * (special.gammaln(sizes) - sizes * np.log(sizes))
        of_size -= ((log_sizes[:, :, None] - LOG_SIZE_MEAN) / LOG_SIZE_SD) ** 2 / 2
        result = np.repeat(of_size, rates.shape[1], axis=2)
        for sets, kinds in _blocks(len(result), self.totals.shape[1], result[0].size):
            size, repeats = sizes[sets], self.repeats[sets, kinds]
            means = self.exposures[sets, kinds, None] * rates[sets, None, :]
            # k·log(k/μ) − (N + k)·log(1 + k/μ) stays small however large the count N is.
            terms = np.einsum("sk,sgr->skgr", size[:, :, 0], 1 / means)
            terms += 1
            powers = self.totals[sets, None, kinds] + repeats[:, None] * size
            result[sets] -= np.einsum("skg,skgr->skr", powers, np.log(terms, out=terms))
            result[sets] -= size * np.einsum("sg,sgr->sr", repeats, np.log(means))[:, None]
        return result

    def mass(self, rows: Ints, grid: Sequence[Nodes]) -> Floats:
        """The posterior of some of the sets, on sets × log k × log λ."""
        some, (size, rate) = self[rows], grid
        log_density = some.log_likelihood(size.at, np.exp(rate.at))
        log_prior = -(((rate.at - some.log_centres[:, None]) / LOG_RATE_SD) ** 2) / 2
        log_density += (log_prior + np.log(rate.widths))[:, None]
        log_density += np.log(size.widths)[:, :, None]
        return relative(log_density, (1, 2))

    def windows(self) -> Floats:
        """Sets × (log k, log λ): wide windows, centred by the method of moments."""
        samples, found, rate = self.counts.shape[1], self.found, self.found / self.searched
        exposures = np.repeat(self.exposures, self.repeats.ravel().astype(int))
        expected = rate[:, None] * exposures.reshape(self.counts.shape)
        excess = ((self.counts - expected) ** 2 / expected).sum(axis=1) - samples
        size = found / np.maximum(excess, math.sqrt(samples))
        information = (samples - 1) / 2 / (1 + size * samples / found) ** 2
        precision = information + LOG_SIZE_SD**-2
        log_size = LOG_SIZE_MEAN + information / precision * (np.log(size) - LOG_SIZE_MEAN)
        size_window = [
            log_size,
            2 / np.sqrt(precision),
            np.minimum(log_size - 2, -8 - math.log(samples)),
            8 + np.log1p(found),
        ]
        rate_window = [
            np.log(rate),
            2 * np.sqrt(1 / found + np.exp(-log_size) / samples),
            np.minimum(np.log(rate), self.log_centres) - 6 * LOG_RATE_SD,
            np.maximum(np.log(rate), self.log_centres) + 6 * LOG_RATE_SD,
        ]
        return np.moveaxis(np.array([size_window, rate_window]), 2, 0)


def prior_centres(found: ArrayLike, searched: ArrayLike, largest: ArrayLike) -> Floats:
    """The samples' own rate, and three more particles in the largest, so that it has no unit.

    With the mean sample in place of the largest, a small empty one would raise the centre.
    """
    return np.asarray(
        np.asarray(found) / np.asarray(searched) + PRIOR_PARTICLES / np.asarray(largest)
    )


def batches(counts: Sequence[Floats], exposures: Sequence[Floats]) -> Iterator[SampleBatch]:
    """Sort each set, so that its order cannot matter, and gather the sets that are of one size."""
    by_size = defaultdict(list)
    for member, each in enumerate(counts):
        by_size[len(each)].append(member)
    for size, members in by_size.items():
        step = min(_SETS_AT_ONCE, max(1, _SAMPLES_AT_ONCE // size))
        for start in range(0, len(members), step):
            some = members[start : start + step]
            columns = np.array([[each[member] for member in some] for each in (counts, exposures)])
            yield from _merged(np.array(some), columns)


def _merged(members: Ints, columns: Floats) -> Iterator[SampleBatch]:
    columns = np.take_along_axis(columns, np.lexsort(columns)[None], axis=2)
    opens_kind = np.diff(columns[1], axis=1, prepend=0) != 0
    kinds = opens_kind.sum(axis=1)
    for number in set(kinds.tolist()):
        rows = kinds == number
        counts, exposures = columns[:, rows]
        starts = np.flatnonzero(opens_kind[rows])
        merged = (
            np.add.reduceat(counts.ravel(), starts),
            np.diff(starts, append=counts.size).astype(float),
            exposures.ravel()[starts],
        )
        yield SampleBatch(members[rows], counts, *(column.reshape(-1, number) for column in merged))


def _blocks(sets: int, kinds: int, cells: int) -> Iterator[tuple[slice, slice]]:
    """Pieces that fit the processor's cache. A set is cut the same way in any batch."""
    width = min(kinds, max(1, _TERMS_AT_ONCE // cells))
    height = max(1, _TERMS_AT_ONCE // (cells * width))
    for top in range(0, sets, height):
        for left in range(0, kinds, width):
            yield slice(top, top + height), slice(left, left + width)
