"""Abundance: the rate λ of particles per unit of exposure (area, mass or length of beach)."""

import bisect
import functools
import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from mpstore.analysis._grid import Axis, Fitted, Grid, Marginal, locate, margin, nodes
from mpstore.analysis._patchy import LOG_RATE_SD, SampleBatch, batches, prior_centres
from mpstore.analysis._tables import positions, tabulate
from mpstore.analysis.types import DEFAULT_LEVEL, Floats, Interval, low_middle_high, tails

_SIZE_AND_RATE = (Axis(coarse=11, fine=19), Axis(coarse=13, fine=25))
_TINY = float(np.finfo(float).tiny)


@dataclass(frozen=True, init=False, eq=False, slots=True)
class Samples:
    """Counts, each with its exposure: an area, a mass or a length, times the fraction counted."""

    counts: Floats
    exposures: Floats

    def __init__(self, counts: ArrayLike, exposures: ArrayLike) -> None:
        found, searched = np.array(counts, dtype=float), np.array(exposures, dtype=float)
        if found.ndim != 1 or found.shape != searched.shape or not found.size:
            raise ValueError("there must be at least one count, and one exposure for each")
        if not (
            found.min() >= 0 and searched.min() > 0 and math.isfinite((found + searched).max())
        ):
            raise ValueError("counts must be 0 or more, exposures above 0, and both finite")
        object.__setattr__(self, "counts", found)
        object.__setattr__(self, "exposures", searched)

    @property
    def prior_centre(self) -> float:
        """The median of the patchy model's prior for their rate."""
        return float(prior_centres(self.counts.sum(), self.exposures.sum(), self.exposures.max()))


class RatePosterior(ABC):
    """What is known of a rate."""

    __slots__ = ()

    @property
    def probability_positive(self) -> float:
        """Below 1 only for a rate that has had its blanks taken off."""
        return 1.0

    def quantiles(self, probabilities: ArrayLike) -> Floats:
        """The rates that λ lies below with these probabilities."""
        return self.at_scores(special.ndtri(np.asarray(probabilities, dtype=float)))

    @abstractmethod
    def at_scores(self, scores: Floats) -> Floats:
        """The quantiles at these normal scores."""

    @abstractmethod
    def density(self, rates: ArrayLike) -> Floats:
        """The density per unit of rate, not of its logarithm."""

    def interval(self, level: float = DEFAULT_LEVEL) -> Interval:
        """The median, between the ends of the equal-tailed interval."""
        return Interval(*self.quantiles(low_middle_high(level)).tolist())


@dataclass(frozen=True, slots=True)
class PoissonPosterior(RatePosterior):
    """Gamma(shape, rate), whose mean is shape ÷ rate."""

    shape: float
    rate: float

    def at_scores(self, scores: Floats) -> Floats:
        return np.asarray(special.gammaincinv(self.shape, special.ndtr(scores)) / self.rate)

    def density(self, rates: ArrayLike) -> Floats:
        return poisson_prior_density(rates, self.shape, self.rate)


@dataclass(frozen=True, eq=False, slots=True)
class TabulatedPosterior(RatePosterior):
    """A posterior found by integration, kept as a table of log λ."""

    log_rate: Marginal

    def at_scores(self, scores: Floats) -> Floats:
        return np.asarray(np.exp(np.interp(scores, self.log_rate.scores, self.log_rate.values)))

    def density(self, rates: ArrayLike) -> Floats:
        at = np.maximum(rates, _TINY)
        values, scores = self.log_rate.values, self.log_rate.scores
        score = np.interp(np.log(at), values, scores)
        slope = np.interp(np.log(at), values, np.gradient(scores, values), left=0, right=0)
        return np.asarray(_normal(score) * slope / at)


@dataclass(frozen=True, eq=False, slots=True)
class PatchyPosterior(TabulatedPosterior):
    """λ where counts are negative binomial. `patchiness` is the median of their size k."""

    patchiness: float
    samples: Samples

    def predictive(self, exposure: float, level: float = DEFAULT_LEVEL) -> Interval:
        """The count in a new sample. Counts are whole, so it holds at least `level` of them."""
        # The joint grid is too large to keep with every posterior, and is seldom needed.
        ((_, fitted),) = _fit([self.samples])
        log_sizes = nodes(fitted.windows[:, 0], fitted.mass.shape[1]).at.T
        log_rates = nodes(fitted.windows[:, 1], fitted.mass.shape[2]).at
        mass = fitted.mass[0] / fitted.mass.sum()
        matters = mass > 1e-8
        mass, sizes = mass[matters], np.exp(np.broadcast_to(log_sizes, mass.shape)[matters])
        chances = special.expit(log_sizes - log_rates - math.log(exposure))[matters]

        @functools.cache
        def at_most(count: int) -> float:
            return float(mass @ special.betainc(sizes, count + 1.0, chances) / mass.sum())

        lower, upper = tails(level)
        beyond = 1
        while at_most(beyond) < upper and beyond < 2**60:
            beyond *= 8
        counts = range(beyond)
        return Interval(
            *(float(bisect.bisect_left(counts, p, key=at_most)) for p in (lower, 0.5, upper))
        )


def poisson_posterior(samples: Samples, shape: float = 0.5, rate: float = 0.0) -> PoissonPosterior:
    """The published model: Poisson counts, and a Gamma(shape, rate) prior."""
    return PoissonPosterior(
        shape + math.fsum(samples.counts.tolist()), rate + math.fsum(samples.exposures.tolist())
    )


def patchy_posteriors(samples: Sequence[Samples]) -> list[PatchyPosterior]:
    """One posterior for each set of samples; far quicker than fitting them one by one.

    A count is negative binomial, with mean μ = λ × exposure and variance μ + μ²/k. The priors are
    log λ ~ Normal(log prior_centre, 3²) and log k ~ Normal(log 2, 1.25²).
    """
    posteriors = {}
    for batch, fitted in _fit(samples):
        middle = positions(tabulate(margin(fitted.mass, 0)), np.zeros(1))
        sizes = np.exp(locate(fitted.windows[:, 0], middle)).ravel().tolist()
        members = batch.members[fitted.rows].tolist()
        for member, log_rate, size in zip(members, fitted.marginals(), sizes, strict=True):
            posteriors[member] = PatchyPosterior(log_rate, size, samples[member])
    return [posteriors[member] for member in range(len(samples))]


def patchy_posterior(samples: Samples) -> PatchyPosterior:
    """The posterior of one set of samples; see `patchy_posteriors`."""
    return patchy_posteriors([samples])[0]


def patchy_prior_density(rates: ArrayLike, centre: float) -> Floats:
    """The log-normal prior, per unit of rate."""
    at = np.maximum(rates, _TINY)
    return np.asarray(_normal((np.log(at) - math.log(centre)) / LOG_RATE_SD) / LOG_RATE_SD / at)


def poisson_prior_density(rates: ArrayLike, shape: float = 0.5, rate: float = 0.0) -> Floats:
    """The density of Gamma(shape, rate). With rate 0 it has no total, so only its form counts."""
    at = np.maximum(rates, _TINY)
    constant = shape * math.log(rate) - math.lgamma(shape) if rate else 0.0
    return np.asarray(np.exp((shape - 1) * np.log(at) - rate * at + constant))


def dispersion_index(samples: Samples) -> float | None:
    """Variance ÷ mean, which is near 1 on an even beach; None without two samples and a find.

    It is Pearson's χ² per degree of freedom, so the exposures need not be equal.
    """
    counts, exposures = samples.counts, samples.exposures
    found = math.fsum(counts.tolist())
    if len(counts) < 2 or not found:
        return None
    expected = exposures * (found / math.fsum(exposures.tolist()))
    return math.fsum(((counts - expected) ** 2 / expected).tolist()) / (len(counts) - 1)


def _fit(samples: Sequence[Samples]) -> Iterator[tuple[SampleBatch, Fitted]]:
    for batch in batches([each.counts for each in samples], [each.exposures for each in samples]):
        for fitted in Grid(batch.mass, _SIZE_AND_RATE, batch.most_cells).fit(batch.windows()):
            yield batch, fitted


def _normal(scores: Floats) -> Floats:
    return np.exp(-(scores**2) / 2) / math.sqrt(2 * math.pi)
