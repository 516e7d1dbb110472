"""Polymer shares: multinomial tallies under a Dirichlet prior, so that each share is a Beta."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from mpstore.analysis.types import DEFAULT_LEVEL, Floats, tails

JEFFREYS = 0.5


def default_prior(
    categories: Sequence[str], not_plastic: str = "NPP", weight: float = 1.0
) -> Floats:
    """Half of the weight on what is not plastic, and half spread over the plastics.

    Where the categories hold only one of the two kinds, that kind takes the whole weight.
    """
    plastic = np.array([category != not_plastic for category in categories])
    parts = np.where(plastic, 1.0, max(plastic.sum(), 1))
    return np.asarray(weight * parts / parts.sum())


def weighted_tallies(tallies: ArrayLike, counts: ArrayLike) -> Floats:
    """Pool quadrants × categories, each particle standing for its quadrant's count ÷ identified.

    The result sums to the effective number of particles, which is the actual number where every
    quadrant had the same fraction identified.
    """
    table = np.asarray(tallies, dtype=float)
    identified = table.sum(axis=1)
    stands_for = np.divide(counts, identified, out=np.zeros(len(table)), where=identified > 0)
    squares = identified @ stands_for**2
    if squares == 0:
        return np.zeros(table.shape[1])
    return np.asarray(stands_for @ table * (identified @ stands_for) / squares)


def share_parameters(tallies: ArrayLike, prior: ArrayLike) -> tuple[Floats, Floats]:
    """The a and b of each share's Beta posterior. Categories run along the last axis."""
    a = np.add(tallies, prior, dtype=float)
    return a, a.sum(axis=-1, keepdims=True) - a


def shares(
    tallies: ArrayLike, prior: ArrayLike, level: float = DEFAULT_LEVEL
) -> tuple[Floats, Floats, Floats]:
    """Each share's low, mean and high. Categories run along the last axis.

    A category not seen in n particles runs from 0 to the upper limit of Beta(½, n + ½), because
    the Dirichlet's own is too sure; a prior that gives a higher limit keeps it. An interval that
    a very lopsided Beta would leave to one side of its mean is stretched to reach it.
    """
    lower, upper = tails(level)
    seen = np.asarray(tallies, dtype=float)
    a, b = share_parameters(seen, prior)
    mean = a / (a + b)
    low, high = special.betaincinv(a, b, lower), special.betaincinv(a, b, upper)
    undetected = special.betaincinv(JEFFREYS, seen.sum(axis=-1, keepdims=True) + JEFFREYS, upper)
    # Weighting can leave part of a particle, which must not give a lower limit than none does.
    high = np.where(seen < 1, np.fmax(high, undetected), high)
    low = np.where(seen == 0, 0.0, low)
    # fmin and fmax also pass over the NaN limits of a lone category, whose share is 1.
    return np.fmin(low, mean), mean, np.fmax(high, mean)


def share_density(values: ArrayLike, a: ArrayLike, b: ArrayLike) -> Floats:
    """The density of Beta(a, b) at shares strictly between 0 and 1; see `share_parameters`."""
    at, first, second = (np.asarray(each, dtype=float) for each in (values, a, b))
    kernel = special.xlogy(first - 1, at) + special.xlog1py(second - 1, -at)
    return np.asarray(np.exp(kernel - special.betaln(first, second)))
