"""The distribution of a sum of two independent quantities, such as the logs of two factors.

Each is given by its quantiles at the normal scores `SCORES`, one distribution to a row. In the
plane of the two scores, the sum rises along every diagonal, and the points where it reaches a
value form a curve that is never steep across the diagonals. So a few of them integrate it well,
however much narrower one quantity is than the other.
"""

import math
from collections.abc import Sequence

import numpy as np
from scipy import special

from mpstore.analysis.abundance import RatePosterior
from mpstore.analysis.types import Floats, Ints

_STEP = 1 / 16
_MIDDLE = 96
SCORES = _STEP * np.arange(-_MIDDLE, _MIDDLE + 1)

# Diagonal d pairs the first quantity's entry i + d with the second's i − d, for i within ±_REACH.
_DIAGONALS = np.arange(-56, 57, 4)
_REACH = 64
_WEIGHTS = special.softmax(-((_STEP * _DIAGONALS) ** 2))
PROBABILITIES = special.ndtr(SCORES)
_SOLVING_STEPS = 5
_FURTHEST_TAIL = 1e-5
_LEAST_RATE = 1e-100


def log_quantiles(rates: Sequence[RatePosterior]) -> Floats:
    """Rates × SCORES, given that each rate is above 0."""
    quantiles = [
        rate.quantiles(1 - rate.probability_positive * PROBABILITIES[::-1]) for rate in rates
    ]
    return np.asarray(np.log(np.maximum(quantiles, _LEAST_RATE)))


class Sum:
    """first + second, row by row."""

    def __init__(self, first: Floats, second: Floats) -> None:
        beyond = _REACH + int(_DIAGONALS[-1]) - _MIDDLE
        self._first, self._second = (
            np.pad(each, ((0, 0), (beyond, beyond)), mode="edge") for each in (first, second)
        )
        self._middles = np.arange(len(first))[:, None] * self._first.shape[1] + beyond + _MIDDLE

    def probability_below(self, values: Floats) -> Floats:
        """Rows × values."""
        wanted, middles = values[:, :, None], self._middles[:, :, None]
        index = np.broadcast_to(middles - _REACH, (*values.shape, len(_DIAGONALS)))
        step = _REACH
        while step:
            index = index + step * (self._at(index + step, _DIAGONALS) < wanted)
            step //= 2
        low, high = self._at(index, _DIAGONALS), self._at(index + 1, _DIAGONALS)
        crossing = index - middles + _part(low, high, wanted)
        return np.asarray((special.ndtr(math.sqrt(2) * _STEP * crossing) * _WEIGHTS).sum(axis=2))

    def quantiles(self, probabilities: Floats) -> Floats:
        """Rows × probabilities. One of 0 or less gives −∞, and one of 1 or more gives ∞."""
        wanted = probabilities.clip(_FURTHEST_TAIL, 1 - _FURTHEST_TAIL)
        # The sum is below its value at the scores (t, t) with a probability between Φ(t)², that
        # both quantities are, and 1 − Φ(−t)², that either is. Close in on t by false position.
        kept, latest = np.asarray(special.ndtri([1 - np.sqrt(1 - wanted), np.sqrt(wanted)]), float)

        def miss(scores: Floats) -> Floats:
            below = self.probability_below(self._on_main_diagonal(scores))
            return np.asarray(special.ndtri(below.clip(1e-15, 1 - 1e-15)) - special.ndtri(wanted))

        kept_miss, latest_miss = miss(kept), miss(latest)
        for _ in range(_SOLVING_STEPS):
            new = kept + (latest - kept) * _part(kept_miss, latest_miss, 0.0)
            new_miss = miss(new)
            crossed = new_miss * latest_miss < 0
            kept = np.where(crossed, latest, kept)
            kept_miss = np.where(crossed, latest_miss, kept_miss / 2)
            latest, latest_miss = new, new_miss
        found = kept + (latest - kept) * _part(kept_miss, latest_miss, 0.0)
        ends = [probabilities <= 0, probabilities >= 1]
        return np.select(ends, [-np.inf, np.inf], self._on_main_diagonal(found))

    def _at(self, index: Ints, diagonals: Ints | int = 0) -> Floats:
        return self._first.take(index + diagonals) + self._second.take(index - diagonals)

    def _on_main_diagonal(self, scores: Floats) -> Floats:
        whole, part = np.divmod(scores / _STEP, 1)
        index = self._middles + whole.astype(np.int64)
        return np.asarray((1 - part) * self._at(index) + part * self._at(index + 1))


def _part(start: Floats, end: Floats, value: Floats | float) -> Floats:
    """How far from start to end the value lies, from 0 to 1."""
    span = end - start
    return np.asarray(((value - start) / np.where(span == 0, 1e-100, span)).clip(0, 1))
