"""Shares of categories, such as polymers, under a Dirichlet prior. Each share is a Beta.

The published model takes the identified particles as independent. Those of one quadrant are not,
so the patchy model keeps its estimate and counts the evidence as fewer particles.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from mpstore.analysis.batches import in_stacks
from mpstore.analysis.selection import STRENGTH_MEDIAN, Weighted
from mpstore.analysis.types import DEFAULT_LEVEL, Bools, Floats, tails

__all__ = [
    "JEFFREYS",
    "LOG_STRENGTH_SD",
    "STRENGTH_MEDIAN",
    "Shares",
    "default_prior",
    "shares_of",
    "shares_of_all",
]

JEFFREYS = 0.5
LOG_STRENGTH_SD = 1.25
_FEWEST_STEPS = 20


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
    return shares_of_all([particles], [prior], [patchy])[0]


def shares_of_all(
    visits: Sequence[Weighted], priors: Sequence[Floats], patchy: Sequence[bool]
) -> list[Shares]:
    """As `shares_of` for each, and far quicker."""
    keys = [
        (one.tallies.shape, wanted and one.has_quadrants)
        for one, wanted in zip(visits, patchy, strict=True)
    ]

    def of_alike(places: list[int]) -> Iterator[Shares]:
        prior = np.array([priors[n] for n in places])
        return _shares([visits[n] for n in places], prior, patchy=keys[places[0]][1])

    return in_stacks(keys, lambda n: _FEWEST_STEPS * visits[n].tallies.size, of_alike)


def _shares(visits: Sequence[Weighted], prior: Floats, *, patchy: bool) -> Iterator[Shares]:
    """The arrays are visits × categories."""
    by_quadrant = np.array([one.by_quadrant for one in visits])
    worth, sum_of_squares, borrowing, unknown = np.array(
        [(one.worth, one.sum_of_squares, one.borrowing, one.unidentified_part) for one in visits]
    ).T[..., None]
    pooled, weight = by_quadrant.sum(axis=1), prior.sum(axis=1, keepdims=True)
    mean = (worth * pooled + prior) / (worth + weight)
    # A Beta's variance is mean × (1 − mean) × its spread, which is 1 ÷ (a + b + 1).
    spread = np.ones_like(prior) / (1 / sum_of_squares + weight + 1)
    if patchy:
        squares = (by_quadrant.sum(axis=2) ** 2).sum(axis=1, keepdims=True)
        shared = (squares - sum_of_squares).clip(min=0) + borrowing
        for some, strengths, probabilities in _strengths(np.array([v.tallies for v in visits])):
            effective = 1 / (sum_of_squares[some] + shared[some] / (1 + strengths))
            spread[some] = np.einsum(
                "vcs,vs->vc", probabilities, 1 / (effective + weight[some] + 1)
            )
    mean = (1 - unknown) * mean + unknown * prior / weight
    spread = np.maximum(spread, (1 - unknown) ** 2 * spread + unknown**2 / (weight + 1))
    total = 1 / spread - 1
    effective = (total - weight).clip(min=1e-9)
    # Counting the evidence as fewer particles must not thin out the prior too, or a Beta near 0 or
    # 1 is all but certain. Confirmed abundance uses these Betas, so it gets the same limits.
    least_a, least_b = np.minimum([prior, weight - prior], JEFFREYS)
    a = (total * mean).clip(least_a, total - least_b)
    return map(Shares, a, (total - a).clip(min=0), pooled * effective, effective, mean, strict=True)


def _strengths(tallies: Floats) -> Iterator[tuple[Bools, Floats, Floats]]:
    """Some visits, values of s, and visits × categories × their probability given the tallies."""
    # Close enough together for the posterior, whose deviation is about 1.4 ÷ √quadrants.
    steps = _FEWEST_STEPS + (6 * np.sqrt(tallies.any(axis=2).sum(axis=1))).astype(int)
    for number in set(steps.tolist()):
        scores = np.arange(number + 1) * (10 / number) - 5
        strengths = STRENGTH_MEDIAN * np.exp(LOG_STRENGTH_SD * scores)
        log_posterior = _log_likelihood(tallies[steps == number], strengths) - scores**2 / 2
        yield steps == number, strengths, special.softmax(log_posterior, axis=2)


def _log_likelihood(tallies: Floats, strengths: Floats) -> Floats:
    """Visits × categories × strengths, but for a constant."""
    sizes = tallies.sum(axis=2)
    whole = sizes.sum(axis=1, keepdims=True).clip(min=1e-300)
    mean = tallies.sum(axis=1) / whole
    # A quadrant agrees with the mean as far as it makes the mean, and so far it says nothing.
    # Nor does one particle alone, which is as likely at every strength.
    say = (1 - sizes / whole) * (sizes > 1 + 1e-9)
    visit, category = np.nonzero((mean > 0) & (mean < 1 - 1e-9) & say.any(axis=1, keepdims=True))
    a, b = (np.outer(part[visit, category], strengths) for part in (mean, 1 - mean))
    pair, quadrant = np.nonzero(say[visit])
    cell = visit[pair], quadrant
    found = tallies[*cell, category[pair], None]
    fit = special.betaln(a[pair] + found, b[pair] + (sizes[*cell, None] - found).clip(min=0))
    fit = (fit - special.betaln(a, b)[pair]) * say[*cell, None]
    result = np.zeros((*mean.shape, len(strengths)))
    result[visit, category] = np.add.reduceat(fit, np.flatnonzero(np.diff(pair, prepend=-1)))
    return result
