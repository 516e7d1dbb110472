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


class Blocks(NamedTuple):
    """Runs of counts from `first` to `last`, each summed at two `counts` with their `chances`.

    The axes are (design, block, point), and the chances are relative within a design.
    """

    first: Floats
    last: Floats
    counts: Floats
    chances: Floats


class Totals:
    """One distribution per design. `shape` is the abundance's; `size` is infinite under Poisson."""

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
        lowest, end = self.lowest[:, None], self.highest[:, None] + 1
        spread = np.sqrt(1 / self._mean + 1 / self._wide + 1 / self._narrow)
        span = np.log((self.highest + 2) / (self.lowest + 1))
        number = int((span / np.minimum(_BLOCK_SPREAD * spread, BLOCK_GROWTH)).max()) + 1
        grid = np.rint((lowest + 1) * np.exp(span[:, None] * (np.arange(number + 1) / number))) - 1
        edges = np.sort(np.minimum(np.maximum(np.hstack([grid, starts]), lowest), end))

        width = edges[:, 1:] - edges[:, :-1]
        used = width > 0
        kept = np.argsort(~used, kind="stable")[:, : used.sum(axis=1).max()]
        rows = np.arange(len(edges))[:, None]
        first, width = edges[rows, kept][..., None], width[rows, kept][..., None]
        last = first + np.maximum(width - 1, 0)
        counts = (first + last) / 2 + np.sqrt(np.maximum(width**2 - 1, 0) / 12) * (-1, 1)
        chances = width * self._probability(counts.reshape(len(edges), -1)).reshape(counts.shape)
        return Blocks(first, last, counts, chances)

    def _probability(self, counts: Floats) -> Floats:
        """In proportion to the probability of each count, which need not be whole."""
        factors, log_weights = self._mixture()
        size = self._wide[:, None]
        odds = self._mean[:, None] * factors / size
        terms = -np.log1p(1 / odds)[:, :, None] * counts[:, None, :]
        terms += (log_weights - size * np.log1p(odds))[:, :, None]
        terms -= (betaln(size, counts + 1) + np.log(counts + size))[:, None, :]
        # exp is many times slower where it underflows, and rounding can overflow it at vast counts.
        np.clip(terms, -200, 200, out=terms)
        probability: Floats = np.exp(terms, out=terms).sum(axis=1)
        return probability

    def _mixture(self) -> tuple[Floats, Floats]:
        """The narrower Gamma's values and log weights: the trapezoid rule on a log scale."""
        if self._even:
            return np.ones((1, 1)), np.zeros((1, 1))
        low, high = np.log(self._range[0]), np.log(self._range[1])
        steps = int(((high - low) * np.sqrt(self._wide + self._narrow + 4)).max()) + 1
        logs = low[:, None] + (high - low)[:, None] * (np.arange(steps + 1) / steps)
        return np.exp(logs), self._narrow[:, None] * (logs - np.expm1(logs))


def _gamma_range(shape: Floats) -> tuple[Floats, Floats]:
    """Where a Gamma of mean 1 lies, but for its far tails."""
    return gammaincinv(shape, _TAIL) / shape, gammainccinv(shape, _TAIL) / shape
