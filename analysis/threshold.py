"""The EU threshold for litter on coastlines (van Loon et al. 2020)."""

import datetime as dt
from typing import NamedTuple

import numpy as np
from scipy.special import betainc, softmax, stdtr

from mpstore.analysis.types import Bools, Floats, Ints

THRESHOLD_PER_100M = 20
LEAST_SURVEYS = 40
PERIOD_YEARS = 6

# The variances of log(1 + total) within and between beaches have scaled inverse chi-squared
# priors. Monitored beaches have standard deviations of 0.3 to 1.3, and 0.15 to 2.1.
_WITHIN_SD, _WITHIN_DEGREES = 0.8, 3.0
_BETWEEN_SD, _BETWEEN_DEGREES = 0.5, 0.5
# The variance between beaches ÷ that within them, evenly spaced in its log.
_RATIOS = np.exp(np.linspace(-9, 15, 121))
# With this many independent surveys on the rarer side of the threshold, distance counts half.
_PLENTY = 10
# Rounding must not turn "very unlikely" into "impossible".
_LEAST_PROBABILITY = 1e-9


class Assessment(NamedTuple):
    surveys: int
    sites: int
    median_per_100m: float | None
    probability_under: float | None

    @property
    def more_surveys_needed(self) -> int:
        return max(0, LEAST_SURVEYS - self.surveys)

    @property
    def meets_threshold(self) -> bool | None:
        """None with too few surveys. The rule is fewer than 20 items, so exactly 20 fails."""
        if self.median_per_100m is None or self.more_surveys_needed:
            return None
        return self.median_per_100m < THRESHOLD_PER_100M


def period_start(end: dt.date) -> dt.date:
    """The first day of the period that ends on this one."""
    day = 28 if (end.month, end.day) == (2, 29) else end.day
    return end.replace(year=end.year - PERIOD_YEARS, day=day) + dt.timedelta(1)


def assess(site: Ints, per_100m: Floats) -> Assessment:
    """Assess a region from its eligible surveys within the period: each one's site and total."""
    if not len(per_100m):
        return Assessment(0, 0, None, None)
    # Scaling a count to 100 m can leave 19.999… where 20 is meant.
    totals = np.round(per_100m, 9)
    names, numbers = np.unique(site, return_inverse=True)
    median = round(float(np.median(totals)), 9)
    # One order, so that sums round alike however the rows came.
    order = np.lexsort((totals, numbers))
    probability = _probability_under(numbers[order], totals[order], median)
    return Assessment(len(totals), len(names), median, probability)


class _Spread(NamedTuple):
    """The posterior of the spread of log totals, on a grid of correlations within a beach."""

    probability: Floats
    correlation: Floats
    # Given the correlation, a survey's variance is scaled inverse chi-squared with these.
    variance: Floats
    degrees: float


def _probability_under(site: Ints, totals: Floats, median: float) -> float:
    """The probability that the median of all possible surveys is under the threshold.

    It comes from the sample median's distance to the threshold, if log totals are normal. They
    may not be, so it is kept within the sign test's bounds, which assume no shape and which close
    in as surveys are added. Every survey weighs the same, as it does in the sample median.
    """
    surveys, under = len(totals), totals < THRESHOLD_PER_100M
    spread = _fit_spread(site, np.log1p(totals))
    # Kish's design effects, for a mean and for the share of surveys on one side of the median.
    same_beach = (np.bincount(site) ** 2).sum() / surveys - 1
    mean_effect = 1 + same_beach * spread.correlation
    share_effect = 1 + same_beach * np.arcsin(spread.correlation) * 2 / np.pi

    # A median varies as a mean does with one independent survey, and π/2 as much with many.
    many = (1 - mean_effect / surveys) ** 2
    median_effect = (1 - many) * mean_effect + many * share_effect * np.pi / 2
    error = np.sqrt(spread.variance * median_effect / surveys)
    # Exactly 20 is not under, so for whole numbers the line lies halfway between 19 and 20.
    whole = median == THRESHOLD_PER_100M or not (totals % 1).any()
    limit = THRESHOLD_PER_100M - 0.5 if whole else THRESHOLD_PER_100M
    by_distance = stdtr(spread.degrees, (np.log1p(limit) - np.log1p(median)) / error)

    # Clean and filthy beaches keep to their sides more than normal ones would.
    effect = np.maximum(share_effect, min(_observed_effect(site, under), 1 + same_beach))
    below, above = under.sum() / effect, (~under).sum() / effect
    least, most = betainc(above + 1, below, 0.5), betainc(above, below + 1, 0.5)
    # With plenty of surveys on each side, distance adds little but the bias of a wrong shape.
    trust = 1 / (1 + (np.minimum(below, above) / _PLENTY) ** 4)
    blend = trust * np.clip(by_distance, least, most) + (1 - trust) * (least + most) / 2
    probability = spread.probability @ blend
    return float(np.clip(probability, _LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY))


def _fit_spread(site: Ints, logs: Floats) -> _Spread:
    """Normal beaches with normal surveys. The level (flat prior) and scale integrate exactly."""
    surveys = np.bincount(site)
    means = np.bincount(site, logs) / surveys
    within = ((logs - means[site]) ** 2).sum() + _WITHIN_DEGREES * _WITHIN_SD**2
    degrees = len(logs) - 1 + _WITHIN_DEGREES
    if len(surveys) == 1:
        # One beach stands only for itself.
        return _Spread(np.ones(1), np.zeros(1), np.array([within / degrees]), degrees)

    weights = 1 / (_RATIOS[:, None] + 1 / surveys)
    level = weights @ means / weights.sum(axis=1)
    squares = within + (weights * (means - level[:, None]) ** 2).sum(axis=1)
    squares += _BETWEEN_DEGREES * _BETWEEN_SD**2 / _RATIOS
    degrees += _BETWEEN_DEGREES
    log_density = (
        np.log(weights).sum(axis=1)
        - np.log(weights.sum(axis=1))
        - _BETWEEN_DEGREES * np.log(_RATIOS)
        - degrees * np.log(squares)
    ) / 2
    variance = (1 + _RATIOS) * squares / degrees
    return _Spread(softmax(log_density), _RATIOS / (1 + _RATIOS), variance, degrees)


def _observed_effect(site: Ints, under: Bools) -> float:
    """The design effect of the share under the threshold, from how it differs between beaches."""
    weight, share = np.bincount(site) / len(site), under.mean()
    if len(weight) == 1 or share in (0, 1):
        return 1.0
    # A beach pulls the share towards its own by its weight, which hides that much of its gap.
    between = (np.bincount(site, under - share) ** 2 / (1 - weight)).sum()
    return float(between / (len(under) * share * (1 - share)))
