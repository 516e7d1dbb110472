"""A mixture of normals: what the mixed model knows of any sum of its effects."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from mpstore.analysis._grid import locate
from mpstore.analysis.types import Floats

_REACH = 6.5
_POSITIONS = np.linspace(0, 1, 129)


class Mixture(NamedTuple):
    weights: Floats
    means: Floats
    variances: Floats

    def probability_below(self, value: float) -> float:
        below = self.weights @ special.ndtr((value - self.means) / np.sqrt(self.variances))
        return min(float(below), 1.0)

    def quantiles(self, probabilities: ArrayLike) -> Floats:
        [values] = locate(self.window()[None], _POSITIONS)
        below = (
            special.ndtr((values[:, None] - self.means) / np.sqrt(self.variances)) @ self.weights
        )
        wanted = special.ndtri(np.asarray(probabilities, dtype=float))
        return np.asarray(np.interp(wanted, special.ndtri(below.clip(1e-14, 1 - 1e-14)), values))

    def window(self) -> Floats:
        """A grid's window that holds all of it."""
        sds = np.sqrt(self.variances)
        low, high = (self.means - _REACH * sds).min(), (self.means + _REACH * sds).max()
        return np.array([self.weights @ self.means, self.weights @ sds, low, high])
