"""How much less a class's particles say of a beach because they come in clumps.

The samples' shares are Beta about their cell's, with one strength s, as for one site's composition.
"""

import numpy as np
from scipy import special

from mpstore.analysis.composition import LOG_STRENGTH_SD, STRENGTH_MEDIAN
from mpstore.analysis.types import Floats, Ints

_SCORES = np.linspace(-4, 5, 46)


def effective_parts(cells: Ints, counts: Floats, totals: Floats) -> Floats:
    """For each sample, the part of its cell's particles that are as good as independent ones."""
    found, described = np.bincount(cells, counts), np.bincount(cells, totals)
    companions = np.maximum(np.bincount(cells, totals**2) / described - 1, 0)
    telling = (np.bincount(cells) > 1) & (found > 0) & (found < described) & (companions > 0)
    shares, rows = found / described, telling[cells]
    strengths = STRENGTH_MEDIAN * np.exp(LOG_STRENGTH_SD * _SCORES)
    log_posterior = -(_SCORES**2) / 2
    for n, strength in enumerate(strengths):
        # Given each cell's total, since its own share, fitted to it, would hide some clumping.
        pooled = (1 + strength) * (described[telling] - 1) / companions[telling] - 1
        log_posterior[n] += _log_beta_binomial(
            counts[rows], totals[rows], shares[cells[rows]], strength
        ) - _log_beta_binomial(found[telling], described[telling], shares[telling], pooled)
    correlation = special.softmax(log_posterior) @ (1 / (1 + strengths))
    return np.asarray(1 / (1 + companions * correlation))[cells]


def _log_beta_binomial(
    counts: Floats, totals: Floats, shares: Floats, strength: Floats | float
) -> float:
    a, b = strength * shares, strength * (1 - shares)
    return float((special.betaln(a + counts, b + totals - counts) - special.betaln(a, b)).sum())
