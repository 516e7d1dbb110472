"""The `learned` prior: each site borrows from its pool as far as the pool's sites are alike.

A posterior is a mixture over the pool's mean and strength. It is returned as the Beta with the
mixture's mean and variance.
"""

import numpy as np

from mpstore.analysis.batches import batches
from mpstore.analysis.encounter import Beta, Evidence
from mpstore.analysis.pool import SharedBeta, fit_pool
from mpstore.analysis.types import Bools, Floats


def learned_prior(evidence: Evidence) -> Beta:
    """For each target, the pool's prediction for a new site."""
    return _new_site(fit_pool(evidence))


def learned_posteriors(evidence: Evidence, of: Evidence | None = None) -> Beta:
    """Sites × targets. A site without surveys gets the pool's prediction.

    With `of`, the result is for those places instead. They lie outside the pool and do not move
    it: its prediction is their prior.
    """
    if of is not None:
        return learned_prior(evidence).updated(of.weighted_found, of.weighted_surveys)
    pool = fit_pool(evidence)
    found, surveys = evidence.weighted_found, evidence.weighted_surveys
    mean, variance = np.empty((2, *found.shape))
    for some in batches(len(found), pool.strength.size):
        mean[some], variance[some] = site_moments(pool, found[some], surveys[some])
    return Beta.with_moments(mean, variance)


def learned_regions(evidence: Evidence, members: Bools) -> Beta:
    """Regions × targets, where `members` (regions × sites) says which sites each region holds.

    A region's chance is that of one of its surveys: the average of its sites' chances, weighted
    by their aged surveys. Each survey counts once, and what the sites borrow from the pool is
    one doubt that they share, which does not average away. So a region of one site equals that
    site, and a region without surveys gets the pool's prediction.
    """
    whole = fit_pool(evidence)
    inside = np.asarray(members, dtype=float)
    totals = inside @ evidence.weighted_surveys
    prior = _new_site(whole)
    mean, variance = (np.tile(part, (len(inside), 1)) for part in (prior.mean, prior.variance))
    for target, total in enumerate(totals.T):
        pool = SharedBeta(*(part[target] for part in whole))
        surveys = evidence.weighted_surveys[:, target, None]
        centre, own, borrowed = _given_strength(
            pool, evidence.weighted_found[:, target, None], surveys
        )
        surveyed = total > 0
        size = total[surveyed, None]
        mean[surveyed, target], variance[surveyed, target] = _mixed(
            pool,
            (inside @ (surveys * centre))[surveyed] / size,
            (inside @ (surveys**2 * own))[surveyed] / size**2,
            (inside @ (surveys * borrowed))[surveyed] / size,
        )
    return Beta.with_moments(mean, variance)


def site_moments(pool: SharedBeta, found: Floats, surveys: Floats) -> tuple[Floats, Floats]:
    """The mean and variance of the chance at sites of the pool, from their aged tallies."""
    return _mixed(pool, *_given_strength(pool, found[..., None], surveys[..., None]))


def _new_site(pool: SharedBeta) -> Beta:
    nothing = np.zeros(len(pool.strength))
    return Beta.with_moments(*site_moments(pool, nothing, nothing))


def _given_strength(
    pool: SharedBeta, found: Floats, surveys: Floats
) -> tuple[Floats, Floats, Floats]:
    """A site's expected chance, its variance were the pool's mean known, and that mean's weight."""
    size = pool.strength + surveys
    borrowed = pool.strength / size
    centre = borrowed * pool.mean + found / size
    own = (centre * (1 - centre) - borrowed**2 * pool.mean_variance) / (size + 1)
    return centre, own, borrowed


def _mixed(
    pool: SharedBeta, centre: Floats, own: Floats, borrowed: Floats
) -> tuple[Floats, Floats]:
    mean = (pool.probability * centre).sum(axis=-1)
    spread = own + borrowed**2 * pool.mean_variance + (centre - mean[..., None]) ** 2
    return mean, (pool.probability * spread).sum(axis=-1)
