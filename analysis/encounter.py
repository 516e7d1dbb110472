"""The chance that a survey finds a target: the Beta-binomial model of Erismann et al."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv, betaln, xlog1py, xlogy

from mpstore.analysis.types import DEFAULT_LEVEL, Floats, Ints, tails

DAYS_PER_YEAR = 365.25
SCALED_VARIANCE = 0.01
LEAST_SCALED_STRENGTH = 2.0
LEAST_AGE_WEIGHT = 0.1


@dataclass(frozen=True, init=False)
class Beta:
    """Beta distributions of a chance, as if `a` surveys had found the target and `b` had not."""

    a: Floats
    b: Floats

    def __init__(self, a: ArrayLike, b: ArrayLike) -> None:
        for name, given in zip("ab", np.broadcast_arrays(a, b), strict=True):
            values = np.asarray(given, dtype=float)
            if not np.all((values > 0) & np.isfinite(values)):
                raise ValueError("both numbers of a Beta distribution must be finite and above 0")
            object.__setattr__(self, name, values)

    @classmethod
    def with_moments(cls, mean: Floats, variance: Floats) -> Beta:
        strength = mean * (1 - mean) / variance - 1
        return cls(mean * strength, (1 - mean) * strength)

    @property
    def mean(self) -> Floats:
        return self.a / (self.a + self.b)

    @property
    def variance(self) -> Floats:
        return self.mean * (1 - self.mean) / (self.a + self.b + 1)

    def interval(self, level: float = DEFAULT_LEVEL) -> tuple[Floats, Floats]:
        """The equal-tailed interval, stretched to the mean where that lies outside it.

        For a very rare target, nearly all the probability can lie far below the mean.
        """
        low, high = (betaincinv(self.a, self.b, tail) for tail in tails(level))
        return np.minimum(low, self.mean), np.maximum(high, self.mean)

    def density(self, x: ArrayLike) -> Floats:
        chance = np.asarray(x, dtype=float)
        kernel = xlogy(self.a - 1, chance) + xlog1py(self.b - 1, -chance)
        return np.asarray(np.exp(kernel - betaln(self.a, self.b)))

    def updated(self, found: ArrayLike, surveys: ArrayLike) -> Beta:
        """The posterior, once `found` of `surveys` have found the target."""
        hits, misses = hits_and_misses(found, surveys)
        return Beta(self.a + hits, self.b + misses)


UNIFORM = Beta(1, 1)


def hits_and_misses(found: ArrayLike, surveys: ArrayLike) -> tuple[Floats, Floats]:
    hits = np.asarray(found, dtype=float)
    misses = np.asarray(surveys, dtype=float) - hits
    if not (np.all(hits >= 0) and np.all(misses >= 0)):
        raise ValueError("the number found must lie between 0 and the number of surveys")
    return hits, misses


def pooled_prior(found: ArrayLike, surveys: ArrayLike) -> Beta:
    """The whole pool's posterior, from its totals."""
    return UNIFORM.updated(found, surveys)


def scaled_prior(found: ArrayLike, surveys: ArrayLike) -> Beta:
    """The pooled mean at a variance of 0.01, or as near as a chance close to 0 or 1 allows."""
    mean = pooled_prior(found, surveys).mean
    strength = np.maximum(mean * (1 - mean) / SCALED_VARIANCE - 1, LEAST_SCALED_STRENGTH)
    return Beta(mean * strength, (1 - mean) * strength)


def age_weights(age_days: ArrayLike) -> Floats:
    """A survey's weight halves with each year of age, down to a tenth."""
    years = np.maximum(np.asarray(age_days, dtype=float), 0) / DAYS_PER_YEAR
    return np.asarray(np.maximum(np.exp2(-years), LEAST_AGE_WEIGHT))


@dataclass(frozen=True)
class Evidence:
    """Surveys that looked for a target and that found it, plain and aged: each sites × targets."""

    found: Floats
    surveys: Floats
    weighted_found: Floats
    weighted_surveys: Floats


def gather(site: Ints, day: Ints, found: ArrayLike, surveys: ArrayLike, sites: int) -> Evidence:
    """Add up rows × targets by site, which is numbered from 0.

    A row is a survey (`surveys` is 1, or 0 for a target that it did not look for) or a tally.
    Ages run from the latest row that looked for the target, so no target moves another.
    """
    hits, misses = hits_and_misses(found, surveys)
    looked = hits + misses
    targets = looked.shape[1]
    days = np.asarray(day, dtype=float)[:, None]
    latest = np.where(looked > 0, days, -np.inf).max(axis=0, initial=-np.inf)
    weights = age_weights(latest - days)
    cell = (np.asarray(site, dtype=np.int64)[:, None] * targets + np.arange(targets)).ravel()

    def by_site(values: Floats) -> Floats:
        sums = np.bincount(cell, values.ravel(), sites * targets)
        return np.asarray(sums, dtype=float).reshape(sites, targets)

    return Evidence(
        by_site(hits), by_site(looked), by_site(hits * weights), by_site(looked * weights)
    )
