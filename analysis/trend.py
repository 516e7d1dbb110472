"""Statistics, trends and outliers of litter counts, as the R package litteR computes them.

Each result is an array over targets, NaN where the surveys do not define it. Inside, arrays are
targets × surveys, with NaN where a survey did not look for the target.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from scipy.special import ndtr

from mpstore.analysis.batches import batches
from mpstore.analysis.encounter import DAYS_PER_YEAR
from mpstore.analysis.types import Bools, Floats, Ints

MAD_SCALE = 1.4826
EXACT_BELOW_SURVEYS = 50
# Within a year, a slope shows the seasons.
LEAST_DAYS = 365
# Of the one-sided p-value, as in litteR. It matches a 90% interval that leaves out 0.
SIGNIFICANCE = 0.05
MOST_SURVEYS = 5_000  # at one site: the work is over every pair of them


@dataclass(frozen=True)
class SiteTrend:
    surveys: Ints
    percent_of_total: Floats
    mean: Floats
    median: Floats
    cv: Floats
    rmad: Floats
    slope_per_year: Floats
    p_value: Floats  # one-sided, in the slope's direction; decreasing where the slope is 0
    kendall_s: Floats
    kendall_variance: Floats


@dataclass(frozen=True)
class RegionTrend:
    sites: Ints
    surveys: Ints
    percent_of_total: Floats
    mean: Floats
    median: Floats
    slope_per_year: Floats
    p_value: Floats


def direction(slope: float, p_value: float) -> str:
    """The p-value is in the slope's direction, so one near 1 is a clear change the other way."""
    if math.isnan(slope):
        return "too short"
    if slope and p_value < SIGNIFICANCE:
        return "falling" if slope < 0 else "rising"
    return "sites disagree" if slope and p_value > 1 - SIGNIFICANCE else "no clear trend"


def site_trend(day: Ints, per_100m: Floats, looked: Bools, total: Floats) -> SiteTrend:
    """One site's statistics, from surveys × targets in any order.

    `total` is each survey's total per 100 m. A survey whose total is 0 or NaN has no percentages.
    Surveys on one date are tied in time: litteR takes them in the order of its file.
    """
    order = np.argsort(day)
    days, values = day[order].astype(float), _series(per_100m[order], looked[order])
    surveys = looked.sum(axis=0)
    mean, median = _mean(values), _median(values)
    variance = _ratio(np.nansum((values - mean[:, None]) ** 2, axis=1), surveys - 1)
    slope, s = _slope_and_s(days, values)
    s_variance, tied = _kendall_variance(days, values)
    toward = np.where(slope > 0, s, -s)
    p_value = ndtr(-_ratio(toward, np.sqrt(s_variance)))
    exact = ~tied & (surveys > 1) & (surveys < EXACT_BELOW_SURVEYS)
    for target in np.flatnonzero(exact):
        n = int(surveys[target])
        p_value[target] = _at_most_inversions(n)[int(n * (n - 1) // 2 - toward[target]) // 2]
    return SiteTrend(
        surveys=surveys,
        percent_of_total=100 * _mean(_ratio(values, total[order])),
        mean=mean,
        median=median,
        cv=_ratio(np.sqrt(variance), mean),
        rmad=_ratio(MAD_SCALE * _median(np.abs(values - median[:, None])), median),
        slope_per_year=slope * DAYS_PER_YEAR,
        p_value=p_value,
        kendall_s=s,
        kendall_variance=s_variance,
    )


def over_a_year(trend: SiteTrend, day: Ints, looked: Bools) -> SiteTrend:
    """Without the slopes of targets whose surveys span less, which add nothing to a region's."""
    days = np.where(looked, day[:, None], np.nan)
    long = np.fmax.reduce(days) - np.fmin.reduce(days) >= LEAST_DAYS
    return replace(
        trend,
        slope_per_year=np.where(long, trend.slope_per_year, np.nan),
        p_value=np.where(long, trend.p_value, np.nan),
        kendall_s=trend.kendall_s * long,
        kendall_variance=trend.kendall_variance * long,
    )


def region_trend(sites: Sequence[SiteTrend]) -> RegionTrend:
    """The mean of the sites' means, the medians of their medians and slopes, and Kendall's test.

    A site with too few surveys for a figure adds nothing to it. litteR gives no p-value at all
    once any site has fewer than three.
    """
    surveys = np.column_stack([site.surveys for site in sites])
    slope = _median(np.column_stack([site.slope_per_year for site in sites]))
    s = np.sum([site.kendall_s for site in sites], axis=0)
    z = _ratio(s - np.sign(s), np.sqrt(np.sum([site.kendall_variance for site in sites], axis=0)))
    return RegionTrend(
        sites=(surveys > 0).sum(axis=1),
        surveys=surveys.sum(axis=1),
        percent_of_total=_mean(np.column_stack([site.percent_of_total for site in sites])),
        mean=_mean(np.column_stack([site.mean for site in sites])),
        median=_median(np.column_stack([site.median for site in sites])),
        slope_per_year=slope,
        p_value=ndtr(np.where(slope > 0, -z, z)),
    )


def outliers(per_100m: Floats, looked: Bools) -> Bools:
    """Which of one site's surveys × targets lie outside the skew-adjusted boxplot's fences.

    The fences are those of Hubert and Vandervieren (2008).
    """
    values = _series(per_100m, looked)
    ordered = np.sort(values, axis=1)
    lower, middle, upper = (_quantile(ordered, q)[:, None] for q in (0.25, 0.5, 0.75))
    skew = np.zeros_like(middle)
    spread = (upper > lower)[:, 0]  # elsewhere the skew cannot move the fences
    skew[spread, 0] = _medcouple(np.round(ordered - middle, 10)[spread])
    reach = 1.5 * (upper - lower)
    low = lower - reach * np.exp(np.where(skew < 0, -3, -4) * skew)
    high = upper + reach * np.exp(np.where(skew < 0, 4, 3) * skew)
    return ((values < low) | (values > high)).T


def _medcouple(centred: Floats) -> Floats:
    """From sorted values less their median. As in litteR, two values at the median score 0."""
    result = np.empty(len(centred))
    for some in batches(len(centred), centred.shape[1] ** 2):
        z = centred[some]
        above = np.where(z >= 0, z, np.nan)[:, (z >= 0).any(axis=0), None]
        below = np.where(z <= 0, z, np.nan)[:, None, (z <= 0).any(axis=0)]
        kernel = (above + below) / np.maximum(above - below, np.finfo(float).tiny)
        result[some] = _median(kernel.reshape(len(z), -1))
    return result


def _slope_and_s(days: Floats, values: Floats) -> tuple[Floats, Floats]:
    """The Theil-Sen slope per day and Kendall's S, over pairs of surveys on different dates."""
    earlier, later = np.nonzero(days[:, None] < days)
    gaps = days[later] - days[earlier]
    slope, s = np.zeros((2, len(values)))
    for some in batches(len(values), len(gaps)):
        slopes = values[some].take(later, axis=1) - values[some].take(earlier, axis=1)
        slopes /= gaps
        s[some] = _count(slopes > 0) - _count(slopes < 0)
        # Most items are rare, and then the counts show without sorting that the median is 0.
        sloping = np.abs(s[some]) >= _count(slopes == 0)
        slope[some][sloping] = _median(slopes[sloping])
    return slope, s


def _kendall_variance(days: Floats, values: Floats) -> tuple[Floats, Bools]:
    """The variance of S without a trend, allowing for ties in value and date; whether any tie."""
    n = _count(~np.isnan(values))
    pairs, triples = n * (n - 1.0), n * (n - 1.0) * (n - 2)
    value_pairs, value_triples = _ties(values)
    day_pairs, day_triples = _ties(np.where(np.isnan(values), np.nan, days))
    # Kendall's usual formula, factored so that it is exactly 0 when everything ties.
    of_pairs = (pairs - value_pairs) * (pairs - day_pairs) / np.maximum(2 * pairs, 1)
    of_triples = (triples - value_triples) * (triples - day_triples) / np.maximum(9 * triples, 1)
    return of_pairs + of_triples, value_pairs + day_pairs > 0


def _ties(values: Floats) -> tuple[Floats, Floats]:
    """Σ t(t − 1) and Σ t(t − 1)(t − 2), over each row's groups of t equal values."""
    ordered = np.sort(values, axis=1)
    place = np.arange(values.shape[1], dtype=float)
    starts = np.diff(ordered, axis=1, prepend=np.nan) != 0
    equal_before = place - np.maximum.accumulate(starts * place, axis=1)
    return 2 * equal_before.sum(axis=1), 3 * (equal_before * (equal_before - 1)).sum(axis=1)


@cache
def _at_most_inversions(n: int) -> Floats:
    """The probability that a random order of n values has at most 0, 1, 2, … pairs out of order."""
    probabilities = np.ones(1)
    for size in range(2, n + 1):
        probabilities = np.convolve(probabilities, np.full(size, 1 / size))
    return probabilities.cumsum().clip(max=1)


def _series(per_100m: Floats, looked: Bools) -> Floats:
    if len(per_100m) > MOST_SURVEYS:
        raise ValueError(
            f"a site's trend takes at most {MOST_SURVEYS:,} surveys, not {len(per_100m):,}: "
            "choose a shorter period"
        )
    # Rounding keeps equal rates tied when they come from surveys of different lengths.
    return np.ascontiguousarray(np.where(looked, np.round(per_100m, 9), np.nan).T)


def _count(mask: Bools) -> Ints:
    # Quicker on long rows than count_nonzero along an axis.
    return np.asarray(np.bitwise_count(np.packbits(mask, axis=1)).sum(axis=1, dtype=np.int64))


def _ratio(top: Floats, bottom: Floats | Ints) -> Floats:
    return np.asarray(top / np.where(bottom > 0, bottom, np.nan))


# numpy's own nanmean, nanmedian and nanquantile warn on an empty row, and the last two are slow.
def _mean(values: Floats) -> Floats:
    return _ratio(np.nansum(values, axis=1), _count(~np.isnan(values)))


def _median(values: Floats) -> Floats:
    return _quantile(np.sort(values, axis=1), 0.5)


def _quantile(ordered: Floats, q: float) -> Floats:
    if not ordered.size:
        return np.full(len(ordered), np.nan)
    place = q * np.maximum(_count(~np.isnan(ordered)) - 1, 0)
    row = np.arange(len(ordered))
    low, high = ordered[row, np.floor(place).astype(int)], ordered[row, np.ceil(place).astype(int)]
    return np.asarray(low + (high - low) * (place % 1))
