"""The distribution of a sum of two independent quantities, such as the logs of two factors.

Each is given by its quantiles at the normal scores `SCORES`, one distribution to a row. In the
plane of the two scores, the sum rises along every diagonal, and the points where it reaches a
value form a curve that is never steep across the diagonals. So a few of them integrate it well,
however much narrower one quantity is than the other.
"""

import functools
import math
from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import special

from mpstore.analysis.abundance import PoissonPosterior, RatePosterior
from mpstore.analysis.types import Floats

_STEP = 1 / 16
_MIDDLE = 96
SCORES = _STEP * np.arange(-_MIDDLE, _MIDDLE + 1)

# Diagonal d pairs the first quantity's entry i + d with the second's i − d, for i within ±_REACH.
_APART = 4
_DIAGONALS = np.arange(-56, 57, _APART)
_REACH = 64
_PADDED = _MIDDLE + np.arange(_DIAGONALS[0] - _REACH, _DIAGONALS[-1] + _REACH + 1)
_WEIGHTS = special.softmax(-((_STEP * _DIAGONALS) ** 2))
# The probability along a diagonal, as a parabola across each step: far quicker than ndtr.
_AT_START, _HALFWAY, _AT_END = special.ndtr(
    math.sqrt(2) * _STEP * np.add.outer([0, 0.5, 1], np.arange(-_REACH, _REACH))
)
_BEND = 2 * (_AT_START + _AT_END) - 4 * _HALFWAY
_SLOPE = _AT_END - _AT_START - _BEND
PROBABILITIES = special.ndtr(SCORES)
_SOLVING_STEPS = 3
_FURTHEST_TAIL = 1e-5
_LEAST_RATE = 1e-100


def log_quantiles(rates: Sequence[RatePosterior]) -> Floats:
    """Rates × SCORES, given that each rate is above 0."""
    return np.asarray(np.log(np.maximum(list(map(_positive_quantiles, rates)), _LEAST_RATE)))


def _positive_quantiles(rate: RatePosterior) -> Floats:
    if isinstance(rate, PoissonPosterior):
        return _gamma_quantiles(rate.shape) / rate.rate
    if rate.probability_positive == 1:
        return rate.at_scores(SCORES)
    return rate.quantiles(1 - rate.probability_positive * PROBABILITIES[::-1])


@functools.lru_cache(maxsize=4096)
def _gamma_quantiles(shape: float) -> Floats:
    """They are slow, and a shape is a total count, which many visits share."""
    return PoissonPosterior(shape, 1).quantiles(PROBABILITIES)


class Sum:
    """first + second, row by row."""

    def __init__(self, first: Floats, second: Floats) -> None:
        along_first, along_second = (
            sliding_window_view(each.take(_PADDED, axis=1, mode="clip"), 2 * _REACH + 1, 1)
            for each in (first, second)
        )
        sums = np.add(along_first[:, ::_APART], along_second[:, ::-_APART], order="C")
        self._main, self._sums = first + second, sums.ravel()
        # Rows × 1 × diagonals: where each begins.
        self._starts = np.arange(0, sums.size, sums.shape[2]).reshape(len(sums), 1, -1)

    def probability_below(self, values: Floats) -> Floats:
        """Rows × values."""
        index = self._starts.repeat(values.shape[1], axis=1)
        wanted = values[:, :, None].repeat(len(_DIAGONALS), axis=2)
        step = _REACH
        while step:
            index += (self._sums[step:].take(index) < wanted) * np.int8(step)
            step //= 2
        part = _part(self._sums.take(index), self._sums[1:].take(index), wanted)
        index -= self._starts
        below = _AT_START.take(index) + part * (_SLOPE.take(index) + part * _BEND.take(index))
        return np.asarray(np.vecdot(below, _WEIGHTS))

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

    def _on_main_diagonal(self, scores: Floats) -> Floats:
        whole, part = np.divmod(scores / _STEP, 1)
        index = whole.astype(np.int64) + _MIDDLE
        low, high = (np.take_along_axis(self._main, one, 1) for one in (index, index + 1))
        return np.asarray((1 - part) * low + part * high)


def _part(start: Floats, end: Floats, value: Floats | float) -> Floats:
    """How far from start to end the value lies, from 0 to 1."""
    span = end - start
    span[span == 0] = 1e-100
    return np.asarray(((value - start) / span).clip(0, 1))
