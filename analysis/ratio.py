"""The ratio of two rates, for comparing two sites or two campaigns."""

from dataclasses import dataclass

import numpy as np

from mpstore.analysis._sums import Sum, log_quantiles
from mpstore.analysis.abundance import RatePosterior
from mpstore.analysis.types import DEFAULT_LEVEL, Interval, low_middle_high


@dataclass(frozen=True)
class Ratio:
    """The second rate ÷ the first, and the probability that the second is the lower."""

    interval: Interval
    probability_lower: float


def ratio(first: RatePosterior, second: RatePosterior, level: float = DEFAULT_LEVEL) -> Ratio:
    """Compare two rates that were learned from separate samples.

    A rate less its blanks may be 0, which makes the ratio 0 or infinite. Where both are 0 it could
    be anything, so that case widens each end of the interval.
    """
    has_first, has_second = first.probability_positive, second.probability_positive
    both, neither = has_first * has_second, (1 - has_first) * (1 - has_second)
    at_zero = has_first * (1 - has_second) + neither * np.array([1, 0.5, 0])
    log_ratio = Sum(log_quantiles([second]), -log_quantiles([first])[:, ::-1])
    wanted = (low_middle_high(level) - at_zero) / max(both, 1e-300)
    [ends] = np.exp(log_ratio.quantiles(wanted[None]))
    lower = at_zero[1] + both * log_ratio.probability_below(np.zeros((1, 1))).item()
    return Ratio(Interval(*ends.tolist()), float(lower))
