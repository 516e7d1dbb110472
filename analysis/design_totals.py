"""The total count that a design will find, before it is counted.

Given the abundance, the total is negative binomial; the abundance is Gamma. So the total is
Poisson with a rate of mean × G1 × G2, for two Gammas of mean 1.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import betaln, gammainccinv, gammaincinv

from mpstore.analysis.types import Floats

_TAIL = 1e-9
# A block of counts is at most this wide, against its own counts and against the total's spread.
BLOCK_GROWTH = 0.12
_BLOCK_SPREAD = 0.25
_SIDES = np.array([-1.0, 1.0])[:, None, None]


class Blocks(NamedTuple):
    """Runs of counts from `first` to `last`, each summed at two `counts` with their `chances`.

    The axes are (point, design, block), and the chances are relative within a design.
    """

    first: Floats
    last: Floats
    counts: Floats
    chances: Floats


class Totals:
    """One distribution per design, each a row. No row's blocks depend on the other rows.

    `shape` is the abundance's; `size` is infinite under Poisson.
    """

    def __init__(self, mean: Floats, shape: float, size: Floats) -> None:
        self._mean = np.maximum(mean, 1e-100)
        # The two Gammas can swap roles. Integrating over the narrower one takes few points.
        self._wide = np.minimum(shape, size)
        self._narrow = np.maximum(shape, size)
        self._even = bool(np.isinf(size).all())
        self._range = (np.ones_like(mean),) * 2 if self._even else _gamma_range(self._narrow)
        low, high = (
            self._mean * one * other
            for one, other in zip(self._range, _gamma_range(self._wide), strict=True)
        )
        self.lowest: Floats = np.floor(np.maximum(low - 6.5 * np.sqrt(low), 0))
        self.highest: Floats = np.ceil(high + 6.5 * np.sqrt(high) + 10)

    def blocks(self, starts: Floats) -> Blocks:
        """Cover every plausible count, beginning a new block at each of a design's `starts`.

        The two points of a block (Gauss's rule for sums) add up any cubic exactly, and a block of
        one or two counts term by term. So the work does not grow with the counts.
        """
        lowest, end = self.lowest, self.highest + 1
        spread = np.sqrt(1 / self._mean + 1 / self._wide + 1 / self._narrow)
        span = np.log((end + 1) / (lowest + 1))
        parts = _parts(span / np.minimum(_BLOCK_SPREAD * spread, BLOCK_GROWTH)).clip(max=1)
        grid = np.rint((lowest + 1) * np.exp(span * parts)) - 1
        edges = np.sort(np.minimum(np.maximum(np.hstack([grid, starts]), lowest), end))

        width = edges[:, 1:] - edges[:, :-1]
        used = width > 0
        kept = np.argsort(~used, kind="stable")[:, : used.sum(axis=1).max()]
        first, width = (np.take_along_axis(one, kept, axis=1) for one in (edges, width))
        last = first + np.maximum(width - 1, 0)
        counts = (first + last) / 2 + np.sqrt(np.maximum(width**2 - 1, 0) / 12) * _SIDES
        return Blocks(first, last, counts, width * self._probability(counts))

    def _probability(self, counts: Floats) -> Floats:
        """In proportion to the probability of each count, which need not be whole."""
        factors, log_weights, used = self._mixture()
        size = self._wide
        odds = self._mean * factors / size
        of_factor = [-np.log1p(1 / odds), log_weights - size * np.log1p(odds), -np.ones_like(odds)]
        of_count = [counts, np.ones_like(counts), betaln(size, counts + 1) + np.log(counts + size)]
        terms = np.stack(of_factor, axis=-1) @ np.stack(of_count, axis=-2)
        # exp is many times slower where it underflows, and rounding can overflow it at vast counts.
        np.clip(terms, -200, 200, out=terms)
        probability: Floats = np.vecmat(used, np.exp(terms, out=terms))
        return probability

    def _mixture(self) -> tuple[Floats, Floats, Floats]:
        """The narrower Gamma's values and log weights, by the trapezoid rule on a log scale.

        The last is 0 where they only pad a row, and otherwise 1.
        """
        if self._even:
            return np.ones((1, 1)), np.zeros((1, 1)), np.ones((1, 1))
        low, high = np.log(self._range[0]), np.log(self._range[1])
        parts = _parts((high - low) * np.sqrt(self._wide + self._narrow + 4))
        logs = low + (high - low) * parts.clip(max=1)
        return np.exp(logs), self._narrow * (logs - np.expm1(logs)), (parts <= 1).astype(float)


def _parts(steps: Floats) -> Floats:
    """Rows from 0 to 1, in just over so many steps. The shorter ones run on beyond 1."""
    whole = np.floor(steps) + 1
    return np.asarray(np.arange(whole.max() + 1) / whole)


def _gamma_range(shape: Floats) -> tuple[Floats, Floats]:
    """Where a Gamma of mean 1 lies, but for its far tails."""
    return gammaincinv(shape, _TAIL) / shape, gammainccinv(shape, _TAIL) / shape
