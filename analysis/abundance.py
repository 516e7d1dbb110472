"""Abundance: the rate λ of particles per unit of exposure (area, mass or length of beach)."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from mpstore.analysis.types import DEFAULT_LEVEL, Floats, Interval, tails


@dataclass(frozen=True)
class Samples:
    counts: ArrayLike
    exposures: ArrayLike


class RatePosterior(ABC):
    @abstractmethod
    def quantiles(self, probabilities: ArrayLike) -> Floats: ...

    @abstractmethod
    def density(self, rates: ArrayLike) -> Floats: ...

    def interval(self, level: float = DEFAULT_LEVEL) -> Interval:
        lower, upper = tails(level)
        return Interval(*self.quantiles([lower, 0.5, upper]).tolist())


@dataclass(frozen=True)
class PoissonPosterior(RatePosterior):
    shape: float
    rate: float

    def quantiles(self, probabilities: ArrayLike) -> Floats:
        return np.asarray(special.gammaincinv(self.shape, np.asarray(probabilities)) / self.rate)

    def density(self, rates: ArrayLike) -> Floats:
        return poisson_prior_density(rates, self.shape, self.rate)


@dataclass(frozen=True, eq=False)
class PatchyPosterior(RatePosterior):
    log_rates: Floats
    log_sizes: Floats
    mass: Floats
    patchiness: float

    def quantiles(self, probabilities: ArrayLike) -> Floats:
        mass = self.mass.sum(axis=1)
        below = mass.cumsum() - mass / 2
        return np.asarray(np.exp(np.interp(np.asarray(probabilities), below, self.log_rates)))

    def density(self, rates: ArrayLike) -> Floats:
        at = np.asarray(rates, dtype=float)
        heights = self.mass.sum(axis=1) / (self.log_rates[1] - self.log_rates[0])
        return np.asarray(np.interp(np.log(at), self.log_rates, heights, 0, 0) / at)

    def predictive(self, exposure: float, level: float = DEFAULT_LEVEL) -> Interval:
        k = np.exp(self.log_sizes)
        chance = k / (k + exposure * np.exp(self.log_rates)[:, None])
        ends = []
        for probability in sorted((0.5, *tails(level))):
            low, high = -1, 2**50
            while high - low > 1:
                middle = (low + high) // 2
                enough = (self.mass * special.betainc(k, middle + 1, chance)).sum() >= probability
                low, high = (low, middle) if enough else (middle, high)
            ends.append(float(high))
        return Interval(*ends)


def poisson_posterior(samples: Samples, shape: float = 0.5, rate: float = 0.0) -> PoissonPosterior:
    counts, exposures = np.asarray(samples.counts), np.asarray(samples.exposures)
    return PoissonPosterior(shape + math.fsum(counts), rate + math.fsum(exposures))


def patchy_posterior(samples: Samples, centre: float = 300.0) -> PatchyPosterior:
    counts, exposures = np.asarray(samples.counts), np.asarray(samples.exposures)
    x = np.linspace(-25, 30, 80)
    y = np.linspace(-10, 12, 40)
    for last in (False, False, True):
        k = np.exp(y)
        log_p = -((x[:, None] - math.log(centre)) ** 2) / 18 - (y - math.log(2)) ** 2 / 3.125
        for count, exposure in zip(counts, exposures, strict=True):
            odds = np.exp(x[:, None] - y) * exposure
            log_p += special.gammaln(count + k) - special.gammaln(k)
            log_p += count * np.log(odds) - (count + k) * np.log1p(odds)
        log_p -= log_p.max()
        if not last:
            xs, ys = x[log_p.max(axis=1) > -14], y[log_p.max(axis=0) > -14]
            x = np.linspace(xs[0] - (x[1] - x[0]), xs[-1] + (x[1] - x[0]), 300)
            y = np.linspace(ys[0] - (y[1] - y[0]), ys[-1] + (y[1] - y[0]), 40)
    mass = np.exp(log_p) / np.exp(log_p).sum()
    sizes = mass.sum(axis=0)
    return PatchyPosterior(x, y, mass, math.exp(np.interp(0.5, sizes.cumsum() - sizes / 2, y)))


def patchy_posteriors(
    samples: Sequence[Samples], centres: float | Sequence[float] = 300.0
) -> list[PatchyPosterior]:
    each = np.broadcast_to(centres, len(samples))
    return [patchy_posterior(one, centre) for one, centre in zip(samples, each, strict=True)]


def patchy_prior_density(rates: ArrayLike, centre: float = 300.0) -> Floats:
    at = np.asarray(rates, dtype=float)
    return np.asarray(np.exp(-(np.log(at / centre) ** 2) / 18) / (at * 3 * math.sqrt(2 * math.pi)))


def poisson_prior_density(rates: ArrayLike, shape: float = 0.5, rate: float = 0.0) -> Floats:
    at = np.asarray(rates, dtype=float)
    constant = shape * math.log(rate) - math.lgamma(shape) if rate else 0.0
    return np.asarray(np.exp(special.xlogy(shape - 1, at) - rate * at + constant))


def dispersion_index(samples: Samples) -> float | None:
    counts, exposures = np.asarray(samples.counts), np.asarray(samples.exposures)
    if len(counts) < 2 or not counts.any():
        return None
    expected = exposures * counts.sum() / exposures.sum()
    return float(((counts - expected) ** 2 / expected).sum() / (len(counts) - 1))


def litter_centre(count: float, exposure: float) -> float:
    return 10.0 ** round(math.log10((count + 0.5) / exposure))
