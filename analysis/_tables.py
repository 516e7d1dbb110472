"""Distributions kept as tables of normal scores, Φ⁻¹ of the cumulative probability.

Scores are close to linear in a log rate, far into the tails, so a short table interpolates well.
Every function takes many distributions at once, one to a row.
"""

import numpy as np
from scipy import special

from mpstore.analysis.types import Floats

UPSAMPLING = 8
_SMALLEST_TAIL = 1e-12

_STENCIL = np.arange(-2, 4)
_LAGRANGE = np.linalg.solve(
    np.vander(_STENCIL, 6).T, np.vander(np.arange(UPSAMPLING) / UPSAMPLING, 6).T
)


def upsample(values: Floats) -> Floats:
    """Smooth curves at UPSAMPLING times their even spacing, by local polynomials of degree 5."""
    before = 2 * values[:, :1] - values[:, 2:0:-1]
    after = 2 * values[:, -1:] - values[:, -2:-4:-1]
    places = np.arange(2, values.shape[1] + 1)[:, None] + _STENCIL
    stencils = np.concatenate([before, values, after], axis=1).take(places, axis=1)
    between = (stencils @ _LAGRANGE).reshape(len(values), -1)
    return np.concatenate([between, values[:, -1:]], axis=1)


def tabulate(mass: Floats) -> Floats:
    """Scores at four times the even spacing of a smooth, positive mass, by Simpson's rule."""
    heights = np.exp(upsample(np.log(mass)))
    below = np.zeros((len(mass), heights.shape[1] // 2 + 1))
    np.cumsum(heights[:, :-1:2] + 4 * heights[:, 1::2] + heights[:, 2::2], axis=1, out=below[:, 1:])
    shares: Floats = (below / below[:, -1:]).clip(_SMALLEST_TAIL, 1 - _SMALLEST_TAIL)
    return special.ndtri(shares)


def positions(scores: Floats, wanted: Floats) -> Floats:
    """Where each table reaches the wanted scores, from 0 at its first entry to 1 at its last."""
    before = (scores[:, None, :] < wanted[:, None]).argmin(axis=2) - 1
    rows = np.arange(len(scores))[:, None]
    low, high = scores[rows, before], scores[rows, before + 1]
    return np.asarray((before + (wanted - low) / (high - low)) / (scores.shape[1] - 1))
