"""Abundance corrected for what handling adds, as counted in procedural blanks.

A sample's mean is λ × exposure + c × the fraction counted. The contamination c is learned from
the blanks alone, and λ's posterior given c is averaged over it: a joint fit would let c explain
every particle.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from mpstore.analysis._grid import Axis, Fitted, Grid, Nodes, locate, nodes, relative
from mpstore.analysis._patchy import Batch, batches, log_rate_prior
from mpstore.analysis._tables import upsample
from mpstore.analysis.abundance import (
    DEFAULT_CENTRE,
    PatchyPosterior,
    RatePosterior,
    Samples,
    TabulatedPosterior,
    patchy_posterior,
)
from mpstore.analysis.types import Floats, Ints

BLANK_CENTRE = 3.0

_LOG_CENTRE = math.log(DEFAULT_CENTRE)
# The contamination's axis is its normal score, whose distribution is known.
_CONTAMINATION = Axis(coarse=9, fine=33, negligible=None)
_FURTHEST_SCORE = 4.6
_SIZE = Axis(coarse=11, fine=19)
_RATE = Axis(coarse=17, fine=49)
_CURVE_NODES = 33


def blank_posterior(counts: ArrayLike) -> PatchyPosterior:
    """The particles that handling adds to one whole sample."""
    return patchy_posterior(Samples(counts, np.ones(np.shape(counts))), BLANK_CENTRE)


def corrected_posteriors(
    samples: Sequence[Samples],
    blank: PatchyPosterior,
    fractions: Sequence[Sequence[float]] | None = None,
) -> list[RatePosterior]:
    """Each set's λ, less the contamination.

    `fractions` is the part of each sample that was counted, which its exposure already holds.
    """
    posteriors: dict[int, RatePosterior] = {}
    counts, exposures = [each.counts for each in samples], [each.exposures for each in samples]
    for batch in batches(counts, exposures, fractions):
        areas = batch.exposures / batch.fractions
        equal = np.ptp(areas, axis=1) <= 1e-12 * areas[:, 0]
        for is_equal, part in batch.split(equal):
            for fitted in (_fit_equal_areas if is_equal else _fit_any_areas)(part, blank):
                members = part.members[fitted.rows].tolist()
                tables = map(TabulatedPosterior, fitted.marginals())
                posteriors.update(zip(members, tables, strict=True))
    return [posteriors[member] for member in range(len(samples))]


@dataclass(frozen=True, eq=False, slots=True)
class CappedPosterior(RatePosterior):
    """A corrected rate, none of whose quantiles lies above the raw rate's.

    The raw rate holds the contamination too, so its limits bound the true one. Without the cap,
    counts below the blanks' would pass for extreme patchiness, and raise the estimate.
    """

    corrected: RatePosterior
    raw: RatePosterior

    def quantiles(self, probabilities: ArrayLike) -> Floats:
        return np.minimum(
            self.corrected.quantiles(probabilities), self.raw.quantiles(probabilities)
        )

    def density(self, rates: ArrayLike) -> Floats:
        grid = special.ndtr(np.linspace(-5, 5, 401))
        excess = self.corrected.quantiles(grid) - self.raw.quantiles(grid)
        capped = np.interp(np.asarray(rates, dtype=float), self.quantiles(grid), excess) > 0
        return np.where(capped, self.raw.density(rates), self.corrected.density(rates))


def _fit_any_areas(batch: Batch, blank: PatchyPosterior) -> Iterator[Fitted]:
    """Integrate over contamination × log k × log λ."""

    def mass(rows: Ints, grid: Sequence[Nodes]) -> Floats:
        score, size, rate = grid
        added = blank.quantiles(special.ndtr(score.at))
        pairs = np.tile(np.exp(rate.at), added.shape[1]), added.repeat(rate.at.shape[1], axis=1)
        log_likelihood = batch[rows].log_likelihood(size.at, *pairs)
        log_likelihood += np.log(size.widths)[:, :, None]
        by_size = log_likelihood.reshape(*size.at.shape, added.shape[1], -1)
        return _averaged(by_size.swapaxes(1, 2), score, rate)

    axes = (_CONTAMINATION, _SIZE, _RATE)
    return Grid(mass, axes, batch.most_cells).fit(_windows(batch, blank))


def _fit_equal_areas(batch: Batch, blank: PatchyPosterior) -> Iterator[Fitted]:
    """Here contamination only adds c ÷ area to λ, so k can be integrated out once for every c."""
    windows = _windows(batch, blank)
    areas = batch.exposures[:, :1] / batch.fractions[:, :1]
    curves = _likelihood_curves(batch, windows)

    def mass(rows: Ints, grid: Sequence[Nodes]) -> Floats:
        score, rate = grid
        added = blank.quantiles(special.ndtr(score.at)) / areas[rows]
        apparent = np.log(added[:, :, None] + np.exp(rate.at)[:, None])
        log_likelihood = [
            np.interp(at, *curves[row]) for row, at in zip(rows, apparent, strict=True)
        ]
        return _averaged(np.array(log_likelihood)[:, :, None], score, rate)[:, :, 0]

    return Grid(mass, (_CONTAMINATION, _RATE), batch.most_cells).fit(windows[:, ::2])


def _likelihood_curves(batch: Batch, windows: Floats) -> Floats:
    """Sets × (log λ, its log likelihood with k integrated out), at points close enough to join."""
    # The posterior of log k is never narrower than 1 ÷ √samples.
    count = 10 + int(12 * math.sqrt(batch.counts.shape[1]))
    log_sizes = np.linspace(windows[:, 1, 2], windows[:, 1, 3] - 2, count, axis=1)
    rates = np.exp(nodes(windows[:, 2], _CURVE_NODES).at)
    joint = batch.log_likelihood(log_sizes, rates)
    curves = joint.max(axis=1)
    curves += np.log(relative(joint, 1).sum(axis=1))
    # Far from its peak the curve plunges, and a polynomial would overshoot; its log does not.
    ceiling = curves.max(axis=1, keepdims=True) + 10 * batch.counts.shape[1]
    curves = -np.exp(upsample(np.log(ceiling - curves)))
    closer = locate(windows[:, 2], np.linspace(0, 1, curves.shape[1]))
    return np.stack([closer, curves], axis=1)


def _averaged(log_likelihood: Floats, score: Nodes, rate: Nodes) -> Floats:
    """Sets × contamination × k × λ: each contamination's posterior, with the blanks' weight."""
    log_likelihood += (log_rate_prior(rate.at, _LOG_CENTRE) + np.log(rate.widths))[:, None, None]
    mass = relative(log_likelihood, (2, 3))
    weights = np.exp(-(score.at**2) / 2) * score.widths / mass.sum(axis=(2, 3))
    mass *= weights[:, :, None, None]
    return mass


def _windows(batch: Batch, blank: PatchyPosterior) -> Floats:
    """Sets × (contamination, log k, log λ)."""
    # λ falls fastest where the contamination comes to explain the whole count.
    whole = batch.found / (batch.fractions * batch.repeats).sum(axis=1)
    steepest = np.interp(np.log(whole), blank.log_rate.values, blank.log_rate.scores)
    score = np.tile([0, 1.5, -_FURTHEST_SCORE, _FURTHEST_SCORE], (len(whole), 1, 1))
    score[:, 0, 0] = steepest.clip(-2.5, 2.5)
    return np.concatenate([score, batch.windows(np.full(len(whole), _LOG_CENTRE))], axis=1)
