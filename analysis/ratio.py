"""The ratio of two rates, for comparing two sites or two campaigns."""

from dataclasses import dataclass

import numpy as np

from mpstore.analysis._sums import Sum, log_quantiles
from mpstore.analysis.abundance import RatePosterior
from mpstore.analysis.types import DEFAULT_LEVEL, Interval


@dataclass(frozen=True)
class Ratio:
    """The second rate ÷ the first, and the probability that the second is the lower."""

    interval: Interval
    probability_lower: float


def ratio(first: RatePosterior, second: RatePosterior, level: float = DEFAULT_LEVEL) -> Ratio:
    """Compare two rates that were learned from separate samples."""
    log_ratio = Sum(log_quantiles([second]), -log_quantiles([first])[:, ::-1])
    lower = log_ratio.probability_below(np.zeros((1, 1)))
    return Ratio(log_ratio.exp_intervals(level)[0], lower.item())
