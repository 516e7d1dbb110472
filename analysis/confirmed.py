"""A rate and a share together: times the share that is plastic, or over the share recovered."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from mpstore.analysis._sums import SCORES, Sum, log_quantiles
from mpstore.analysis._tables import UPSAMPLING, upsample
from mpstore.analysis.abundance import RatePosterior
from mpstore.analysis.types import DEFAULT_LEVEL, Floats, Interval, low_middle_high

_RATES_AT_ONCE = 128


def confirmed_intervals(
    rates: Sequence[RatePosterior],
    a: ArrayLike,
    b: ArrayLike,
    level: float = DEFAULT_LEVEL,
    *,
    divide: bool = False,
) -> list[Interval]:
    """Each rate × its share, Beta(a, b), with both uncertainties. With b = 0 the share is 1.

    `a` and `b` have an entry for each rate, or one for all. With `divide`, it is rate ÷ share.
    """
    first, second = (np.full(len(rates), each, dtype=float)[:, None] for each in (a, b))
    intervals = []
    for start in range(0, len(rates), _RATES_AT_ONCE):
        some = slice(start, start + _RATES_AT_ONCE)
        log_shares = _log_shares(first[some], second[some])
        log_product = Sum(
            log_quantiles(rates[some]), -log_shares[:, ::-1] if divide else log_shares
        )
        positive = np.array([[max(rate.probability_positive, 1e-300)] for rate in rates[some]])
        ends = np.exp(log_product.quantiles(1 - (1 - low_middle_high(level)) / positive))
        intervals += [Interval(*row) for row in ends.tolist()]
    return intervals


def _log_shares(a: Floats, b: Floats) -> Floats:
    """Rows × SCORES: the logs of a Beta's quantiles, which are slow, so most are interpolated."""
    scores = SCORES[::UPSAMPLING]
    b = np.maximum(b, 1e-12)
    shares = special.betaincinv(a, b, special.ndtr(scores))
    # A small a gives shares that underflow. Near 0, the probability below s is sᵃ ÷ (a·B(a, b)).
    near_zero = (special.log_ndtr(scores) + np.log(a) + special.betaln(a, b)) / a
    logs = np.log(shares, out=near_zero, where=shares > 1e-30)
    return np.maximum.accumulate(upsample(logs).clip(max=0), axis=1)
