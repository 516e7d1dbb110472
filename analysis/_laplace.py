"""The mixed model's effects at given variances, by Laplace's approximation.

The variances are given as *scores*: each is the normal score of its value under its prior. So
their prior is a standard normal, and no variance has an edge at 0 for a search to run into.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import special

from mpstore.analysis._blocks import Design, Precision
from mpstore.analysis._patchy import LOG_SIZE_MEAN, LOG_SIZE_SD
from mpstore.analysis.types import Floats, Ints

_MOST_STEPS = 200
_MOST_DAMPING = 0.02
_NUMBERS_AT_ONCE = 2**18
# Beyond these, rounding would decide the fit, and the counts could not tell the difference.
_LARGEST_SIZE = 1e6
_LEAST_SD = 1e-4


class NotConvergedError(ArithmeticError):
    """The fit cannot be trusted."""


class Conditional(NamedTuple):
    """The fit at each node. Means and covariances are those of the posterior."""

    log_density: Floats
    gradient: Floats
    """Of the log density, by the scores. Empty unless asked for, as is `information`."""
    information: Floats
    """Roughly, the curvature along each score."""
    mode: Floats
    fixed_means: Floats
    fixed_covariances: Floats
    cell_means: Floats
    cell_variances: Floats


class _Samples(NamedTuple):
    """Each sample's likelihood is chance^count × (1 − chance)^other."""

    log_odds: Floats
    chance: Floats
    against: Floats
    other: Floats
    slope: Floats
    weight: Floats


@dataclass(frozen=True)
class Model:
    """Negative binomial counts, or binomial ones where `rest` gives the rest of each total.

    Samples are in order of cell. The fixed effects are the first of the shared ones.
    """

    design: Design
    cell_of_sample: Ints
    counts: Floats
    log_exposures: Floats
    rest: Floats | None
    fixed_centres: Floats
    fixed_sds: Floats
    random_terms: Ints
    """Which of the design's terms are random."""
    mean_sds: Floats
    """The mean of the exponential prior on each one's standard deviation."""

    @property
    def dimensions(self) -> int:
        """A score for each random term, then one for k unless the counts are binomial."""
        return len(self.mean_sds) + (self.rest is None)

    @cached_property
    def centres(self) -> Floats:
        """Every effect's prior mean."""
        centres = np.zeros(len(self.design.terms))
        centres[self._fixed] = self.fixed_centres
        return centres

    def sds(self, scores: Floats) -> Floats:
        """Nodes × random terms."""
        quantiles = -special.log_ndtr(-scores[:, : len(self.mean_sds)])
        return np.asarray(_LEAST_SD + self.mean_sds * quantiles)

    def sizes(self, scores: Floats) -> Floats:
        """Each node's k, as a column."""
        return 1 / (np.exp(-LOG_SIZE_MEAN - LOG_SIZE_SD * scores[:, -1:]) + 1 / _LARGEST_SIZE)

    def fit(
        self, scores: Floats, starts: Floats, tolerance: float, *, gradient: bool
    ) -> Conditional:
        """At each row of scores. The tolerance is about twice the error of the log density."""
        step = max(1, _NUMBERS_AT_ONCE // (self.design.size + 4 * len(self.counts)))
        parts = [
            self._fit(scores[n : n + step], starts[n : n + step], tolerance, gradient)
            for n in range(0, len(scores), step)
        ]
        return Conditional(*map(np.concatenate, zip(*parts, strict=True)))

    def _fit(
        self, scores: Floats, effects: Floats, tolerance: float, gradient: bool
    ) -> Conditional:
        design = self.design
        prior = self.sds(scores) ** -2 @ self._membership.T
        prior[:, self._fixed] = self.fixed_sds**-2
        sums = design.predict(effects)
        damping, last_shared = np.ones((len(scores), 1)), None
        for _ in range(_MOST_STEPS):
            samples = self._samples(scores, sums)
            weights = self._by_cell(samples.weight)
            skews = self._by_cell(samples.weight * (samples.chance - 0.5))
            precision = Precision(design, weights, prior)
            slopes = design.collect(self._by_cell(samples.slope)) - prior * (effects - self.centres)
            # The shared effects go to their mode with the local ones integrated out. The joint
            # mode would overstate rare items, by an amount that more sites do not reduce.
            pull = slopes.copy()
            pull[:, design.local_count :] += precision.on_shared(
                design.collect(skews * precision.local_variances)
            )
            step = precision.solve(pull)
            moves = design.predict(step)
            leverages = weights * precision.local_variances + design.shared_count / design.cells
            furthest = np.abs(moves).max(axis=1, keepdims=True)
            if np.vecdot(leverages, moves**2).max() < tolerance and furthest.max() < 1:
                break
            # The precision lacks that integral's curvature, so rare items would overshoot.
            shared = step[:, design.local_count :]
            if last_shared is not None:
                damping = _secant_damping(damping, last_shared, shared, precision)
            last_shared = shared
            if damping.min() < 1:
                step = precision.follow(slopes, damping * shared)
                moves = design.predict(step)
                furthest = np.abs(moves).max(axis=1, keepdims=True)
            # No weight changes by more than e^move, which makes a step of this length safe.
            length = np.where(furthest > 0.5, np.log1p(furthest) / np.maximum(furthest, 0.5), 1)
            effects, sums = effects + length * step, sums + length * moves
        else:
            raise NotConvergedError

        variances, of_effects = precision.variances()
        slopes += design.collect(skews * variances)
        to_mean = precision.solve(slopes)
        cells_to_mean = design.predict(to_mean)
        log_density = (
            self._log_likelihood(samples)
            + (np.log(prior) - prior * (effects - self.centres) ** 2).sum(axis=1) / 2
            - (precision.log_determinant + np.vecdot(scores, scores)) / 2
            + np.vecdot(step, slopes - pull / 2)  # what the step not taken would add
        )
        by_score = information = np.empty((len(scores), 0))
        if gradient:
            explained = (1 - prior * of_effects) @ self._membership
            squares = (prior * (effects * (effects + 2 * to_mean) + step**2)) @ self._membership
            by_score, information = self._by_sd_scores(scores, squares, explained)
            if self.rest is None:
                by_size, known = self._by_size_score(scores, samples, variances, cells_to_mean)
                by_score, information = np.c_[by_score, by_size], np.c_[information, known]
            by_score, information = by_score - scores, information + 1
        fixed = len(self.fixed_sds)
        return Conditional(
            log_density,
            by_score,
            information,
            effects + step,
            (effects + to_mean)[:, self._fixed],
            precision.shared_covariance[:, :fixed, :fixed].copy(),
            sums + cells_to_mean,
            variances,
        )

    def _samples(self, scores: Floats, sums: Floats) -> _Samples:
        log_odds = sums.take(self.cell_of_sample, axis=1) + self.log_exposures
        if (other := self.rest) is None:
            other = self.sizes(scores)
            log_odds -= np.log(other)
        odds = np.exp(log_odds.clip(-300, 300))
        against = 1 / (1 + odds)
        chance = odds * against
        slope = self.counts * against - other * chance
        weight = (self.counts + other) * chance * against
        return _Samples(log_odds, chance, against, other, slope, weight)

    def _log_likelihood(self, samples: _Samples) -> Floats:
        # In this form no large terms cancel, even for counts of 10⁹.
        log_odds, other = samples.log_odds, samples.other
        near = np.log1p(np.exp(-np.abs(log_odds)))
        lost = self.counts * (near - np.minimum(log_odds, 0)) + other * (
            near + np.maximum(log_odds, 0)
        )
        if self.rest is not None:
            return np.asarray(-lost.sum(axis=1))
        counts, times = self._distinct_counts
        constant = (special.betaln(counts + 1, other) + np.log(counts + other)) @ times
        return np.asarray(-lost.sum(axis=1) - constant)

    def _by_sd_scores(
        self, scores: Floats, squares: Floats, explained: Floats
    ) -> tuple[Floats, Floats]:
        at = scores[:, : len(self.mean_sds)]
        hazards = np.exp(-(at**2) / 2 - special.log_ndtr(-at)) / math.sqrt(2 * math.pi)
        stretch = self.mean_sds * hazards / self.sds(scores)
        information = 2 * explained * np.maximum(explained, squares) / self._membership.sum(axis=0)
        return (squares - explained) * stretch, information * stretch**2

    def _by_size_score(
        self, scores: Floats, samples: _Samples, variances: Floats, to_mean: Floats
    ) -> tuple[Floats, Floats]:
        size, chance, against = samples.other, samples.chance, samples.against
        counts, times = self._distinct_counts
        direct = size[:, 0] * (
            (special.digamma(counts + size) - special.digamma(size)) @ times
            + np.log(against).sum(axis=1)
        ) - samples.slope.sum(axis=1)
        of_weights = size * chance * against + samples.weight * (chance - against)
        of_slopes = samples.weight - size * chance
        by_log_size = (
            direct
            - np.vecdot(self._by_cell(of_weights), variances) / 2
            + np.vecdot(self._by_cell(of_slopes), to_mean)
        )
        stretch = LOG_SIZE_SD * (1 - size[:, 0] / _LARGEST_SIZE)
        return by_log_size * stretch, np.vecdot(chance, chance) / 2 * stretch**2

    def _by_cell(self, values: Floats) -> Floats:
        if self.design.cells == len(self.counts):
            return values
        return np.add.reduceat(values, self._first_samples, axis=1)

    @cached_property
    def _fixed(self) -> slice:
        return slice(self.design.local_count, self.design.local_count + len(self.fixed_sds))

    @cached_property
    def _membership(self) -> Floats:
        return np.asarray(self.design.terms[:, None] == self.random_terms, dtype=float)

    @cached_property
    def _first_samples(self) -> Ints:
        return np.flatnonzero(np.diff(self.cell_of_sample, prepend=-1))

    @cached_property
    def _distinct_counts(self) -> tuple[Floats, Floats]:
        counts, times = np.unique(self.counts, return_counts=True)
        return counts, times.astype(float)


def _secant_damping(damping: Floats, last: Floats, step: Floats, precision: Precision) -> Floats:
    """The part of a step to take, from how much of the last one is still left."""
    scaled = last / precision.shared_covariance.diagonal(axis1=1, axis2=2)
    left = np.vecdot(scaled, step) / (np.vecdot(scaled, last) + 1e-100)
    return np.asarray(damping / np.maximum(1 - left[:, None], 0.5)).clip(_MOST_DAMPING, 1)
