"""Abundance corrected for what handling adds, as counted in procedural blanks.

The samples give λ and the blanks give c, the particles added to one whole sample, each by the
patchy model and on its own. The corrected rate is max(0, λ − c · Σf ÷ Σ(f·A)), where f is the
fraction counted and A the area, mass or volume.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import batched

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from mpstore.analysis._sums import PROBABILITIES, SCORES, Sum
from mpstore.analysis._tables import UPSAMPLING, upsample
from mpstore.analysis.abundance import PatchyPosterior, RatePosterior, Samples, patchy_posterior
from mpstore.analysis.types import Floats

_RATES_AT_ONCE = 16
# The SCORES at which Sum can solve the difference, and those at which it does.
_REACHED, _SOLVED = slice(16, -16), slice(16, -16, UPSAMPLING // 2)


@dataclass(frozen=True, eq=False, slots=True)
class CorrectedPosterior(RatePosterior):
    """The raw rate, less an amount `taken_off` its quantile at each of the normal `scores`.

    Kept this way, no rounding can lift a corrected quantile above the raw one.
    """

    raw: RatePosterior
    scores: Floats
    taken_off: Floats
    above_blanks: float

    @property
    def probability_positive(self) -> float:
        return self.above_blanks

    def at_scores(self, scores: Floats) -> Floats:
        taken_off = np.interp(scores, self.scores, self.taken_off)
        return np.asarray(np.maximum(self.raw.at_scores(scores) - taken_off, 0))

    def density(self, rates: ArrayLike) -> Floats:
        """Of the positive rates: it adds up to `above_blanks`."""
        table = self.raw.at_scores(self.scores) - self.taken_off
        at = np.asarray(rates, dtype=float)
        slope = np.interp(at, table, np.gradient(self.scores, table), left=0, right=0)
        score = np.interp(at, table, self.scores)
        return np.asarray(np.exp(-(score**2) / 2) / math.sqrt(2 * math.pi) * slope)


def above_blanks(rate: RatePosterior | None) -> float | None:
    """None for a rate that has had no blanks taken off."""
    return rate.above_blanks if isinstance(rate, CorrectedPosterior) else None


def blank_posterior(counts: ArrayLike) -> PatchyPosterior:
    """The particles that handling adds to one whole sample."""
    return patchy_posterior(Samples(counts, np.ones(np.shape(counts))))


def corrected_posteriors(
    raw: Sequence[PatchyPosterior], blank: RatePosterior, whole_samples: Sequence[float]
) -> list[CorrectedPosterior]:
    """Each rate less the contamination. `whole_samples` is Σf for each."""
    added = blank.at_scores(SCORES)[::-1]
    corrected = []
    for some in batched(zip(raw, whole_samples, strict=True), _RATES_AT_ONCE, strict=False):
        rates = np.array([rate.at_scores(SCORES) for rate, _ in some])
        per_unit = np.array([[whole / math.fsum(rate.samples.exposures)] for rate, whole in some])
        # The difference where both are at one score. Its own score is smooth in that one.
        values = rates - per_unit * added
        solved = np.hstack([values[:, _SOLVED], np.zeros((len(some), 1))])
        below = Sum(rates, -per_unit * added).probability_below(solved)
        tables = upsample(special.ndtri(below[:, :-1].clip(*PROBABILITIES[[0, -1]])))[:, ::2]
        for n, ((rate, _), scores) in enumerate(zip(some, tables, strict=True)):
            taken_off = (np.interp(scores, SCORES, rates[n]) - values[n, _REACHED]).clip(min=0)
            corrected.append(CorrectedPosterior(rate, scores, taken_off, 1 - below.item(n, -1)))
    return corrected
