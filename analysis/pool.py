"""What a pool's surveys say of the Beta distribution that its sites' chances share.

That Beta has a mean, uniform a priori, and a strength a + b, log-normal a priori. Both are
integrated on grids that follow the posterior, which may be narrow or lie close to 0 or 1.
Each target has grids of its own, so none moves another.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.polynomial import chebyshev
from scipy.special import digamma, expit, gammaln, logsumexp, softmax

from mpstore.analysis.batches import batches
from mpstore.analysis.encounter import Beta, Evidence, hits_and_misses
from mpstore.analysis.types import Floats

LOG_STRENGTH_CENTRE = np.log(5.0)
LOG_STRENGTH_SD = 1.5

_STRENGTH_NODES = 16
_LOG_STRENGTH_RANGE = (-12.0, 15.0)
_SEARCH_NODES = 12
_SEARCH_ROUNDS = 3
_NEGLIGIBLE = 11.0  # a log density this far below the peak

# Standard deviations from the peak of the mean's logit. The steps widen outwards, because
# the tail is only exponential for a target that is never or always found.
_STEPS = np.linspace(-2.1, 2.1, 19)
_OFFSETS = 3 * np.sinh(_STEPS)
_LOG_WIDTHS = np.log(3 * np.cosh(_STEPS) * (_STEPS[1] - _STEPS[0]))
_NEWTON_ROUNDS = 2
_NUDGE = 0.01
_CONDENSED_DIGITS = 7  # decimal places of a log likelihood


class SharedBeta(NamedTuple):
    """The posterior of the shared Beta: each array is targets × strengths."""

    strength: Floats
    probability: Floats
    mean: Floats  # the expected mean, given that strength
    mean_variance: Floats


def fit_pool(evidence: Evidence) -> SharedBeta:
    """Learn the strength from the plain tallies, and the mean given it from the aged ones.

    Aged tallies would make the sites look more alike than they are, and the intervals too narrow.
    """
    sites, targets = evidence.found.shape
    pool = SharedBeta(*np.empty((4, targets, _STRENGTH_NODES)))
    for some in _target_batches(sites, targets):
        strength, _, log_mass = _joint(evidence.found[:, some], evidence.surveys[:, some])
        aged = _TallyLikelihood(
            evidence.weighted_found[:, some], evidence.weighted_surveys[:, some]
        )
        means, log_mean_mass = aged.means(strength)
        share = softmax(log_mean_mass, axis=-1)
        mean = (share * means).sum(axis=-1)
        pool.strength[some] = strength
        pool.probability[some] = softmax(log_mass, axis=(1, 2)).sum(axis=-1)
        pool.mean[some] = mean
        pool.mean_variance[some] = (share * (means - mean[..., None]) ** 2).sum(axis=-1)
    return pool


def log_evidence(found: Floats, surveys: Floats) -> Floats:
    """For each target, the log probability of all the sites' outcomes, in the order they came."""
    result = np.empty(found.shape[1])
    for some in _target_batches(*found.shape):
        result[some] = logsumexp(_joint(found[:, some], surveys[:, some])[2], axis=(1, 2))
    return result


def shared_betas(found: Floats, surveys: Floats) -> tuple[Beta, Floats]:
    """From one target's plain tallies, the grid of Betas and each one's posterior probability."""
    strength, mean, log_mass = _joint(found[:, None], surveys[:, None])
    a, b = (strength[..., None] * share for share in (mean, 1 - mean))
    return Beta(a.ravel(), b.ravel()), softmax(log_mass.ravel())


def _target_batches(sites: int, targets: int) -> list[slice]:
    return list(batches(targets, (sites + 1) * _STRENGTH_NODES * len(_OFFSETS) // 4))


def _joint(found: Floats, surveys: Floats) -> tuple[Floats, Floats, Floats]:
    """Strengths over the posterior's bulk, means for each, and the log mass at each mean."""
    tallies, totals = _TallyLikelihood(found, surveys), _Counts(surveys)

    def log_rest(log_strength: Floats) -> Floats:
        z = (log_strength - LOG_STRENGTH_CENTRE) / LOG_STRENGTH_SD
        log_prior = -(z**2) / 2 - np.log(LOG_STRENGTH_SD * np.sqrt(2 * np.pi))
        return np.asarray(log_prior - totals.rise(gammaln, np.exp(log_strength)))

    target = np.arange(found.shape[1])
    low, high = (np.full(len(target), end) for end in _LOG_STRENGTH_RANGE)
    for _ in range(_SEARCH_ROUNDS):
        grid = np.linspace(low, high, _SEARCH_NODES, axis=-1)
        logit, spread = tallies.peak(np.exp(grid))
        # Laplace's approximation is enough to see where the bulk lies.
        height = tallies.log_density(np.exp(grid), logit) + np.log(spread) + log_rest(grid)
        bulk = height > height.max(axis=-1, keepdims=True) - _NEGLIGIBLE
        low = grid[target, np.maximum(bulk.argmax(axis=-1) - 1, 0)]
        high = grid[target, -np.maximum(bulk[:, ::-1].argmax(axis=-1), 1)]
    grid = np.linspace(low, high, _STRENGTH_NODES, axis=-1)
    means, log_mass = tallies.means(np.exp(grid))
    log_step = np.log((high - low) / (_STRENGTH_NODES - 1))[:, None]
    return np.exp(grid), means, log_mass + (log_rest(grid) + log_step)[..., None]


class _Counts:
    """Sites × targets, kept as a few values for each target and how many sites each stands for."""

    def __init__(self, counts: Floats) -> None:
        values = np.sort(np.vstack([np.zeros(counts.shape[1]), counts]).T, axis=1)
        self.total: Floats = values.sum(axis=1)
        first = np.ones(values.shape, dtype=bool)
        first[:, 1:] = values[:, 1:] > values[:, :-1]
        sites = np.zeros_like(values)
        sites[first] = np.diff(np.flatnonzero(first), append=first.size)
        _condense(values[:, 1:], sites[:, 1:])
        # Each target starts with the value 0, whose term is taken away once for every site.
        sites[:, 0] -= values.shape[1]
        kept = (sites != 0) | (np.arange(values.shape[1]) == 0)
        self._target, place = np.nonzero(kept)
        self._values, self._sites = values[kept][:, None], sites[kept][:, None]
        self._starts = np.flatnonzero(place == 0)

    def rise(self, function: Callable[[Floats], Floats], x: Floats) -> Floats:
        """The sum over sites of function(x + count) − function(x). `x` starts with targets."""
        terms = function(x.reshape(len(x), -1)[self._target] + self._values)
        terms *= self._sites
        return np.add.reduceat(terms, self._starts).reshape(x.shape)


def _condense(values: Floats, sites: Floats) -> None:
    """Where it leaves fewer, replace a row's rising values with Chebyshev's nodes in their log.

    Aged tallies all differ. But log Γ(x + count) has no singularity within π of the real log
    counts, whatever x is, so the error of a polynomial through those nodes falls at a known rate.
    """
    least = np.where(sites > 0, values, np.inf).min(axis=1, initial=np.inf)
    [rows] = np.nonzero((sites > 0).sum(axis=1) > 1)
    low, high = np.log(least[rows, None]), np.log(values[rows, -1:])
    middle, half = (high + low) / 2, np.maximum((high - low) / 2, 1e-9)
    orders = _CONDENSED_DIGITS * np.log(10) + np.log1p(values[rows].sum(axis=1))
    needed = np.ceil(orders / np.arcsinh(np.pi / half.ravel())).astype(int) + 1
    needed[needed >= (sites[rows] > 0).sum(axis=1)] = 0
    for count in set(needed.tolist()) - {0}:
        some = needed == count
        own, nodes = rows[some], chebyshev.chebpts1(count)
        at = (np.log(np.maximum(values[own], least[own, None])) - middle[some]) / half[some]
        moments = np.vecmat(sites[own], chebyshev.chebvander(at, count - 1))
        moments[:, 1:] *= 2
        sites[own] = 0
        sites[own, :count] = np.matvec(chebyshev.chebvander(nodes, count - 1), moments) / count
        values[own, :count] = np.exp(middle[some] + half[some] * nodes)


class _TallyLikelihood:
    """The likelihood of the shared mean, at strengths given as targets × strengths."""

    def __init__(self, found: Floats, surveys: Floats) -> None:
        self._hits, self._misses = map(_Counts, hits_and_misses(found, surveys))

    def log_density(self, strength: Floats, logit: Floats) -> Floats:
        """Prior × likelihood of the mean's logit, less the terms that are free of it."""
        mean, rest = expit(logit), expit(-logit)
        hits = self._hits.rise(gammaln, strength * mean)
        return hits + self._misses.rise(gammaln, strength * rest) + np.log(mean * rest)

    def peak(self, strength: Floats) -> tuple[Floats, Floats]:
        """The most likely logit of the mean, and its standard deviation by the curvature there.

        The peak is where the mean's odds equal the ratio of the hits' pull to the misses'.
        """
        odds = (self._hits.total + 1) / (self._misses.total + 1)
        logit = np.log(odds)[:, None] + np.zeros_like(strength)
        for _ in range(_NEWTON_ROUNDS):
            pair = logit[..., None] + np.array([0, _NUDGE])
            a, b = strength[..., None] * expit(pair), strength[..., None] * expit(-pair)
            up = 1 + a * self._hits.rise(digamma, a)
            down = 1 + b * self._misses.rise(digamma, b)
            gap = np.log(up / down) - pair
            slope = (gap[..., 0] - gap[..., 1]) / _NUDGE
            logit = logit + gap[..., 0] / slope
        return logit, np.sqrt((1 / up[..., 0] + 1 / down[..., 0]) / slope)

    def means(self, strength: Floats) -> tuple[Floats, Floats]:
        """A grid of means for each strength, and the log of the mass at each."""
        logit, spread = (part[..., None] for part in self.peak(strength))
        grid = logit + spread * _OFFSETS
        log_mass = self.log_density(strength[..., None], grid) + np.log(spread) + _LOG_WIDTHS
        return expit(grid), log_mass
