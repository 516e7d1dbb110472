"""The records that a design would bring from a supposed beach, and the posteriors they give."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import gammaincinv

from mpstore.analysis.abundance import RatePosterior, Samples, patchy_posterior, poisson_posterior
from mpstore.analysis.composition import Shares, default_prior, shares_of
from mpstore.analysis.design import DesignProblem
from mpstore.analysis.selection import Weighted
from mpstore.analysis.types import Floats
from mpstore.errors import Refusal
from mpstore.planning.settings import Limits, checked
from mpstore.records import polymers

_SHARE = Limits(0, 100, "a percentage or a fraction")


@dataclass(frozen=True, eq=False)
class Supposed:
    """One design's typical outcome. The arrays follow `polymers.CATEGORIES`."""

    quadrants: int
    fraction: float
    particles: int
    identified: int
    true_per_m2: float
    samples: Samples
    abundance: RatePosterior
    gamma_prior: tuple[float, float] | None
    """The shape and rate of abundance's prior under `poisson`; None under `patchy`."""
    true_shares: Floats
    shares: Shares


def supposed_outcome(
    problem: DesignProblem, quadrants: int, per_m2: float, shares: Mapping[str, float]
) -> Supposed:
    """Under `poisson` the priors are the paper's; under `patchy` they are those of the store."""
    beach, weight = problem.beach, problem.aims.polymer_weight
    particles = math.floor(per_m2 * problem.exposure * quadrants * (1 + 1e-12))
    identified = problem.to_identify(quadrants, particles)
    samples = Samples(
        _typical_counts(particles, quadrants, beach.patchiness), [problem.exposure] * quadrants
    )
    abundance: RatePosterior
    if math.isinf(beach.patchiness):
        gamma_prior = (beach.shape, beach.shape / beach.mean)
        abundance = poisson_posterior(samples, *gamma_prior)
        in_paper = np.array(polymers.CATEGORIES) != polymers.OTHER
        polymer_prior = weight * in_paper / in_paper.sum()
    else:
        gamma_prior, abundance = None, patchy_posterior(samples)
        polymer_prior = default_prior(polymers.CATEGORIES, polymers.NOT_PLASTIC, weight)
    true_shares = _true_shares(shares)
    return Supposed(
        quadrants,
        problem.fraction,
        particles,
        identified,
        per_m2,
        samples,
        abundance,
        gamma_prior,
        true_shares,
        shares_of(_drawn(samples, identified, true_shares), polymer_prior, patchy=not gamma_prior),
    )


def _drawn(samples: Samples, identified: int, true_shares: Floats) -> Weighted:
    """Particles drawn at random from all the quadrants, in just the true shares."""
    return Weighted(
        worth=identified if true_shares.any() else 0,
        by_quadrant=np.outer(samples.counts / max(samples.counts.sum(), 1), true_shares),
        sum_of_squares=1 / max(identified, 1e-9),
        tallies=np.zeros((0, len(true_shares))),
        unidentified_part=0,
        has_quadrants=True,
    )


def _typical_counts(total: int, quadrants: int, patchiness: float) -> Floats:
    """The total, spread as unevenly as on such a beach. Equal counts would look too sure."""
    shape = 1 / (1 / patchiness + quadrants / max(total, 1))
    running = gammaincinv(shape, (np.arange(quadrants) + 0.5) / quadrants).cumsum() + 1e-300
    return np.asarray(np.diff(np.rint(total * running / running[-1]), prepend=0))


def _true_shares(stated: Mapping[str, float]) -> Floats:
    shares = np.zeros(len(polymers.CATEGORIES))
    for name, share in stated.items():
        polymer = polymers.recognise(name)
        if polymer not in polymers.CATEGORIES:
            raise Refusal(f'"{name}" is not a polymer. Use {", ".join(polymers.CATEGORIES)}.')
        shares[polymers.CATEGORIES.index(polymer)] += checked("share", share, _SHARE)
    total = float(shares.sum())
    if stated and not any(math.isclose(total, whole, rel_tol=0.025) for whole in (1, 100)):
        raise Refusal(
            f"The shares add up to {total:g}. Make them add up to 100 or to 1, giving the rest "
            "to OTHER."
        )
    return shares / (total or 1)
