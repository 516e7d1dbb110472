"""Shares of categories, such as polymers, under a Dirichlet prior. Each share is a Beta.

The published model takes the identified particles as independent. Those of one quadrant are not,
so the patchy model keeps its estimate and counts the evidence as fewer particles.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from mpstore.analysis.selection import STRENGTH_MEDIAN, Weighted
from mpstore.analysis.types import DEFAULT_LEVEL, Floats, tails

__all__ = ["JEFFREYS", "LOG_STRENGTH_SD", "STRENGTH_MEDIAN", "Shares", "default_prior", "shares_of"]

JEFFREYS = 0.5
LOG_STRENGTH_SD = 1.25


@dataclass(frozen=True)
class Shares:
    """Each share is Beta(a, b), from evidence worth `seen` of `effective` independent particles."""

    a: Floats
    b: Floats
    seen: Floats
    effective: Floats
    mean: Floats
    """The estimates, which add up to 1. Near 0 and 1 a Beta's own mean can lie further in."""

    def intervals(self, level: float = DEFAULT_LEVEL) -> tuple[Floats, Floats, Floats]:
        """Each share's low, mean and high.

        A category not seen in n particles runs from 0 to the upper limit of Beta(½, n + ½), because
        the Dirichlet's own is too sure; a prior that gives a higher limit keeps it. The lower
        limit of a category beside which nothing was seen mirrors that. An interval that a very
        lopsided Beta would leave to one side of its mean is stretched to reach it.
        """
        lower, upper = tails(level)
        low, high = (special.betaincinv(self.a, self.b, end) for end in (lower, upper))
        undetected = special.betaincinv(JEFFREYS, self.effective + JEFFREYS, upper)
        # Part of a particle must not give a lower limit than none does.
        high = np.where(self.seen < 1, np.fmax(high, undetected), high)
        dominant = (self.effective - self.seen < 1) & (self.b > 0)
        low = np.where(dominant, np.fmin(low, 1 - undetected), low)
        low = np.where(self.seen == 0, 0.0, low)
        # fmin and fmax also pass over the NaN limits of a lone category, whose share is 1.
        return np.fmin(low, self.mean), self.mean, np.fmax(high, self.mean)

    def density(self, category: int, values: ArrayLike) -> Floats:
        """At shares strictly between 0 and 1."""
        at, a, b = np.asarray(values, dtype=float), self.a[category], self.b[category]
        kernel = special.xlogy(a - 1, at) + special.xlog1py(b - 1, -at)
        return np.asarray(np.exp(kernel - special.betaln(a, b)))


def default_prior(
    categories: Sequence[str], not_plastic: str = "NPP", weight: float = 1.0
) -> Floats:
    """Half of the weight on what is not plastic, and half spread over the plastics.

    Where the categories hold only one of the two kinds, that kind takes the whole weight.
    """
    plastic = np.array([category != not_plastic for category in categories])
    parts = np.where(plastic, 1.0, max(int(plastic.sum()), 1))
    return np.asarray(weight * parts / parts.sum())


def shares_of(particles: Weighted, prior: Floats, *, patchy: bool) -> Shares:
    """The shares among all the beach's particles. Shapes never identified have only the prior."""
    pooled, weight = particles.by_quadrant.sum(axis=0), prior.sum()
    mean = (particles.worth * pooled + prior) / (particles.worth + weight)
    # A Beta's variance is mean × (1 − mean) × its spread, which is 1 ÷ (a + b + 1).
    spread = np.full(len(prior), 1 / (1 / particles.sum_of_squares + weight + 1))
    if patchy and particles.has_quadrants:
        strengths, probabilities = _strengths(particles.tallies)
        squares = float((particles.by_quadrant.sum(axis=1) ** 2).sum())
        shared = max(squares - particles.sum_of_squares, 0) + particles.borrowing
        effective = 1 / (particles.sum_of_squares + shared / (1 + strengths))
        spread = 1 / (effective + weight + 1) @ probabilities
    unknown = particles.unidentified_part
    mean = (1 - unknown) * mean + unknown * prior / weight
    spread = np.maximum(spread, (1 - unknown) ** 2 * spread + unknown**2 / (weight + 1))
    total = 1 / spread - 1
    effective = (total - weight).clip(min=1e-9)
    # Counting the evidence as fewer particles must not thin out the prior too, or a Beta near 0 or
    # 1 is all but certain. Confirmed abundance uses these Betas, so it gets the same limits.
    least_a, least_b = np.minimum([prior, weight - prior], JEFFREYS)
    a = (total * mean).clip(least_a, total - least_b)
    return Shares(a, (total - a).clip(min=0), pooled * effective, effective, mean)


def _strengths(tallies: Floats) -> tuple[Floats, Floats]:
    """Values of s, and values × categories of their probability given the quadrants' tallies."""
    tallies = tallies[tallies.any(axis=1)]
    # Close enough together for the posterior, whose deviation is about 1.4 ÷ √quadrants.
    steps = 20 + int(6 * math.sqrt(len(tallies)))
    scores = np.arange(steps + 1) * (10 / steps) - 5
    strengths = STRENGTH_MEDIAN * np.exp(LOG_STRENGTH_SD * scores)
    log_posterior = (-(scores[:, None] ** 2) / 2).repeat(tallies.shape[1], axis=1)
    sizes = tallies.sum(axis=1, keepdims=True)
    if len(tallies) > 1:
        mean = tallies.sum(axis=0) / sizes.sum()
        mixed = (mean > 0) & (mean < 1 - 1e-9)
        a, b = (strengths[:, None, None] * part for part in (mean[mixed], 1 - mean[mixed]))
        found = tallies[:, mixed]
        fit = special.betaln(a + found, b + (sizes - found).clip(min=0)) - special.betaln(a, b)
        # A quadrant agrees with the mean as far as it makes the mean, and so far it says nothing.
        log_posterior[:, mixed] += (fit * (1 - sizes / sizes.sum())).sum(axis=1)
    posterior = np.exp(log_posterior - log_posterior.max(axis=0))
    return strengths, posterior / posterior.sum(axis=0)
